"""What ends a hold, and what does not."""

import pytest
from dnd35.wrestlers import BITE, LOSE, WIN, ann, beast, bob, held, hold, pairs, square
from staging import Stage, entry, rule

from tussle.model.attacks import Damage, Grab, Swallow
from tussle.model.dice import Dice
from tussle.model.effects import Effect, Spell

FAR = entry("Di", "b", (20, 20))
GULPER = {
    "attacks": [BITE],
    "routine": [BITE],
    "grab": Grab(("bite",)),
    "swallow": Swallow((Damage(Dice(1, 6)),)),
}
BIG = Effect("big", size_change=1)


@rule("grapple.symmetric", "grapple.ends")
@pytest.mark.parametrize("began", ["Ann", "Bob"])
def test_a_stun_does_not_free_the_pinned_whoever_began_it(began):
    stage = Stage(ann(), bob())
    hold(stage, began, "Bob" if began == "Ann" else "Ann")
    stage.act("pin", "Bob", WIN)
    stage.act("condition", "Bob", name="stunned")
    assert {"pinned", "stunned"} <= stage.conditions("Bob")


@rule("grapple.ends")
def test_a_paralysed_victim_stays_held_loses_every_check_and_is_carried_off():
    stage = held(beast(), bob())
    stage.act("condition", "Bob", name="paralysed")
    stage.act("pin", "Bob")
    assert "pinned" in stage.conditions("Bob")
    stage.act("move", to=(-5, 0))
    assert stage["Bob"].x in (-5, -4)


@rule("grapple.ends", "grab.swallow-whole")
def test_the_unconscious_are_seized_and_swallowed():
    stage = Stage(beast(**GULPER), bob(), FAR)
    stage.act("set", "Bob", name="nonlethal", amount=31)
    stage.act("attack", "Bob", [15, 1])
    assert pairs(stage) == {("Beast", "Bob")}
    stage.end_turn(2)
    stage.act("swallow", "Bob", [1])
    assert "swallowed" in stage.conditions("Bob")


@rule("grab.swallow-whole", "core.opportunity")
def test_a_swallowed_caster_provokes_nothing():
    stage = held(beast(**GULPER), bob(spells=(Spell("word", 0, components="V"),)))
    stage.act("swallow", "Bob", [*WIN, 1])
    stage.end_turn()
    stage.act("cast", name="word", dice=[20])
    assert not stage.noted("opportunity") and stage["Beast"].opportunities_taken == 0


@rule("grapple.ends")
def test_anyone_can_take_hold_of_the_helpless_and_let_go_again():
    stage = Stage(ann(), bob())
    stage.act("condition", "Bob", name="paralysed")
    stage.act("grapple", "Bob", [10, 1])
    assert pairs(stage) == {("Ann", "Bob")}
    stage.act("release", "Bob")
    assert not pairs(stage)


@rule("grapple.ends")
def test_a_dazed_holder_holds_on():
    stage = hold(Stage(bob(), ann()), "Ann", "Bob")
    stage.act("condition", "Ann", name="dazed")
    stage.act("escape", dice=LOSE)
    assert pairs(stage) == {("Ann", "Bob")}


@rule("grapple.ends")
def test_a_helpless_victim_stays_aloft_until_its_holder_is_paralysed_too():
    stage = held(beast(other_speeds={"fly": 60}), bob(weight=100, other_speeds={"fly": 30}))
    stage.act("move", options="fly", amount=20)
    stage.act("condition", "Bob", name="paralysed")
    assert stage["Bob"].height == 20
    stage.act("condition", "Beast", name="paralysed", dice=[5, 5])
    assert [(stage[n].height, stage[n].hp) for n in ("Beast", "Bob")] == [(0, 85), (0, 25)]


@rule("grapple.ends")
def test_shrinking_back_ends_no_hold_wherever_the_opponents_stand():
    stage = Stage(ann(), bob((2, 1)), entry("Cy", "b", (1, -1)))
    stage.act("effect", "Ann", value=BIG)
    hold(hold(stage, "Bob", "Ann"), "Cy", "Ann")
    assert (square(stage, "Bob"), square(stage, "Cy")) == ((1, 1), (1, 0))
    stage.act("remove-effect", "Ann", name="big")
    assert pairs(stage) == {("Bob", "Ann"), ("Cy", "Ann")}
    assert square(stage, "Ann") == square(stage, "Bob") == square(stage, "Cy")
