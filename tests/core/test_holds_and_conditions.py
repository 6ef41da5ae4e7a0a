"""Holds against helplessness, size, invisibility, flight, water and the turn of the round."""

import pytest
from dnd35.wrestlers import BITE, CLAW, LOSE, WIN, ann, beast, bob, held, hold, pairs, square
from pf1_staging import beast as pf_beast
from pf1_staging import held as pf_held
from pf1_staging import pair, pf
from staging import Stage, entry, rule

from tussle.model.attacks import Damage, Grab, Swallow
from tussle.model.dice import Dice
from tussle.model.effects import Effect, Spell
from tussle.model.scene import Scene

VEIL = Effect("veil", conditions=("invisible",), rounds=9, tags=frozenset(["ends-on-attack"]))
BIG = Effect("big", size_change=1)
FAR = entry("Di", "b", (20, 20))
GULPER = {"attacks": [BITE], "routine": [BITE], "grab": Grab(("bite",))}
GULPER["swallow"] = Swallow((Damage(Dice(1, 6)),))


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


@rule("core.conditions")
@pytest.mark.parametrize("rules", ["3.5", "pf1"])
@pytest.mark.parametrize(
    "ruling",
    [
        {"kind": "condition", "name": "paralysed"},
        {"kind": "condition", "name": "asleep", "amount": 3},
        {"kind": "set", "name": "nonlethal", "amount": 31},
    ],
)
def test_a_helpless_flier_falls(rules, ruling):
    stage = Stage(ann(rules=rules), bob(rules=rules, other_speeds={"fly": 60}))
    stage.act("set", "Bob", name="height", amount=30)
    stage.act(target="Bob", dice=[10], **ruling)
    assert (stage["Bob"].height, stage["Bob"].hp) == (0, 20)
    assert stage.rolls("damage")[0]["dice"] == "3d6"


@rule("grapple.ends")
def test_a_helpless_victim_stays_aloft_until_its_holder_is_paralysed_too():
    stage = held(beast(other_speeds={"fly": 60}), bob(weight=100, other_speeds={"fly": 30}))
    stage.act("move", options="fly", amount=20)
    stage.act("condition", "Bob", name="paralysed")
    assert stage["Bob"].height == 20
    stage.act("condition", "Beast", name="paralysed", dice=[5, 5])
    assert [(stage[n].height, stage[n].hp) for n in ("Beast", "Bob")] == [(0, 85), (0, 25)]


@rule("grab.carry")
@pytest.mark.parametrize(("weight", "refused"), [(116, None), (117, "grab.carry")])
def test_a_flier_carries_only_a_light_load(weight, refused):
    """A Large biped with Strength 14 lifts 350 lb, and a third of that is light."""
    stage = held(beast(other_speeds={"fly": 60}), bob(weight=weight))
    assert stage.refusal("move", options="fly", amount=10) == refused
    assert stage.refusal("move", to=(-4, 0)) is None


@rule("grapple.check", "pf.cmb")
@pytest.mark.parametrize(("speeds", "penalty"), [({}, -2), ({"swim": 20}, 0)])
def test_underwater_a_grappler_without_a_swim_speed_is_at_minus_two(speeds, penalty):
    water = Scene(terrain="clear-water")
    stage = held(ann(other_speeds=speeds), bob(), scene=water)
    stage.act("pin", "Bob", LOSE)
    assert stage.bonuses("pin") == [5 + penalty]
    stage = pf_held(pair({"other_speeds": speeds}, scene=water))
    stage.act("pin", "B", [2])
    assert stage.bonuses("pf-maintain") == [10 + penalty]


@rule("grapple.ends")
def test_shrinking_back_ends_no_hold_wherever_the_opponents_stand():
    stage = Stage(ann(), bob((2, 1)), entry("Cy", "b", (1, -1)))
    stage.act("effect", "Ann", value=BIG)
    hold(hold(stage, "Bob", "Ann"), "Cy", "Ann")
    assert (square(stage, "Bob"), square(stage, "Cy")) == ((1, 1), (1, 0))
    stage.act("remove-effect", "Ann", name="big")
    assert pairs(stage) == {("Bob", "Ann"), ("Cy", "Ann")}
    assert square(stage, "Ann") == square(stage, "Bob") == square(stage, "Cy")


@rule("pf.adjacent")
def test_shrinking_back_ends_no_hold_in_pathfinder():
    stage = Stage(pf("A", "a", (0, 0)), pf("B", "b", (2, 2)))
    stage.act("effect", "A", value=BIG)
    pf_held(stage).act("remove-effect", "A", name="big")
    assert pairs(stage) == {("A", "B")} and square(stage, "A") == (1, 1)


@rule("core.invisibility")
@pytest.mark.parametrize("kind", ["grapple-damage", "pin"])
def test_a_check_against_a_held_foe_ends_invisibility(kind):
    for stage, victim, dice in [(held(ann(), bob()), "Bob", LOSE), (pf_held(pair()), "B", [1])]:
        stage.act("effect", stage.current, value=VEIL)
        stage.act(kind, victim, dice)
        assert "invisible" not in stage.conditions(stage.current)


@rule("core.invisibility", "grapple.join")
def test_joining_a_pile_ends_invisibility():
    stage = hold(Stage(entry("Cy", "a", (2, 0)), ann(), bob()), "Ann", "Bob")
    stage.act("effect", "Cy", value=VEIL)
    stage.act("grapple", "Bob", LOSE)
    assert "invisible" not in stage.conditions("Cy")


@rule("pf.maintain")
def test_the_five_to_maintain_is_for_later_rounds():
    stage = Stage(pf("B", "b", (1, 0)), pf_beast())
    stage.act("move", to=(4, 0), dice=[15, 1, 15])
    stage.end_turn()
    stage.act("maintain", "B", [15])
    assert stage.bonuses("pf-maintain") == [9]
    stage.end_turn(2)
    stage.act("maintain", "B", [15, 1])
    assert stage.bonuses("pf-maintain") == [14]


@rule("pf.maintain")
def test_a_grab_after_the_holders_turn_has_the_five_in_its_next():
    stage = Stage(pf_beast(), pf("B", "b", (1, 0)))
    stage.end_turn()
    stage.act("move", to=(4, 0), dice=[15, 1, 15])
    stage.end_turn()
    stage.act("maintain", "B", [15, 1])
    assert stage.bonuses("pf-maintain") == [14]


@rule("pf.release")
def test_a_controller_lets_go_outside_its_turn():
    stage = pf_held(Stage(pf("B", "b", (1, 0)), pf("A", "a", (0, 0))))
    assert "release" in stage.kinds("A")
    stage.act("release", "B", actor="A")
    assert not pairs(stage)


@rule("grab.swallow-whole", "core.opportunity")
def test_a_swallowed_caster_provokes_nothing():
    stage = held(beast(**GULPER), bob(spells=(Spell("word", 0, components="V"),)))
    stage.act("swallow", "Bob", [*WIN, 1])
    stage.end_turn()
    stage.act("cast", name="word", dice=[20])
    assert not stage.noted("opportunity") and stage["Beast"].opportunities_taken == 0


@rule("grab.damage")
def test_by_the_book_a_pin_deals_the_limbs_damage_only_in_later_rounds():
    stage = Stage(beast(routine=[CLAW]), bob(), preset="book")
    stage.act("attack", "Bob", [15, 1, *WIN])
    stage.act("pin", "Bob", WIN)
    assert stage["Bob"].hp == 25
    stage.end_turn(2)
    stage.act("pin", "Bob", [*WIN, 1])
    assert stage["Bob"].hp == 20
