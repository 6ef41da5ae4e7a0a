"""Pins, and grapples of more than two."""

import pytest
from dnd35.wrestlers import (
    BOW,
    DAGGER,
    LOSE,
    WIN,
    ann,
    bob,
    held,
    hold,
    pairs,
    pinning,
    rivals,
    square,
    veteran,
)
from staging import Stage, entry, rule, setting

from tussle.model.attacks import Damage
from tussle.model.dice import Dice
from tussle.model.effects import Spell
from tussle.model.scene import Hazard, Scene


@rule("grapple.pin")
@setting("pin-expires")
@pytest.mark.parametrize(("when", "usable"), [("end", True), ("start", False)])
def test_a_pin_lasts_one_round(when, usable):
    stage = held(ann(), bob(), settings={"pin-expires": f"{when}-of-next-turn"})
    stage.act("pin", "Bob", dice=WIN)
    stage.end_turn()
    assert stage.conditions("Bob") == {"grappling", "pinned"}
    stage.end_turn()
    assert ("pinning" in stage.conditions("Ann")) == usable
    stage.end_turn()
    assert stage.conditions("Bob") == {"grappling"}


@rule("grapple.pinning")
def test_a_renewed_pin_lasts_another_round():
    stage = pinning(ann(), bob())
    stage.act("pin", "Bob", dice=WIN)
    stage.end_turn()
    assert "pinned" in stage.conditions("Bob")


@rule("grapple.pinned")
def test_the_pinned_can_only_escape_and_are_then_still_grappling():
    stage = held(ann(), bob())
    stage.act("pin", "Bob", dice=WIN)
    stage.end_turn()
    for kind in ("grapple-damage", "pin", "attack", "grapple-move"):
        assert stage.refusal(kind, "Ann") == "grapple.pinned"
    stage.act("escape", dice=WIN)
    assert stage.conditions("Bob") == stage.conditions("Ann") == {"grappling"}


@rule("grapple.pinned")
@setting("pinned-ac")
@pytest.mark.parametrize(
    ("value", "acs"), [("grapple-text", [15, 9, 9]), ("modifier-table", [4, 4, 8])]
)
def test_the_ac_of_the_pinned(value, acs):
    others = entry("Cy", "a", (2, 0)), entry("Di", "a", (1, 6), attacks=[BOW])
    stage = pinning(ann(), bob(), *others, settings={"pinned-ac": value})
    assert [stage.ac("Bob", name) for name in ("Ann", "Cy", "Di")] == acs
    assert stage.refusal("coup-de-grace", "Bob", actor="Ann")


@rule("grapple.pinning")
def test_what_a_pinner_may_and_may_not_do():
    pinner = veteran(routine=[DAGGER], attacks=[DAGGER, BOW])
    stage = pinning(pinner, bob(attacks=[DAGGER]), entry("Cy", "b", (2, 0)))
    hold(stage, "Cy", "Ann")
    barred = [("attack", "Bob"), ("attack", "Cy"), ("escape", ""), ("fetch-component", "")]
    for kind, target in [*barred, ("pin", "Cy")]:
        assert stage.refusal(kind, target) == "grapple.pinning"
    assert stage.refusal("draw", name="bow") == "grapple.pinning"
    assert {"grapple-damage", "use-weapon", "grapple-move", "pin"} <= stage.kinds()
    stage.act("use-weapon", "Bob", dice=[*WIN, 15, 1])
    assert stage["Bob"].hp == 27
    stage.act("release", "Bob")
    assert pairs(stage) == {("Cy", "Ann")} and square(stage, "Bob") != square(stage, "Ann")


@rule("grapple.silence")
def test_silence_bars_verbal_spells_while_the_pin_lasts():
    spells = (Spell("word", 1, components="V"), Spell("thought", 1, components=""))
    stage = held(ann(), bob(spells=spells, bab=6))
    assert stage.refusal("silence", "Bob") == "grapple.silence"
    stage.act("pin", "Bob", dice=WIN)
    stage.act("silence", "Bob")
    stage.end_turn()
    assert stage.refusal("cast", name="word") == "grapple.silence"
    assert stage.refusal("declare", name="shout", options="spoken") == "grapple.silence"
    assert stage.refusal("cast", name="thought") is None
    stage.act("escape", dice=WIN)
    assert "silenced" not in stage.conditions("Bob")


@rule("grapple.break-pin")
def test_breaking_anothers_pin():
    stage = hold(Stage(entry("Cy", "b", (2, 0)), ann(), bob()), "Ann", "Bob", "pinned")
    assert stage.refusal("break-pin", "Ann") == "grapple.pile"
    hold(stage, "Cy", "Ann")
    stage.act("break-pin", "Ann", dice=WIN)
    assert stage.conditions("Bob") == {"grappling"}


@rule("grapple.pinning")
def test_a_pinner_who_is_pinned_loses_its_pin():
    stage = hold(Stage(entry("Cy", "b", (2, 0)), ann(), bob()), "Ann", "Bob", "pinned")
    hold(stage, "Cy", "Ann").act("pin", "Ann", dice=WIN)
    assert "pinned" in stage.conditions("Ann") - stage.conditions("Bob")


@rule("grapple.snatch-item")
def test_a_secured_item_comes_off_only_a_pinned_foe():
    wizard = bob(gear=("spell component pouch",), caster_level=1)
    item = {"name": "spell component pouch"}
    assert held(ann(), wizard).refusal("snatch", "Bob", **item) == "grapple.snatch-item"
    stage = pinning(ann(), wizard)
    stage.act("snatch", "Bob", dice=WIN, **item)
    # Unarmed −4 and grappling −4, against no weapon −4 and well secured +4.
    assert (stage.bonuses("snatch"), rivals(stage, "snatch")) == ([-3], [[5]])
    stage.end_turn()
    assert stage.refusal("fetch-component") == "grapple.component"


@setting("pin-extras")
@pytest.mark.parametrize("kind", ["throw-down", "toss", "shift-foe"])
def test_the_extras_need_a_pin_and_the_setting(kind):
    light = bob(weight=100)
    assert pinning(ann(), light).refusal(kind, "Bob") is None
    assert held(ann(), light).refusal(kind, "Bob")
    assert pinning(ann(), light, settings={"pin-extras": "off"}).refusal(kind, "Bob")


@rule("grapple.throw-down")
def test_throwing_down():
    stage = pinning(ann(), bob())
    stage.act("throw-down", "Bob", dice=WIN, to=(2, 1))
    assert stage.bonuses("throw-down") == [2]
    assert (stage.conditions("Bob"), square(stage, "Bob")) == ({"prone"}, (2, 1))


def fire(*squares):
    return Scene(hazards=(Hazard("fire", frozenset(squares), Damage(Dice(1, 6), "fire")),))


@rule("core.grid", "grapple.throw-down", "grapple.toss", "grapple.shift")
@pytest.mark.parametrize(
    ("kind", "options", "dice"),
    [("throw-down", [], WIN), ("toss", [], [*WIN, 20]), ("shift-foe", ["stay"], WIN)],
)
def test_a_foe_thrown_into_a_fire_burns(kind, options, dice):
    stage = pinning(ann(), bob(weight=50), scene=fire((2, 0)))
    stage.act(kind, "Bob", [*dice, 4], options=options, to=(2, 0))
    assert (square(stage, "Bob"), stage["Bob"].hp, stage["Ann"].hp) == ((2, 0), 26, 30)
    assert [event.data["feet"] for event in stage.noted("tosses")] in ([], [5])


@rule("grapple.toss")
@pytest.mark.parametrize(
    ("total", "feet", "x"), [(9, 0, 2), (10, 5, 2), (19, 10, 3), (20, 15, 4), (35, 25, 6)]
)
def test_tossing(total, feet, x):
    strength = 40 if total > 22 else 14
    stage = pinning(ann(abilities={"str": strength}), bob(weight=175))
    stage.act("toss", "Bob", dice=[*WIN, total - (strength - 10) // 2], to=(20, 0))
    assert stage.noted("tosses")[0].data["feet"] == feet
    assert square(stage, "Bob") == (x, 0) and not stage.state.holds


@rule("grapple.toss")
def test_a_toss_needs_the_strength_and_stops_at_a_wall():
    assert pinning(ann(), bob(weight=176)).refusal("toss", "Bob") == "grapple.toss"
    wall = Scene(walls=frozenset((3, y) for y in range(-9, 9)))
    stage = pinning(ann(), bob(weight=100), scene=wall)
    stage.act("toss", "Bob", dice=[*WIN, 20], to=(9, 0))
    assert square(stage, "Bob") == (2, 0)


@rule("grapple.shift")
def test_shifting():
    assert pinning(ann(), bob(weight=876)).refusal("shift-foe", "Bob") == "grapple.shift"
    stage = pinning(veteran(), bob(weight=875))
    stage.act("shift-foe", "Bob", dice=WIN, to=(2, 0))
    assert square(stage, "Ann") == square(stage, "Bob") == (2, 0)
    assert "pinned" in stage.conditions("Bob")
    stage.act("shift-foe", "Bob", dice=WIN, to=(3, 0), options="stay")
    assert (square(stage, "Ann"), square(stage, "Bob"), pairs(stage)) == ((2, 0), (3, 0), set())


@rule("grapple.join")
def test_one_that_a_third_holds_cannot_drag_it_along_to_join_another():
    giant = entry("Giant", "b", (0, 0), size=1)
    stage = Stage(ann(at=(-1, 0)), bob(at=(2, 1)), giant)
    hold(hold(stage, "Giant", "Ann"), "Giant", "Bob")
    before = [square(stage, name) for name in ("Ann", "Bob", "Giant")]
    assert before[0] != before[1]
    stage.act("grapple", "Bob", dice=[*WIN, 1])
    assert [square(stage, name) for name in ("Ann", "Bob", "Giant")] == before
    assert pairs(stage) == {("Giant", "Ann"), ("Giant", "Bob")}


@rule("grapple.join")
def test_joining_needs_only_the_check():
    stage = hold(Stage(entry("Cy", "a", (2, 0)), ann(), bob()), "Ann", "Bob")
    stage.act("grapple", "Bob", dice=LOSE)
    assert pairs(stage) == {("Ann", "Bob")}
    stage.end_turn(3)
    stage.act("grapple", "Bob", dice=[*WIN, 1])
    assert pairs(stage) == {("Ann", "Bob"), ("Cy", "Bob")}


@rule("grapple.limit", "grapple.pile")
@pytest.mark.parametrize("grid", [True, False])
def test_case_15_three_goblins_and_an_ogre(grid):
    goblins = [entry(f"Goblin {n}", "b", (n - 2, 1), size=-1) for n in (1, 2, 3)]
    late = [entry("Human", "b", (-1, 0)), entry("Goblin 4", "b", (-1, -1), size=-1)]
    ogre = entry("Ogre", "b", (1, -1), size=1)
    stage = Stage(*late, ann(), *goblins, ogre, grid=grid)
    for holder in (*goblins, ogre):
        hold(stage, holder.name, "Ann")
    assert stage.refusal("grapple", "Ann") == "grapple.limit"
    stage.end_turn()
    assert stage.refusal("grapple", "Ann") is None
    stage.end_turn()
    stage.act("escape", dice=[15, 1, 1, 1, 16])
    assert len(stage.state.holds) == 4
    stage.end_turn(7)
    stage.act("escape", dice=[15, 1, 1, 1, 14])
    assert not stage.state.holds
    assert not grid or len({square(stage, c.name) for c in stage.state.combatants}) == 7


@rule("grapple.pile")
def test_a_pile_splits_when_the_one_between_leaves():
    names = ["Ann", "Bob", "Cy", "Di", "Ed"]
    entries = {
        n: entry(n, "ab"[x % 2], (x, 0), sneak_attack=Dice(1, 6)) for x, n in enumerate(names)
    }
    stage = Stage(entries.pop("Cy"), *entries.values())
    for holder, victim in zip(names[1:], names, strict=False):
        hold(stage, holder, victim)
    assert stage.ac("Ann", "Ed") == 15
    stage.act("escape", dice=[20, 1, 1])
    assert pairs(stage) == {("Bob", "Ann"), ("Ed", "Di")}
    assert (
        square(stage, "Ann") == square(stage, "Bob") != square(stage, "Di") == square(stage, "Ed")
    )
    assert stage.ac("Ann", "Ed") == 13


@rule("grapple.pile")
def test_moving_must_beat_even_those_it_does_not_hold():
    stage = held(ann(), bob(), entry("Cy", "b", (2, 0), grapple=9))
    hold(stage, "Cy", "Bob").act("grapple-move", to=(1, 2), dice=[20, 1, 1])
    assert rivals(stage, "grapple-move") == [[5, 9]]
    assert {square(stage, name) for name in ("Ann", "Bob", "Cy")} == {(1, 2)}


@rule("grapple.pinning", "grapple.manoeuvre")
def test_a_pinner_disarms_with_its_bare_hands():
    stage = pinning(ann(), bob(attacks=[DAGGER]))
    stage.act("disarm", "Bob", WIN, name="unarmed strike")
    assert not stage["Bob"].wielding
