"""Poison, paralysis, ability damage and drain."""

import pytest
from featured import BITE, HIT, bitten_by, feature, lost, monster
from staging import Stage, entry, rule, weapon

from tussle.model.attacks import NATURAL, Grab
from tussle.model.creature import Reduction
from tussle.rules.d20.harm.outlasting import afflictions_of

BOTH = pytest.mark.parametrize("rules", ["3.5", "pf1"])
VENOM = {
    "name": "poison",
    "dc": 14,
    "effect": {"damage": "1d4 str", "course": {"later": {"damage": "2d4 str"}}},
}
SPIDER = {"name": "poison", "dc": 14, "effect": {"damage": "1d2 str", "course": {"times": 4}}}
PARALYSIS = {"name": "paralysis", "dc": 12, "effect": {"rounds": "1d4+1"}}


@rule("feature.poison", "core.afflictions")
@pytest.mark.parametrize(("first", "damage"), [([13, 3], 3), ([14], 0)])
def test_poison_of_3_5_strikes_again_a_minute_later_whatever_came_of_the_first_save(first, damage):
    stage = bitten_by(VENOM)
    stage.act("attack", "Ann", [*HIT, *first])
    assert stage.needed("save") == [14] and lost(stage)[0].get("str", 0) == damage
    stage.end_turn(19)
    stage.end_turn(dice=[13, 5])
    assert stage.state.round == 11 and stage.needed("save") == [14]
    assert lost(stage)[0] == {"str": damage + 5}
    stage.end_turn(22)


@rule("feature.poison")
def test_each_dose_of_3_5_has_its_own_second_save():
    stage = bitten_by(VENOM)
    stage.act("attack", "Ann", [*HIT, 20])
    stage.end_turn(2)
    stage.act("attack", "Ann", [*HIT, 20])
    stage.end_turn(18, dice=[20])
    stage.end_turn(2, dice=[20])
    assert stage.state.round == 12 and not stage["Ann"].effects


@rule("feature.poison", "core.afflictions")
def test_poison_of_pathfinder_runs_its_rounds_until_a_save_cures_it():
    stage = bitten_by(SPIDER, "pf1")
    stage.act("attack", "Ann", [*HIT, 13, 2])
    stage.end_turn(2, dice=[13, 1])
    assert lost(stage)[0] == {"str": 3}
    stage.end_turn(2, dice=[14])
    stage.end_turn(4)
    assert lost(stage)[0] == {"str": 3}


@rule("feature.poison")
def test_a_first_save_in_pathfinder_is_the_end_of_it():
    stage = bitten_by(SPIDER, "pf1")
    stage.act("attack", "Ann", [*HIT, 14])
    stage.end_turn(4)
    assert not stage["Ann"].effects


@rule("core.afflictions")
def test_three_doses_are_dc_18_for_8_rounds():
    """The Core Rulebook's own example."""
    spider = monster(feature("pf1", **SPIDER), rules="pf1", routine=[BITE] * 3)
    stage = Stage(spider, entry("Ann", "party", (1, 0), rules="pf1", abilities={"str": 30}))
    stage.act("full-attack", "Ann", [*HIT, 2, 1] * 3)
    assert stage.needed("save") == [14, 16, 18]
    for _ in range(8):
        stage.end_turn(2, dice=[17, 1])
        assert stage.needed("save") == [18]
    stage.end_turn(4)
    assert lost(stage)[0] == {"str": 11}


@rule("core.afflictions")
def test_a_cure_takes_its_saves_in_a_row():
    stage = bitten_by(SPIDER | {"effect": {"damage": "1 con", "course": {"cure": 2}}}, "pf1")
    stage.act("attack", "Ann", [*HIT, 2])
    for die in (19, 2, 19, 19):
        stage.end_turn(2, dice=[die])
    stage.end_turn(4)
    assert lost(stage)[0] == {"con": 2}


@rule("core.afflictions")
def test_nothing_happens_before_the_onset():
    slow = {"damage": "1d2 dex", "course": {"onset": "1d3", "every": "1 minute"}}
    stage = bitten_by(SPIDER | {"effect": slow}, "pf1")
    stage.act("attack", "Ann", [*HIT, 2, 3])
    assert lost(stage)[0] == {}
    stage.end_turn(6, dice=[2, 2])
    assert lost(stage)[0] == {"dex": 2}


@rule("feature.poison")
@BOTH
@pytest.mark.parametrize(
    "victim",
    [
        {"type": "undead"},
        {"type": "plant"},
        {"immunities": ["poison"]},
        {"reductions": (Reduction(5),)},
    ],
    ids=["undead", "plant", "immune", "unwounded"],
)
def test_poison_calls_for_no_save_from(victim, rules):
    stage = bitten_by(SPIDER, rules, **victim)
    stage.act("attack", "Ann", HIT)
    assert not stage["Ann"].effects


@rule("feature.poison")
def test_only_the_poisoned_limb_poisons():
    claw = weapon("claw", 5, "1d4", NATURAL)
    beast = monster(feature(**VENOM, limbs="bite"), routine=[claw, BITE])
    stage = Stage(beast, entry("Ann", "party", (1, 0)))
    stage.act("full-attack", "Ann", [*HIT, *HIT, 20])
    assert len(stage.rolls("save")) == 1


@rule("feature.poison", "grab.damage")
def test_a_bite_that_holds_poisons_with_its_damage():
    beast = monster(feature(**VENOM, limbs="bite"), grab=Grab(("bite",), max_size=0))
    stage = Stage(beast, entry("Ann", "party", (1, 0)))
    stage.act("set-hold", "Ann", name="Beast", options="last-round")
    stage.act("grapple-damage", "Ann", [20, 1, 3, 2, 4])
    assert lost(stage)[0] == {"str": 4}


@rule("feature.paralysis", "core.features")
@BOTH
def test_paralysis_lasts_for_the_rounds_rolled_with_no_new_save(rules):
    stage = bitten_by(PARALYSIS, rules)
    stage.act("attack", "Ann", [*HIT, 11, 2])
    assert stage.needed("save") == [12]
    stage.end_turn(2)  # hers pass by themselves
    assert stage.state.round == 3 and "paralysed" in stage.conditions("Ann")
    stage.end_turn()
    assert "paralysed" not in stage.conditions("Ann")


@rule("feature.paralysis")
@BOTH
@pytest.mark.parametrize(
    "victim", [{"subtypes": ["elf"]}, {"type": "dragon"}, {"traits": ["freedom of movement"]}]
)
def test_paralysis_passes_over(victim, rules):
    stage = bitten_by(PARALYSIS | {"effect": {"rounds": 3, "spares": "elf"}}, rules, **victim)
    stage.act("attack", "Ann", HIT)
    assert stage.noted("unaffected") and not stage["Ann"].conditions


@rule("feature.ability-damage")
@pytest.mark.parametrize(("rules", "dice"), [("3.5", "2d6"), ("pf1", "1d6")])
def test_a_critical_hit_doubles_ability_damage_in_3_5(rules, dice):
    stage = bitten_by({"name": "ability damage", "effect": {"damage": "1d6 str"}}, rules)
    stage.act("attack", "Ann", [20, 15, 4, 5])
    assert stage.rolls("ability-loss")[0]["dice"] == dice and lost(stage) == ({"str": 5}, {})


@rule("feature.ability-drain")
@pytest.mark.parametrize(("rules", "gains"), [("3.5", 5), ("pf1", 0)])
def test_drain_lowers_the_score_itself(rules, gains):
    """One point off Constitution 10 is −1 for each of 3 Hit Dice, in Pathfinder too."""
    stage = bitten_by(
        {"name": "ability drain", "dc": 14, "effect": {"damage": "1d6 con drain", "save": "fort"}},
        rules,
    )
    stage.act("attack", "Ann", [*HIT, 13, 1])
    assert lost(stage) == ({}, {"con": 1})
    assert (stage["Ann"].hp, stage["Beast"].temporary_hp) == (30 - 3 - 3, gains)
    stage.act("heal", "Ann", name="con", amount=4)
    assert lost(stage) == ({}, {}) and stage["Ann"].hp == 27


@rule("feature.ability-damage")
def test_the_undead_lose_no_strength_but_do_lose_wisdom():
    both = {"name": "ability damage", "effect": {"damage": ["1d6 str", "1d4 wis"]}}
    stage = bitten_by(both, type="undead")
    stage.act("attack", "Ann", [*HIT, 4])
    assert lost(stage)[0] == {"wis": 4}


@pytest.mark.parametrize(("rounds", "left"), [(0, 4), (2, 2)])
def test_a_poison_that_outlasts_the_fight_keeps_the_saves_that_are_left(rounds, left):
    venom = {"name": "poison", "dc": 14, "effect": {"damage": "1 str", "course": {"times": 4}}}
    stage = bitten_by(venom, "pf1")
    stage.act("attack", "Ann", [*HIT, 1])
    for _round in range(rounds):
        stage.end_turn(2, [1])
    [poison] = afflictions_of(stage["Ann"])
    assert (poison.course.times, str(poison.course.onset)) == (left, "1")
