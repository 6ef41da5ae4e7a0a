"""Tripping and disarming."""

import pytest
from dnd35.wrestlers import BOW
from staging import Stage, duel, entry, rule, weapon

from tussle.model.attacks import NATURAL, TWO_HANDED


@rule("core.trip")
def test_a_foe_two_sizes_smaller_cannot_trip_in_return():
    stage = Stage(
        entry("A", "red", (0, 0), size=1, feats=["improved trip"]),
        entry("B", "blue", (2, 0), size=-1),
    )
    stage.act("trip", "B", [15, 1, 20])
    assert len(stage.rolls("trip")) == 1


@rule("core.trip")
def test_a_trip_provokes_then_touches_then_is_opposed():
    stage = duel()
    stage.act("trip", "B", [2, 7, 11, 10])
    assert stage.needed("trip-touch") == [12]
    assert "prone" in stage.conditions("B")


@rule("core.trip")
def test_a_failed_trip_may_be_returned():
    stage = duel(defender={"quadruped": True})
    stage.act("trip", "B", [2, 7, 13, 10, 11, 10])
    assert "prone" in stage.conditions("A") - stage.conditions("B")


@rule("core.trip")
def test_improved_trip_provokes_nothing_and_strikes_the_fallen():
    stage = duel({"feats": ["improved trip"]})
    stage.act("trip", "B", [7, 7, 10, 6, 3])
    assert (stage.bonuses("trip"), stage.needed("attack"), stage["B"].hp) == ([6], [11], 25)


@rule("core.trip")
def test_a_monsters_free_trip_needs_no_touch_and_cannot_be_returned():
    stage = duel({"attacks": [weapon("bite", grip=NATURAL, trips=True)]})
    stage.act("attack", "B", [15, 3, 1, 20])
    assert "prone" not in stage.conditions("A") | stage.conditions("B")
    assert duel(defender={"size": 2}).refusal("trip", "B") == "core.trip"


@rule("core.disarm")
def test_holding_on_to_a_bow_is_no_shot_into_melee():
    stage = Stage(
        entry("A", "red", (0, 0), feats=["improved disarm"]),
        entry("B", "blue", (1, 0), attacks=[BOW]),
        entry("C", "blue", (0, 1)),
    )
    stage.act("disarm", "B", [10, 10])
    assert stage.rolls("disarm")[0]["rivals"][0]["bonus"]["total"] == 5 - 4


@rule("core.disarm", "core.weapons")
def test_a_disarmed_weapon_must_be_picked_up():
    stage = duel({"attacks": [weapon("maul", grip=TWO_HANDED)]})
    stage.act("disarm", "B", [2, 7, 10])
    assert stage.bonuses("disarm") == [9]
    stage.end_turn()
    assert stage.refusal("attack", "A", name="sword") == "core.weapons"
    assert stage.refusal("draw", name="sword") == "core.weapons"
    stage.act("pick-up", name="sword", dice=[2])
    assert stage.refusal("attack", "A", name="sword") is None


@rule("core.disarm")
def test_damage_spoils_a_disarm_and_a_failure_may_be_returned():
    spoilt, returned = duel(), duel()
    spoilt.act("disarm", "B", [15, 1])
    assert spoilt["B"].wielding == ("sword",)
    returned.act("disarm", "B", [2, 5, 10, 10, 5])
    assert (returned["A"].wielding, returned["B"].wielding) == ((), ("sword",))


@rule("core.trip")
@pytest.mark.parametrize("size", [-1, 1])
def test_each_size_is_four_on_a_trip(size):
    stage = duel({"size": size, "feats": ["improved trip"], "reach": 10}, apart=2)
    stage.act("trip", "B", [15, 20, 1, 1])
    assert stage.bonuses("trip") == [2 + 4 + 4 * size]
