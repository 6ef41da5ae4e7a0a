"""What follows from the holds of Pathfinder's feeders, read from their own stat blocks."""

from dataclasses import replace

import pytest
from pf1_staging import held, pf
from staging import Stage, entry, rule

from tussle.api.status import status_of
from tussle.model.effects import Modifier
from tussle.readers.sources import read_paths

LEATHER = (Modifier("ac", 2, "armor", "leather"),)


@pytest.fixture
def facing(shared):
    def stage(path, changes=None, **figures):
        [monster, *_] = read_paths([shared / "corpus" / "pf1" / f"bestiary-{path}.json"])
        usual = {"hp": 300, "saves": {"fort": 0, "ref": 0}, "abilities": {"con": 20}}
        own = entry("A", "a", (0, 0), like=replace(monster, **(changes or {})))
        return Stage(own, pf("B", "b", (-1, 0), **(usual | figures)))

    return stage


def lost(stage):
    return status_of(stage.state, stage["B"]).ability_damage


@rule("feature.blood-feast")
@pytest.mark.parametrize(("hp", "after"), [(50, (55, 5)), (102, (102, 10))])
def test_a_vampire_drinks_through_a_pin(facing, hp, after):
    stage = held(facing("1/vampire", {"fast_healing": 0}))
    stage["A"].hp, stage["A"].temporary_hp = hp, 5
    stage.act("pin", "B", [19])
    stage.end_turn(dice=[3])
    assert lost(stage) == {"con": 3} and (stage["A"].hp, stage["A"].temporary_hp) == after


def test_a_vampire_needs_the_pin(facing):
    stage = held(facing("1/vampire"))
    stage.act("maintain", "B", [19])
    stage.end_turn()
    assert not lost(stage) and not stage["A"].temporary_hp


def test_a_vampire_spawn_gains_by_its_drain(bestiary):
    [spawn] = [each for each in bestiary("srd35") if each.name == "Vampire Spawn"]
    stage = held(Stage(entry("A", "a", (0, 0), like=spawn), entry("B", "b", (1, 0))))
    stage.act("pin", "B", [20, 1, 2])
    assert stage["A"].temporary_hp == 5


@rule("feature.blood-rush")
def test_blood_hastes_a_chupacabra(facing):
    stage = held(facing("2/chupacabra"))
    stage.act("pin", "B", [19, 1])
    stage.end_turn()
    [rush] = stage["A"].effects
    assert lost(stage) == {"con": 1} and rush.rounds_left == 10
    assert {(m.stat, m.amount) for m in rush.effect.modifiers} >= {("speed", 30), ("attack", 1)}


def test_a_devilfish_threatens_on_18_and_poisons(facing):
    stage = held(facing("2/devilfish"))
    stage.act("maintain", "B", [19, 3, 18, 19, 10, 14, 2])
    assert stage["B"].hp == 300 - (3 + 4) - (10 + 2 * 4)
    assert stage.needed("save") == [15] and lost(stage) == {"str": 2}


@rule("feature.enveloping-pin")
def test_a_mihstu_keeps_its_pin_for_free_once_a_turn(facing):
    stage = held(facing("2/mihstu"))
    assert "grappled" in stage.conditions("A")
    stage.act("pin", "B", [19, 1])
    assert "grappled" not in stage.conditions("A")
    stage.end_turn(2, [2])
    stage.act("maintain", "B", [19, 1])
    assert stage.state.turn.standard and stage.refusal("full-attack", "B") is None
    stage.act("maintain", "B", [19, 1])
    assert not stage.state.turn.standard


@rule("feature.absorb-flesh")
def test_a_blob_heals_ten_for_a_point_and_splits_at_fifty_to_spare(facing):
    stage = facing("2/carnivorous_blob", {"grab": None})
    stage["A"].hp -= 15
    stage.act("attack", "B", [10, 8, 4])
    assert (stage["A"].hp, stage["A"].temporary_hp) == (184, 25)
    stage.end_turn(2)
    held(stage).act("maintain", "B", [10, 8, 3])
    assert [(c.hp, c.temporary_hp) for c in stage.state.combatants if c.side == "a"] == [
        (92, 0)
    ] * 2


@rule("feature.dissolves-armor")
@pytest.mark.parametrize(("reflex", "harm"), [(11, 0), (10, 12 // 2 - 2)])
def test_a_puddings_acid_eats_armour_as_it_does_its_wearer(facing, reflex, harm):
    stage = facing("1/black_pudding", {"grab": None}, ac_parts=LEATHER, saves={"ref": 10})
    stage.act("attack", "B", [15, 2, 12, reflex])
    assert stage["B"].counter("damage to armor") == harm


def test_the_constricted_save_their_armour_at_four_worse(facing):
    stage = held(facing("1/black_pudding", ac_parts=LEATHER))
    stage.act("maintain", "B", [15, *[2, 12, 1] * 2])
    assert stage.needed("save") == [21 + 4] * 2  # the slam, and the constriction
