"""What any effect can do, whatever brings it."""

import pytest
from featured import effect, lost
from staging import Stage, duel, entry, rule

from tussle.model.effects import Effect, Modifier
from tussle.readers.effects import effect_from_dict, effect_to_dict


def under(applied, dice=(), **victim):
    stage = Stage(entry("Bo", "foes"), entry("Ann", "party", **victim))
    stage.act("effect", "Ann", dice, value=applied)
    return stage


@rule("core.effect")
def test_a_duration_is_rolled_and_may_be_in_minutes():
    stage = under(effect(conditions="sickened", rounds="1d6+4 minutes"), [3])
    assert stage["Ann"].effects[0].rounds_left == 70


@rule("core.effect")
def test_a_save_for_half_halves_ability_damage_too():
    stage = under(effect(damage="2d6 dex", save={"kind": "fort", "dc": 10, "half": True}), [10, 7])
    assert lost(stage)[0] == {"dex": 3}


@rule("core.conditions")
def test_each_negative_level_costs_1_and_5_hit_points_until_they_kill():
    stage = under(effect(negative_levels="1d4"), [2])
    assert stage["Ann"].hp == 20
    stage.act("save", "Ann", [10], name="will", amount=10)
    assert stage.bonuses("save") == [-2]
    stage.act("effect", "Ann", value=effect(negative_levels="1"))
    assert stage["Ann"].health == "dead"


@rule("core.conditions")
def test_lost_constitution_leaves_a_hit_point_for_each_hit_die():
    assert under(effect(damage="8 con"), hp=9)["Ann"].hp == 3


@rule("core.durations")
def test_a_save_each_round_ends_it():
    held = effect(conditions="dazzled", rounds=9, save={"kind": "will", "dc": 15}, save_ends=True)
    stage = under(held, [14])
    stage.end_turn(2, dice=[14])
    assert stage["Ann"].conditions
    stage.end_turn(2, dice=[15])
    assert not stage["Ann"].conditions


@rule("core.saves")
@pytest.mark.parametrize(("tag", "bonus"), [("poison", 4), ("fear", 0)])
def test_a_bonus_against_a_tag_counts_only_there(tag, bonus):
    stage = under(effect("Antitoxin", modifiers="+4 against-poison"))
    stage.act("effect", "Ann", [20], value=effect(tags=tag, save={"kind": "fort", "dc": 9}))
    assert stage.bonuses("save") == [bonus]


@rule("core.effect")
@pytest.mark.parametrize(
    ("keys", "affected"),
    [
        ({"max_hit_dice": 3}, True),
        ({"max_hit_dice": 2}, False),
        ({"only": ["living", "humanoid", "animal"]}, True),
        ({"only": "undead"}, False),
        ({"spares": "humanoid"}, False),
    ],
)
def test_whom_it_affects(keys, affected):
    assert bool(under(effect(conditions="shaken", **keys))["Ann"].conditions) == affected


@rule("core.effect")
@pytest.mark.parametrize(
    ("healing", "healed"),
    [
        (effect("Soothe", healing="1d8", tags="cure"), False),
        (effect("cure the rust", healing="1d8"), True),
    ],
)
def test_a_tag_and_not_a_name_keeps_a_cure_from_the_undead(healing, healed):
    stage = under(healing, [4] * healed, type="undead", entry_fields={"hp": 10})
    assert stage["Ann"].hp == 10 + 4 * healed


@rule("core.effect")
def test_the_names_of_the_rules_own_effects_mean_nothing():
    stage = under(effect("summoned", conditions="shaken", rounds=1))
    stage.act("effect", "Ann", value=effect("ability damage", modifiers="-2 str"))
    stage.end_turn(2)
    assert stage["Ann"].present and lost(stage) == ({}, {})
    assert not under(effect("stunned", conditions="stunned"), type="undead")["Ann"].conditions


def test_every_key_of_an_effect_reads_back():
    table = {
        "name": "All",
        "damage": ["1d6 fire", "1d3 con", "1 wis drain"],
        "negative-levels": "1d2",
        "save": {"kind": "fort", "dc": 12, "half": False},
        "rounds": "2d6+1 minutes",
        "radius": 10,
        "shape": "line",
        "source-gains": 5,
        "max-hit-dice": 4,
        "immune-after-save": True,
        "save-ends": True,
        "tags": ["poison"],
        "only": ["living"],
        "spares": ["elf"],
        "course": {
            "every": 10,
            "times": 2,
            "cure": 1,
            "onset": "1d3",
            "later": {"conditions": ["dazed"]},
        },
    }
    assert effect_to_dict(effect_from_dict(table)) == table


@rule("core.effect")
def test_an_effect_with_no_end_outlasts_the_same_for_some_rounds():
    stage = duel()
    for rounds in (3, None):
        stage.act("effect", "B", value=Effect("ward", (Modifier("ac", 2),), rounds=rounds))
    assert [each.rounds_left for each in stage["B"].effects] == [None]
