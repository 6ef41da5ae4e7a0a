"""Layouts from character sheets, generators and tables copied badly."""

import re

import pytest
from blocks.samples import CLASSIC, LATE, PATHFINDER, codes, essence, one

from tussle.readers.blocks import read_blocks


def swings(creature):
    return [(each.name, each.bonus, str(each.damage)) for each in creature.attacks]


def test_an_online_character_sheets_summary():
    creature = one(
        "Brannoc\nMale CG Human Fighter, Level 3, Init 2, HP 21/28, Speed 30\n"
        "AC 17, Touch 12, Flat-footed 15, Fort 5, Ref 3, Will 1, Base Attack Bonus 3\n"
        "Longsword +6 (1d8+3, 19-20/x2)\nLongbow +5 (1d8, x3)\n"
        "Abilities Str 16, Dex 14, Con 14, Int 10, Wis 10, Cha 8\nCondition None\n"
    )
    assert (creature.name, creature.hp, creature.initiative, creature.bab) == ("Brannoc", 28, 2, 3)
    assert (creature.touch, creature.flat_footed, creature.saves["will"]) == (12, 15, 1)
    assert swings(creature) == [("longsword", 6, "1d8+3"), ("longbow", 5, "1d8")]


def test_a_form_with_one_figure_to_a_line():
    creature = one(
        "Name: Ilsa\nSize: Small\nType: Humanoid\nHit Points: 14\nArmor Class: 16\nTouch AC: 13\n"
        "Flat-Footed AC: 14\nInitiative: +2\nSpeed: 20 ft.\nBase Attack Bonus: +1\nGrapple: -3\n"
        "Fortitude: +1\nReflex: +5\nWill: -1\nStrength: 10\nDexterity: 15\nConstitution: 12\n"
        "Intelligence: 13\nWisdom: 8\nCharisma: 11\nMelee: rapier +2 (1d4/18-20)\nRanged: none\n"
    )
    assert (creature.name, creature.size, creature.touch, creature.flat_footed) == (
        "Ilsa",
        -1,
        13,
        14,
    )
    assert (creature.saves, creature.grapple) == ({"fort": 1, "ref": 5, "will": -1}, -3)
    assert list(creature.abilities.values()) == [10, 15, 12, 13, 8, 11]
    assert (creature.warnings, creature.reminders) == ((), ())


def test_an_old_hero_lab_export():
    creature = one(
        "OSRIC CR 1\nMale Dwarf Monk 2\nNN Medium Humanoid (Dwarf)\n"
        "Init +1; Senses Darkvision (60 feet); Listen +2, Spot +2\n--------------------\nDEFENSE\n"
        "--------------------\nAC 13, touch 13, flat-footed 12. . (+1 Dex, +2 Wis)\nhp 16 (2d8+4)\n"
        "Fort +5, Ref +4, Will +5\nDefensive Abilities Evasion\nOFFENSE\nSpd 20 ft.\n"
        "Melee Unarmed Strike +3 (1d6+2/20/x2) or\n. . Kama +3 (1d6+2/20/x2)\nSTATISTICS\n"
        "Str 14, Dex 12, Con 14, Int 10, Wis 14, Cha 6\nBase Atk +1; Grapple +7\n"
        "Feats Improved Grapple, Improved Unarmed Strike\nOther Gear Kama, Rope, silk (50 ft.)\n"
    )
    assert (creature.name, creature.rules, creature.grapple) == ("Osric", "3.5", 7)
    assert creature.traits == {"monk", "evasion", "stability"}
    assert swings(creature) == [("unarmed strike", 3, "1d6+2"), ("kama", 3, "1d6+2")]
    assert creature.warnings == ()


def test_a_generator_that_repeats_its_labels():
    lines = "Melee longsword +9 (1d8+5)\nMelee dagger +8 (1d4+5)\nRanged sling +6 (1d4)"
    creature = one(re.sub("Melee .*\nRanged .*", lines, PATHFINDER))
    assert [[swing.name for swing in each] for each in creature.routines] == [
        ["longsword"],
        ["dagger"],
        ["sling"],
    ]


@pytest.mark.parametrize(
    "opening",
    [
        "Home > Beasts\nCliff Stalker\n\nA grey shape waits.\n\nCliff Stalker\tCR 5\n",
        "Cliff Stalker CR 5\nSource A Book of Beasts pg. 12\n",
        "Cliff Stalker (CR 5)\n",
        "Cliff Stalker — CR 5\n",
        "Cliff Stalker\n\nCR 5\n\n",
        "CLIFF STALKER (2) CR 5\nFemale advanced stalker (A Book of Beasts 12)\n",
        "Cliff Stalker CR 5/MR 2\n",
    ],
)
def test_the_ways_a_block_is_headed(opening):
    assert essence(one(opening + PATHFINDER.partition("\n")[2])) == essence(one(PATHFINDER))


def test_a_table_copied_by_columns():
    lines = CLASSIC.splitlines()
    labels, values = zip(*(line.split(": ") for line in lines[2:18]), strict=True)
    stacked = [*lines[:2], *(f"{label}:" for label in labels), *values, *lines[18:]]
    assert essence(one("\n".join(stacked))) == essence(one(CLASSIC))


SIDE_BY_SIDE = """\
               Young Gulper    Old Gulper
               Small Animal    Huge Animal
Hit Dice:      1d8 (4 hp)      8d8+24 (60 hp)
Armor Class:   12              14
"""


def test_columns_lined_up_with_spaces():
    read = [(each.name, each.size, each.hp, each.ac) for each in read_blocks(SIDE_BY_SIDE)]
    assert read == [("Young Gulper", -1, 4, 12), ("Old Gulper", 2, 60, 14)]


def test_columns_that_ran_together_are_refused():
    (error,) = read_blocks(re.sub(" +", " ", SIDE_BY_SIDE))
    assert error.code == "columns-run-together"


def test_notes_beside_the_figures_are_kept():
    text = LATE.replace("swim 30 ft.", "swim 30 ft.; earth glide, dune skating").replace(
        "Will +6", "Will +6; evasion"
    )
    creature = one(text.replace("flat-footed 15", "flat-footed 15; uncanny dodge"))
    assert creature.traits == {"evasion", "uncanny dodge", "earth glide"}
    assert "dune skating" in [reminder.name for reminder in creature.reminders]


def test_an_unknown_line_among_the_figures_is_kept():
    creature = one(CLASSIC.replace("Saves:", "Taint: spreads by touch\nSaves:"))
    assert ("taint", "spreads by touch") in [(each.name, each.text) for each in creature.reminders]


def test_terminal_colours_are_not_text():
    coloured = CLASSIC.replace("poison", "\x1b[32mpoison\x1b[0m")
    assert essence(one(coloured)) == essence(one(CLASSIC))


def test_a_block_cut_short_says_what_it_lacks():
    creature = one(CLASSIC.partition("Base Attack")[0])
    assert {"abilities-assumed", "saves-assumed", "no-attack-line"} <= set(codes(creature))


def test_an_attack_that_lost_its_damage_is_pointed_out():
    assert codes(one(LATE.replace(" (1d6+5)", ""))) == ["damage-not-printed"]


def test_the_attack_line_may_leave_its_damage_to_the_full_attack():
    assert essence(
        one(CLASSIC.replace("Tentacle +8 melee (1d6+5)", "Tentacle +8 melee"))
    ) == essence(one(CLASSIC))


def test_a_missiles_range_is_taken_from_its_prose():
    creature = one(PATHFINDER + "Spit (Ex) Its spit has a range of 45 feet.\n")
    assert creature.attacks[2].range == creature.routines[1][0].range == 45


def test_an_energy_with_an_amount_is_a_resistance_wherever_it_stands():
    creature = one(CLASSIC.replace("resistance to cold", "cold"))
    assert (creature.immunities, creature.resistances) == ({"acid"}, {"cold": 10, "fire": 5})
