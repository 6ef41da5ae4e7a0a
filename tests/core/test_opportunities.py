"""Manoeuvres in place of an attack of opportunity, and tumbling through a foe."""

import pytest
from dnd35.wrestlers import BOW, LOSE, WIN, ann, bob, hold, pairs, square
from pf1_staging import pf
from staging import Stage, creature, duel, entry, rule, weapon

from tussle.api.fight import Fight
from tussle.model.attacks import TWO_HANDED
from tussle.model.encounter import Encounter, Entry
from tussle.model.scene import Scene
from tussle.model.settings import make_settings

CORRIDOR = Scene(distance=5, walls=frozenset((x, y) for x in range(-9, 10) for y in (-1, 1)))


def offered(rules="3.5", at=(1, 0), mover=None, **watcher):
    """The options of the one whom a mover provokes."""
    first = Entry(creature("A", rules, **(mover or {})), "A", "a", (0, 0), initiative=20)
    feats = ["combat reflexes"]  # it is still flat-footed
    second = Entry(creature("B", rules, feats=feats, **watcher), "B", "b", at, initiative=1)
    fight = Fight(Encounter(rules, (first, second), make_settings("recommended")), 1, ask=["B"])
    fight.act("move", to=(-3, 0))
    return list(fight.question.options)


@rule("core.opportunity")
def test_only_what_could_work_is_offered():
    assert offered() == ["yes", "grapple", "trip", "disarm", "sunder", "no"]
    assert offered("pf1") == ["yes", "trip", "disarm", "sunder", "no"], (
        "its grapple is a standard action"
    )
    assert offered(mover={"attacks": []}) == ["yes", "grapple", "trip", "no"]
    assert offered(size=-1, mover={"size": 1}, at=(2, 0)) == ["yes", "disarm", "sunder", "no"]
    guisarme = weapon("guisarme", grip=TWO_HANDED, reach_weapon=True)
    assert offered(at=(2, 0), attacks=[guisarme]) == ["yes", "trip", "disarm", "sunder", "no"]


@rule("core.opportunity", "grapple.start")
def test_a_grapple_on_an_opportunity_stops_the_move():
    stage = Stage(ann(), bob(feats=["improved grapple"]))
    stage.act("move", to=(-4, 0), choices={"opportunity": "grapple"}, dice=[15, *WIN, 1])
    assert pairs(stage) == {("Bob", "Ann")}
    assert square(stage, "Ann") == square(stage, "Bob") == (0, 0)
    assert stage.bonuses("grapple-hold") == [5]
    stage.act("escape", dice=LOSE)
    assert stage.bonuses("escape") == [5], "it cost the mover none of her attacks"


@rule("core.opportunity", "grapple.start-opportunity")
def test_such_a_grapple_provokes_in_its_turn():
    stage = Stage(ann(), bob())
    stage.act("move", to=(-4, 0), choices={"Bob: opportunity": "grapple"}, dice=[15, 3])
    assert stage["Bob"].hp == 25 and stage.noted("grapple-spoilt")
    assert not pairs(stage) and square(stage, "Ann") == (-4, 0)


@rule("core.opportunity", "core.trip")
def test_a_trip_on_an_opportunity_stops_the_move():
    stage = Stage(pf("A", "a", (0, 0)), pf("B", "b", (1, 0), feats=["improved trip"]))
    stage.act("move", to=(-4, 0), choices={"opportunity": "trip"}, dice=[15])
    assert stage.conditions("A") == {"prone"} and square(stage, "A") == (0, 0)


@rule("core.opportunity", "core.disarm")
def test_a_disarm_on_an_opportunity_spoils_the_shot():
    stage = Stage(ann(attacks=[BOW]), bob())
    stage.act("attack", "Bob", options=["ranged"], choices={"opportunity": "disarm"}, dice=WIN)
    assert stage["Ann"].wielding == () and not stage.rolls("attack")


def tumbler(rules):
    if rules == "pf1":
        return Stage(
            pf("Ann", "a", (-1, 0), skills={"acrobatics": 10}),
            pf("Bob", "b", (1, 0)),
            scene=CORRIDOR,
        )
    return Stage(ann((-1, 0), skills={"tumble": 10}), bob(), scene=CORRIDOR)


@rule("core.move")
@pytest.mark.parametrize(("rules", "dc"), [("3.5", 25), ("pf1", 17 + 5)])
def test_tumbling_through_a_foe(rules, dc):
    stage = tumbler(rules)
    assert stage.refusal("move", to=(2, 0)) == "core.grid"
    assert stage.refusal("move", to=(1, 0), options=["tumble"]) == "core.grid"
    stage.act("move", to=(2, 0), options=["tumble"], dice=[dc - 10])
    assert stage.needed("tumble-through") == [dc] and square(stage, "Ann") == (2, 0)

    stage = tumbler(rules)
    stage.act("move", to=(2, 0), options=["tumble"], dice=[dc - 11, 15, 3])
    assert square(stage, "Ann") == (0, 0) and stage["Ann"].hp == 25


@rule("core.move")
def test_a_tumbler_goes_round_where_it_can():
    stage = Stage(ann(skills={"tumble": 10}), bob())
    stage.act("move", to=(2, 0), options=["tumble"], dice=[5])
    assert stage.needed("tumble") == [15] and square(stage, "Ann") == (2, 0)


@rule("core.move")
def test_only_3_5_needs_training_to_tumble():
    way = {"to": (0, 2), "options": ["tumble"]}
    assert Stage(ann(), bob()).refusal("move", **way) == "core.move"
    assert Stage(pf("A", "a", (0, 0)), pf("B", "b", (1, 0))).refusal("move", **way) is None


@rule("core.opportunity")
def test_a_double_move_is_one_opportunity():
    stage = Stage(ann(), bob(feats=["combat reflexes"]))
    stage.act("move", to=(0, 1), dice=[1])
    stage.act("move", to=(-3, 1))
    assert stage["Bob"].opportunities_taken == 1


@rule("core.opportunity")
def test_a_tiny_creature_provokes_by_stepping_into_a_square():
    stage = duel({"size": -2})
    stage.act("step", to=(1, 0), dice=[10, 3])
    assert stage["A"].hp == 25


@rule("core.dying", "core.actions")
def test_one_disabled_on_the_way_has_had_its_one_action():
    stage = Stage(ann(entry_fields={"hp": 5}), bob())
    stage.act("move", to=(0, 1), dice=[15, 3])
    assert stage["Ann"].health == "disabled"
    assert stage.refusal("attack", "Bob") == "core.actions"


@rule("core.conditions", "core.actions")
def test_a_turn_with_nothing_spent_follows_a_change_of_condition():
    stage = Stage(ann(routine=[weapon(), weapon()]), bob())
    stage.act("condition", "Ann", name="staggered")
    assert stage.refusal("full-attack", "Bob") == "core.actions"
    stage.act("remove-condition", "Ann", name="staggered")
    assert stage.refusal("full-attack", "Bob") is None


def test_flying_straight_up_provokes():
    stage = duel({"other_speeds": {"fly": 60}})
    stage.act("move", options="fly", amount=20, dice=[10, 3])
    assert (stage["A"].hp, stage["A"].height) == (25, 20)


@rule("core.opportunity")
def test_a_tiny_creature_provokes_in_the_same_way_while_others_grapple():
    others = [entry("C", "red", (9, 9)), entry("D", "blue", (10, 9))]
    stage = Stage(entry("A", "red", (0, 0), size=-2), entry("B", "blue", (1, 0)), *others)
    hold(stage, "C", "D").act("step", to=(1, 0), dice=[10, 3])
    assert stage["A"].hp == 25
