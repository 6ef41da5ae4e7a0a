"""Characters with class levels, as adventures, generators, forums and notes print them."""

import pytest
from blocks.samples import codes, one
from blocks.test_attack_lines import attack, swings

from tussle.model.messages import InputError
from tussle.readers.blocks import read_blocks
from tussle.readers.blocks.attack_lines import parse_attack_line

FERRYMAN = """Ferryman CR 2
XP 600
Human fighter 3
N Medium humanoid (human)
Init +1; Senses Perception +2
AC 15, touch 11, flat-footed 14 (+4 armor, +1 Dex)
hp 27 (3d10+6)
Fort +5, Ref +2, Will +1
Speed 30 ft.
Melee club +6 (1d6+3)
Str 16, Dex 12, Con 14, Int 9, Wis 10, Cha 8
Base Atk +3; CMB +6; CMD 17
"""
SCORES = [16, 12, 14, 9, 10, 8]


def changed(old, new):
    assert old in FERRYMAN
    return one(FERRYMAN.replace(old, new))


def reminders(creature):
    return [reminder.name for reminder in creature.reminders]


@pytest.mark.parametrize(
    ("printed", "name", "grip"),
    [
        ("+1 temple sword", "temple sword", "one-handed"),
        ("mwk marsh hammer", "marsh hammer", "one-handed"),
        ("+2 keen cold iron eel spear", "eel spear", "two-handed"),
        ("+1 magical beast bane long sword", "longsword", "one-handed"),
        ("+1 rapier of wounding", "rapier", "one-handed"),
        ("+1 frost fang", "frost fang", "one-handed"),
        ("nodachi", "nodachi", "two-handed"),
        ("Pick, Heavy", "heavy pick", "one-handed"),
        ("+1 Sword, Short", "short sword", "light"),
        ("falchion +2 (flaming)", "falchion", "two-handed"),
        ("brawler's flurry", "unarmed strike", "unarmed"),
        ("(two-weapon) kukri", "kukri", "light"),
    ],
)
def test_a_weapon_keeps_its_name_and_loses_its_make(printed, name, grip):
    read = attack(f"{printed} +7 (1d8+3)")
    assert (read.name, read.grip, read.bonus, str(read.damage)) == (name, grip, 7, "1d8+3")


def test_a_material_in_brackets():
    assert "cold iron" in attack("sickle (masterwork/cold iron) +4 (1d6)").qualities


def test_only_a_weapon_has_iterative_attacks():
    assert attack("oar +9/+4 (1d8)").grip == "one-handed"
    assert attack("flipper +9/+9 (1d8)").grip == "natural"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("flail +3 (+9/+4) (1d8+5)", [["flail +9 1d8+5", "flail +4 1d8+5"]]),
        ("flail +1 (+6) (1d8+2)", [["flail +6 1d8+2"]]),
        ("flail +4 (+6) (1d8+2)", [["flail +4 1d8+2"]]),
        ("flail +4 (+6 vs. fey) (1d8+2)", [["flail +4 1d8+2"]]),
        ("maul (two handed) +4 ((two handed) 1d10+3)", [["maul +4 1d10+3"]]),
        ("+4 melee (flail, 1d8+2, x2)", [["flail +4 1d8+2"]]),
        ("+4 melee (1d8+2, flail, crit 19-20)", [["flail +4 1d8+2"]]),
        ("sap +4 (1d6) / kukri +3 (1d4)", [["sap +4 1d6", "kukri +3 1d4"]]),
        ("maul +6 (1d10) with Power Attack +4 (1d10+6)", [["maul +6 1d10"], ["maul +4 1d10+6"]]),
        (
            "sling +6 (1d4) or +4/+4 with Rapid Shot (1d4)",
            [["sling +6 1d4"], ["sling +4 1d4", "sling +4 1d4"]],
        ),
        ("sling +6 (1d4) or Deadly Aim +5 (1d4+2)", [["sling +6 1d4"], ["sling +5 1d4+2"]]),
        ("+1 melee (1d4, sap) or +3 ranged touch (by spell)", [["sap +1 1d4"], ["ray +3 0"]]),
        ("maul +9 (1d10 + 20 x3)", [["maul +9 1d10+20"]]),
    ],
)
def test_other_spellings_of_attacks(text, expected):
    assert swings(text) == expected


@pytest.mark.parametrize(
    ("inside", "threat", "multiplier"),
    [
        (", 20x3)", 20, 3),
        (", slashing, 20 x4)", 20, 4),
        (", 17+)", 17, 2),
        ("/18 to 20)", 18, 2),
        ("/19,20)", 19, 2),
        (", P/S, 10 ft x 5)", 20, 2),
        (") with Rapid Shot", 20, 2),
    ],
)
def test_what_follows_the_damage_adds_none(inside, threat, multiplier):
    read = attack(f"axe +5 (1d8+2{inside}")
    assert (str(read.damage), read.threat, read.multiplier) == ("1d8+2", threat, multiplier)
    assert (read.riders, read.extra) == ((), ())


def test_a_thrown_weapons_range_is_not_its_reach():
    assert not attack("spear +4 (1d8, x3, 20 ft.)").reach
    assert attack("tendril +4 (1d8, 20 ft.)").reach == 20


def test_subdual_damage_after_a_comma():
    assert attack("+3 melee (1d6, subdual, club)").nonlethal


@pytest.mark.parametrize(
    "rest", [" or raging +7 (1d4+4)", ", within 30 ft. +6 (1d4+1)", " or sap +2 (1d6 1)"]
)
def test_figures_that_cannot_be_trusted_are_handed_back(rest):
    line = parse_attack_line(f"dart +5 (1d4){rest}")
    assert ([len(routine) for routine in line.routines], len(line.unread)) == ([1], 1)


@pytest.mark.parametrize(
    ("saves", "notes"),
    [
        ("Fort +5, Ref +2, Will +1; +2 vs. mud", ["+2 vs. mud"]),
        ("Fort +5, Ref +2, Will +1, +2 vs. mud", ["+2 vs. mud"]),
        ("Fort +5, Ref +2, Will +1 (+3 vs. taunts)", ["+3 vs. taunts"]),
        ("Fort +5 (+9 against mud), Ref +2, Will +1", ["+9 against mud (fort)"]),
        (
            "Fort +5, Ref +2, Will +1; +1 vs. cold, mud, and leeches, +4 vs. drowning",
            ["+1 vs. cold, mud, and leeches", "+4 vs. drowning"],
        ),
        ("Fort +5 (+3 base, +2 Con), Ref +2, Will +1", []),
        ("Fort Save: +5\nReflex Save: +2\nWill Save: +1", []),
        ("Fort +4+1, Ref +1+1, Will +0+1", []),
        ("Saves: For: +5, Ref: +2, Will: +1", []),
    ],
)
def test_notes_on_saves_are_reminders(saves, notes):
    creature = changed("Fort +5, Ref +2, Will +1", saves)
    assert creature.saves == {"fort": 5, "ref": 2, "will": 1}
    assert reminders(creature) == notes
    assert all(reminder.when == "start" for reminder in creature.reminders)


@pytest.mark.parametrize(
    ("saves", "stat", "bonus"),
    [
        ("Fort +5, Ref +2, Will +1; +2 vs. poison", "against-poison", 2),
        ("Fort +5, Ref +2, Will +1, +2 vs. poison", "against-poison", 2),
        ("Fort +5, Ref +2, Will +1 (+3 vs. fear)", "against-fear", 3 - 1),
        ("Fort +5 (+9 against poison), Ref +2, Will +1", "against-poison", 9 - 5),
    ],
)
def test_a_note_on_saves_against_a_known_harm_is_a_bonus(saves, stat, bonus):
    creature = changed("Fort +5, Ref +2, Will +1", saves)
    assert (creature.saves, reminders(creature)) == ({"fort": 5, "ref": 2, "will": 1}, [])
    [modifier] = creature.features[0].effect.modifiers
    assert (modifier.stat, modifier.amount) == (stat, bonus)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Ferryman CR 2", "FerrymanFerryman CR 2"),
        ("Ferryman CR 2\nXP 600", "About Ferryman"),
        ("Ferryman CR 2\nXP 600\nHuman fighter 3", "Ferryman[edit]"),
        ("Ferryman CR 2\nXP 600\nHuman fighter 3", "Ferryman (3.5e Creature)"),
        ("Ferryman CR 2", "# Ferryman\n\nSource River Folk pg. 4"),
        ("CR 2\nXP 600\nHuman fighter 3", "\nHuman fighter 3 (Pathfinder RPG River Folk 4)"),
        ("Ferryman CR 2\nXP 600\nHuman fighter 3", "Ferryman\nby Ann Other"),
        ("Medium humanoid (human)", "Medium (humanoid) Human"),
        ("Init +1; Senses Perception +2", "Init/Senses\t+1/Perception +2"),
        ("AC 15, touch 11, flat-footed 14", "DEFENSE: AC: 15; TAC: 11; FFAC: 14"),
        ("(+4 armor, +1 Dex)", "(armor +4, Dex +1)"),
        ("(3d10+6)", "(3d10+6 HD)"),
        ("(3d10+6)", "(currently 12; 3d10+6)"),
        ("Speed 30 ft.", "Move Rate: 30ft"),
        ("Speed 30 ft.", "Move 30"),
        ("Melee club +6 (1d6+3)", "Club + 6 (1d6 + 3)"),
        ("Melee club", "Melee\nSingle Attack club"),
        ("Dex 12, Con 14, Int 9", "Int 9, Dex 12, Con 14"),
        ("Ferryman CR 2", "---\nAC:\n  AC: 15\nHP:\n  HP: 27\n---\nFerryman CR 2"),
    ],
)
def test_other_spellings_of_a_block(old, new):
    creature = changed(old, new)
    assert (creature.name, creature.hp, creature.hit_dice) == ("Ferryman", 27, 3)
    assert (creature.ac, creature.touch, creature.flat_footed) == (15, 11, 14)
    assert [(part.amount, part.type) for part in creature.ac_parts] == [(4, "armor"), (1, "dex")]
    assert (creature.initiative, creature.speed, creature.skills) == (1, 30, {"perception": 2})
    assert list(creature.abilities.values()) == SCORES
    assert [(each.name, each.bonus) for each in creature.attacks] == [("club", 6)]
    assert (creature.warnings, creature.reminders) == ((), ())


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("Speed", "DR 5/silver, 2/—\nSpeed", [(5, [{"silver"}]), (2, [])]),
        ("Speed", "DR 5/silver, good, and magic\nSpeed", [(5, [{"silver", "good", "magic"}])]),
    ],
)
def test_damage_reduction(old, new, expected):
    creature = changed(old, new)
    assert [(each.amount, list(each.bypass)) for each in creature.reductions] == expected


@pytest.mark.parametrize("who", ["Male dwarf barbarian 7", "Dwarf barbarian 7"])
def test_hit_points_and_damage_reduction_above_the_class(who):
    creature = one(f"Odo CR 7\nhp 70 (7 HD); DR 1/—\n{who}\nCN Medium humanoid\nInit +1\nAC 15")
    assert [(each.amount, each.bypass) for each in creature.reductions] == [(1, ())]


def test_qualities_in_other_words():
    creature = changed(
        "Speed",
        "Miss Chance 20% fog\nImmune sleep spells and effects\n"
        "Special Attacks +2d6 sneak attack\nSpeed",
    )
    assert (str(creature.sneak_attack), creature.immunities) == ("2d6", {"sleep"})
    assert reminders(creature) == ["miss chance"] and "sleep" in creature.immunities


def test_one_full_attack_on_two_labelled_lines():
    creature = changed("(1d6+3)", "(1d6+3) and\nMelee bite +1 (1d4+1) or\nMelee sap +6 (1d6+3)")
    assert [[swing.name for swing in each] for each in creature.routines] == [
        ["club", "bite"],
        ["sap"],
    ]


def test_an_attack_does_not_borrow_the_damage_of_another():
    creature = changed(
        "Melee club +6 (1d6+3)",
        "Attacks: Club +6 melee or lasso +6 melee, dart +4 ranged\nDamage: Club 1d6+3, dart 1d4",
    )
    assert [str(each.damage) for each in creature.attacks] == ["1d6+3", "0", "1d4"]
    assert codes(creature) == ["damage-not-printed"]


def test_thousands_in_the_hit_dice():
    creature = changed("hp 27 (3d10+6)", "hp 1,530 (60d10+1,200)")
    assert (creature.hp, creature.hit_dice, creature.warnings) == (1530, 60, ())


def test_a_full_attack_line_does_not_outweigh_perception():
    text = FERRYMAN.replace("; CMB +6; CMD 17", "").replace("Melee", "Full Attack")
    assert one(text).rules == "pf1"


def test_a_reference_to_another_book_takes_nothing_from_the_next_block():
    geese, ferryman = read_blocks(f"GEESE (3) CR 1\nXP 135 each\nhp 4 each (page 9)\n\n{FERRYMAN}")
    assert isinstance(geese, InputError) and geese.code == "block-lacks-figure"
    assert (ferryman.name, ferryman.hp, ferryman.ac) == ("Ferryman", 27, 15)


def test_inline_blocks_that_name_no_type():
    figures = "Init +0; Spd 30 ft.; AC 12; Atks +2 melee (1d6, club); SV Fort +2, Ref +0, Will +0"
    first, second = read_blocks(
        f"Odo: CR 1; SZ S; HD 1d8; hp 5; {figures}.\n\nUna: CR 2; SZ L; HD 3d8; hp 14; {figures}."
    )
    assert [(each.name, each.size, each.hp) for each in (first, second)] == [
        ("Odo", -1, 5),
        ("Una", 1, 14),
    ]
    assert [(each.name, each.bonus) for each in first.attacks] == [("club", 2)]


def test_words_that_introduce_a_block_are_not_its_name():
    creature = one("Try this one instead:\n\nOdo; human; CR 1; Medium humanoid; hp 5; AC 12")
    assert creature.name == "Odo"


def test_ability_scores_above_the_other_figures():
    creature = one("Odo\nSTR: 16\nDEX: 12\nCON: 14\nINT: 9\nWIS: 10\nCHA: 8\n\nHP: 9\nAC: 13\n")
    assert (creature.name, list(creature.abilities.values())) == ("Odo", SCORES)


def test_tables_with_the_labels_on_top():
    creature = one(
        "## Odo\n\n| AC | HP | Init |\n|---|---|---|\n| 13 | 9 | +2 |\n\n"
        "| Fort | Ref | Will |\n|---|---|---|\n| +3 | +1 | -1 |\n"
    )
    assert (creature.name, creature.ac, creature.hp, creature.initiative) == ("Odo", 13, 9, 2)
    assert creature.saves == {"fort": 3, "ref": 1, "will": -1}
    rows = read_blocks("| Name | AC | HP |\n|---|---|---|\n| Odo | 13 | 9 |\n| Una | 16 | 21 |\n")
    assert [(each.name, each.ac, each.hp) for each in rows] == [("Odo", 13, 9), ("Una", 16, 21)]


NOTE = """---
tags: [monster]
---
```statblock
layout: Basic Pathfinder 1e Layout
Monster_CR: 3
name: "Weir Wight"
size: Large
type: undead
subtype: (aquatic)
INI: +1
perception: +7
AC: 15, touch 10, flat-footed 14 (dex +1, natural +5, size -1)
HP: 26
HP_extra: fast healing 1
HD: 4d8+8
saves: Fort +3, Ref +2, Will +4
saves_other: +2 vs. channeling
weak: vulnerability to fire
speed: 20 ft., swim 30 ft.
melee: slam +6 (1d8+6 plus grab)
space: 10 ft.
reach: 10 ft.
tactics:
  - name: Base Statistics
    desc: On dry land it has AC 12 and hp 20.
pf1e_stats: [18, 12, None, 6, 10, 14]
BAB: 3
CMB: 8 (+12 grapple)
CMD: 19
special_abilities:
  - name: Silt (Su)
    desc: The water around it turns brown.
```
"""


def test_a_note_for_the_fantasy_statblocks_plugin():
    creature = one(NOTE)
    assert (creature.name, creature.challenge, creature.size) == ("Weir Wight", "3", 1)
    assert (creature.hp, creature.ac, creature.initiative, creature.bab) == (26, 15, 1, 3)
    assert (creature.cmb, creature.cmb_for, creature.cmd) == (8, {"grapple": 12}, 19)
    assert creature.abilities == {"str": 18, "dex": 12, "int": 6, "wis": 10, "cha": 14}
    assert (creature.fast_healing, creature.vulnerabilities) == (1, {"fire"})
    assert (creature.grab.limbs, creature.subtypes) == (("slam",), {"aquatic"})
    assert (reminders(creature), creature.warnings) == (["+2 vs. channeling", "silt"], ())
