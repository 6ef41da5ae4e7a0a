"""Rage, smite, turning and the other features of classes: played, and read from stat blocks."""

import pytest
from featured import feature
from features.test_reading import read
from staging import Stage, entry, rule

from tussle.model.creature import Reduction
from tussle.model.dice import parse_dice
from tussle.model.effects import Spell

BOTH = pytest.mark.parametrize("rules", ["3.5", "pf1"])
UNDEAD = {"type": "undead", "abilities": {"con": 0}}
CHANNEL = {"name": "channel positive energy", "dice": "2d6", "dc": 14, "uses": 2}


def staged(rules, *tables, foe=None, more=(), **figures):
    """Ann acts first, and Bob is her foe. Each has 30 hp, 3 HD, AC 15 and a sword +5 (1d8+2)."""
    features = tuple(feature(rules, **table) for table in tables)
    ann = entry("Ann", "party", (0, 0), rules=rules, features=features, **figures)
    others = [entry(name, side, at, rules=rules, **own) for name, side, at, own in more]
    return Stage(ann, entry("Bob", "foes", (1, 0), rules=rules, **(foe or {})), *others)


@rule("feature.rage")
def test_rage_in_35_lasts_by_the_new_constitution_and_tires_for_the_fight():
    stage = staged("3.5", {"name": "rage"}, spells=(Spell("light", 0),))
    stage.act("rage")
    assert stage.refusal("cast", "Ann", name="light")
    stage.act("attack", "Bob", [10, 1])
    assert (stage.bonuses("attack"), stage.bonuses("damage")) == ([7], [4])
    assert (stage["Ann"].hp, stage.ac("Ann", "Bob")) == (36, 13)
    stage.end_turn(8)
    assert stage["Ann"].hp == 36
    stage.end_turn(2)
    assert (stage["Ann"].hp, stage.conditions("Ann")) == (30, {"fatigued"})
    stage.end_turn(40)
    assert stage.refusal("rage") == "feature.rage"


def test_rage_in_pathfinder_costs_two_rounds_of_fatigue_for_each():
    stage = staged("pf1", {"name": "rage", "amount": 3})
    stage.act("rage")
    stage.end_turn(4)
    stage.act("end-rage")
    stage.end_turn(6)
    assert stage.refusal("rage") == "feature.rage"
    stage.end_turn(2)
    stage.act("rage")
    stage.end_turn(2)
    assert stage.conditions("Ann") == {"fatigued"}


def test_figures_printed_in_a_rage_gain_nothing_and_fall_when_it_ends():
    stage = staged("pf1", {"name": "rage", "kind": "raging", "amount": 1})
    assert (stage["Ann"].hp, stage.ac("Ann", "Bob")) == (30, 15) and "rage" not in stage.kinds()
    stage.end_turn(2)
    stage.act("attack", "Bob", [2])
    assert (stage["Ann"].hp, stage.ac("Ann", "Bob"), stage.bonuses("attack")) == (24, 16, [2])


@BOTH
def test_a_blood_rage_begins_on_the_turn_after_a_wound(rules):
    stage = staged(rules, {"name": "blood rage"})
    stage.end_turn()
    stage.act("attack", "Ann", [15, 1])
    assert stage.ac("Ann", "Bob") == 15
    stage.end_turn()
    assert (stage.ac("Ann", "Bob"), stage["Ann"].hp) == (13, 30) and stage.refusal("end-rage")


@rule("feature.smite-evil")
@pytest.mark.parametrize(("alignment", "attack", "damage"), [("CE", 8, 7), ("N", 5, 2)])
def test_a_smite_in_35_is_one_blow_and_is_wasted_on_the_innocent(alignment, attack, damage):
    stage = staged(
        "3.5",
        {"name": "smite evil", "amount": 5},
        abilities={"cha": 16},
        foe={"alignment": alignment},
    )
    stage.act("smite-evil", "Bob", [15, 1])
    assert (stage.bonuses("attack"), stage.bonuses("damage")) == ([attack], [damage])
    stage.end_turn(2)
    assert stage.refusal("smite-evil", "Bob") == "feature.smite-evil"
    stage.act("attack", "Bob", [15, 1])
    assert stage.bonuses("damage") == [2]


def test_a_smite_in_pathfinder_lasts_passes_reduction_and_doubles_once_on_the_undead():
    foe = UNDEAD | {"alignment": "NE", "reductions": (Reduction(10),)}
    stage = staged("pf1", {"name": "smite evil", "amount": 5}, abilities={"cha": 16}, foe=foe)
    stage.act("smite-evil", "Bob")
    stage.act("attack", "Bob", [7, 1])
    assert (stage["Bob"].hp, stage.ac("Ann", "Bob")) == (30 - 13, 18)
    stage.end_turn(2)
    stage.act("attack", "Bob", [7, 1])
    assert stage["Bob"].hp == 30 - 13 - 8


@rule("feature.favoured-enemy")
@pytest.mark.parametrize(("rules", "attack"), [("3.5", 5), ("pf1", 9)])
def test_only_the_best_favoured_enemy_counts(rules, attack):
    enemies = [
        {"name": kind, "kind": "favoured enemy", "amount": amount, "effect": {"only": [kind]}}
        for kind, amount in [("human", 2), ("elf", 4), ("dragon", 6)]
    ]
    stage = staged(rules, *enemies, foe={"subtypes": ["human", "elf"]})
    stage.act("attack", "Bob", [15, 1])
    assert (stage.bonuses("attack"), stage.bonuses("damage")) == ([attack], [6])


@rule("feature.lay-on-hands")
def test_lay_on_hands_in_35_draws_on_a_pool():
    stage = staged(
        "3.5", {"name": "lay on hands", "amount": 12}, foe=UNDEAD, entry_fields={"hp": 25}
    )
    stage.act("lay-on-hands")
    stage.end_turn(2)
    stage.act("lay-on-hands", "Bob", [15])
    assert (stage["Ann"].hp, stage["Bob"].hp) == (30, 23)
    stage.end_turn(2)
    assert stage.refusal("lay-on-hands") == "feature.lay-on-hands"


def test_lay_on_hands_in_pathfinder_is_swift_on_herself_and_brings_a_mercy():
    hands = {"name": "lay on hands", "dice": "2d6", "uses": 2, "effect": {"removes": ["shaken"]}}
    stage = staged(
        "pf1", hands, CHANNEL | {"uses": 0}, entry_fields={"hp": 10, "conditions": ("shaken",)}
    )
    stage.act("lay-on-hands", dice=[7])
    assert (stage["Ann"].hp, stage.conditions("Ann")) == (17, set())
    assert "attack" in stage.kinds() and stage.refusal("channel-to-heal")


@rule("feature.turn-undead")
def test_turning_takes_the_nearest_that_it_can_and_destroys_the_weak():
    resistant = UNDEAD | {"hit_dice": 4, "features": (feature(name="turn resistance", amount=2),)}
    more = [
        ("Wisp", "foes", (2, 0), UNDEAD | {"hit_dice": 2}),
        ("Ghast", "foes", (3, 0), resistant),
        ("Far", "foes", (4, 0), UNDEAD),
    ]
    stage = staged("3.5", {"name": "turn undead", "amount": 4, "uses": 1}, foe=UNDEAD, more=more)
    stage.act("turn-undead", dice=[13, 3])  # up to 5 HD each, and 7 in all
    assert "panicked" in stage.conditions("Bob") and stage["Wisp"].health == "dead"
    assert not stage.conditions("Ghast") and not stage.conditions("Far")


def test_rebuking_cows_or_commands():
    more = [("Wisp", "foes", (2, 0), UNDEAD | {"hit_dice": 1})]
    stage = staged(
        "3.5",
        {"name": "rebuke undead", "amount": 2, "uses": 1},
        foe=UNDEAD,
        more=more,
        feats=["improved turning"],
    )
    stage.act("rebuke-undead", dice=[10, 2])
    assert (stage.conditions("Bob"), stage["Wisp"].side) == ({"cowering"}, "party")


@rule("feature.channel-positive-energy")
@pytest.mark.parametrize(("feats", "bob"), [([], 17), (["selective channeling"], 10)])
def test_channelled_healing_reaches_foes_unless_it_is_selective(feats, bob):
    hurt = {"entry_fields": {"hp": 10}}
    stage = staged("pf1", CHANNEL, foe=hurt, feats=feats, abilities={"cha": 12}, **hurt)
    stage.act("channel-to-heal", dice=[7])
    assert (stage["Ann"].hp, stage["Bob"].hp) == (17, bob)


def test_channel_resistance_helps_the_save_for_half_and_against_turning():
    foe = UNDEAD | {"features": (feature("pf1", name="channel resistance", amount=2),)}
    stage = staged("pf1", CHANNEL, {"name": "turn undead"}, foe=foe)
    stage.act("channel-to-harm", dice=[9, 12])
    assert (stage.needed("save"), stage["Bob"].hp) == ([14], 26)
    stage.end_turn(2)
    stage.act("turn-undead", dice=[11])
    assert stage.conditions("Bob") == {"panicked"}


def test_channel_smite_spends_a_use_and_adds_its_dice():
    stage = staged("pf1", CHANNEL | {"uses": 1}, foe=UNDEAD, feats=["channel smite"])
    stage.act("channel-smite", "Bob", [15, 1, 9, 13])
    assert (stage.needed("save"), stage["Bob"].hp) == ([14], 30 - 3 - 9)
    stage.end_turn(2)
    assert stage.refusal("channel-smite", "Bob") and stage.refusal("channel-to-harm")


@rule("feature.inspire-courage")
@pytest.mark.parametrize(("rules", "after"), [("3.5", 7), ("pf1", 5)])
def test_inspire_courage_lasts_while_the_bard_can_perform(rules, after):
    stage = staged(rules, {"name": "inspire courage", "amount": 2, "uses": 2})
    stage.act("inspire-courage")
    stage.end_turn(2)
    stage.act("attack", "Bob", [15, 1])
    assert (stage.bonuses("attack"), stage.bonuses("damage")) == ([7], [4])
    stage.end_turn(2)
    stage.act("attack", "Bob", [2])
    assert stage.bonuses("attack") == [after]


def test_an_aura_of_courage_helps_allies_against_fear():
    howl = {
        "name": "howl",
        "trigger": "action",
        "effect": {
            "conditions": ["shaken"],
            "rounds": 1,
            "save": {"kind": "will", "dc": 14},
            "tags": ["fear"],
        },
    }
    stage = staged("pf1", howl, more=[("Paladin", "foes", (3, 0), {"traits": ["aura of courage"]})])
    stage.act("use", "Bob", [10], name="howl")
    assert stage.bonuses("save") == [4]


def test_a_bleeding_attack_and_a_bleeding_critical_hurt_as_the_turn_begins():
    stage = staged("pf1", traits=["bleeding attack"], sneak_attack=parse_dice("3d6"))
    stage["Bob"].flat_footed = True
    stage.act("attack", "Bob", [15, 1, 3])
    stage.end_turn()
    assert stage["Bob"].hp == 30 - 6 - 3
    stage = staged("pf1", feats=["bleeding critical"])
    stage.act("attack", "Bob", [20, 15, 2])
    stage.end_turn(dice=[7])
    assert stage["Bob"].hp == 30 - 6 - 7


@pytest.mark.parametrize(
    ("rules", "lines", "expected"),
    [
        ("pf1", "Special Attacks rage (12 rounds/day)", {"name": "rage", "amount": 12}),
        (
            "pf1",
            "Special Attacks channel negative energy 5/day (DC 13, 2d6)",
            {"name": "channel negative energy", "dice": "2d6", "dc": 13, "uses": 5},
        ),
        ("pf1", "SQ lay on hands (2d6, 4/day)", {"name": "lay on hands", "dice": "2d6", "uses": 4}),
        (
            "pf1",
            "Defensive Abilities channel resistance +2",
            {"name": "channel resistance", "amount": 2},
        ),
        (
            "pf1",
            "Special Attacks bardic performance 9 rounds/day (inspire courage +2)",
            {"name": "inspire courage", "amount": 2, "uses": 9},
        ),
        ("3.5", "Special Qualities: +4 turn resistance", {"name": "turn resistance", "amount": 4}),
        (
            "3.5",
            "Special Attacks: Turn undead 5/day (+2, 2d6+6, 4th)",
            {"name": "turn undead", "amount": 4, "uses": 5},
        ),
    ],
)
def test_it_is_read_with_its_figures(rules, lines, expected):
    creature = read(lines + "\n", rules)
    assert creature.features == (feature(rules, **expected),) and not creature.reminders


@rule("core.sneak-attack")
@pytest.mark.parametrize(("sneaks", "reduction", "hp"), [(False, 0, 27), (True, 20, 30)])
def test_a_bleeding_attack_needs_a_sneak_attack_that_hurts(sneaks, reduction, hp):
    foe = {"reductions": (Reduction(reduction),)}
    stage = staged("pf1", traits=["bleeding attack"], sneak_attack=parse_dice("3d6"), foe=foe)
    stage["Bob"].flat_footed = sneaks
    stage.act("attack", "Bob", [15, 1, 3] if sneaks else [15, 1])
    stage.end_turn()
    assert stage["Bob"].hp == hp


@rule("feature.turn-undead")
@pytest.mark.parametrize(("least", "more"), [(4, -2), (7, -1), (10, 0), (13, 1), (16, 2), (19, 3)])
@pytest.mark.parametrize("short", [0, 1])
def test_each_row_of_the_turning_table(least, more, short):
    cleric = {"name": "turn undead", "amount": 6, "uses": 1}
    stage = staged("3.5", cleric, foe=UNDEAD | {"hit_dice": 6 + more})
    stage.act("turn-undead", dice=[least - 1] if short else [least, 12])
    assert ("panicked" in stage.conditions("Bob")) != short


@rule("feature.lay-on-hands")
def test_lay_on_hands_in_pathfinder_runs_out():
    stage = staged(
        "pf1", {"name": "lay on hands", "dice": "1d6", "uses": 1}, entry_fields={"hp": 9}
    )
    stage.act("lay-on-hands", dice=[4])
    stage.end_turn(2)
    assert stage["Ann"].hp == 13 and stage.refusal("lay-on-hands") == "feature.lay-on-hands"
