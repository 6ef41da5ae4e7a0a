import re

import pytest

from tussle.readers import derive
from tussle.readers.bundled import FOLDER, bundled_creatures, find_bundled, name_key
from tussle.readers.creature_file import read_creature_file, write_creature_file
from tussle.readers.editions import EDITIONS
from tussle.text.creature_sheet import sheet_text
from tussle.text.language import use_language

EVERYONE = [creature for rules in EDITIONS for creature in bundled_creatures(rules)]
CHARACTERS = [creature for creature in EVERYONE if "human" in creature.subtypes]
MONSTERS = [each for each in EVERYONE if each not in CHARACTERS and each.rules != "4e"]
PRINTED_AS = {
    "3.5": {
        "Skeleton": "Human Warrior Skeleton",
        "Zombie": "Human Commoner Zombie",
        "Hell Hound": "Hellhound",
    },
    "pf1": {
        "Skeleton": "Human Skeleton",
        "Zombie": "Human Zombie",
        "Brown Bear": "Grizzly Bear",
    },
}
FAMILIES = r"1st-Level Warrior|Familiar,|Chromatic,|Cat,|Dinosaur,"
FIGURES = [
    *("hp", "ac", "touch", "flat_footed", "size", "hit_dice", "challenge", "initiative", "speed"),
    *("space", "reach", "abilities", "saves", "bab", "grapple", "cmb", "cmd", "cmb_for"),
    *("cmd_against", "constrict", "rend", "swallow", "breath", "reductions", "regeneration"),
]


def test_each_file_passes_the_schema_and_is_found_by_both_names():
    paths = sorted(FOLDER.glob("*/*.toml"))
    assert len(paths) == len(EVERYONE)
    for path in paths:
        (creature,) = read_creature_file(path.read_text(encoding="utf-8"), path.name)
        assert not creature.warnings, path
        assert find_bundled(creature.name.upper(), creature.rules) == creature, path
        assert find_bundled(creature.translations["ru"].lower(), creature.rules) == creature, path


def test_there_are_about_sixty_of_each_full_edition():
    assert all(len(bundled_creatures(rules)) >= 60 for rules in ("3.5", "pf1"))


def test_russian_sheets_hold_no_english():
    with use_language("ru"):
        sheets = " ".join(sheet_text(creature) for creature in EVERYONE)
    assert set(re.findall("[A-Za-z]{2,}", sheets)) == {"Pathfinder"}


@pytest.mark.parametrize("character", CHARACTERS, ids=lambda each: f"{each.rules} {each.name}")
def test_sample_characters_follow_the_formulas(character):
    assert character.ac == 10 + sum(part.amount for part in character.ac_parts)
    figures = ["grapple"] if character.rules == "3.5" else ["cmd"]
    worked_out = derive.derive(character, ["touch", "flat_footed", "initiative", *figures])
    assert worked_out == character


def outline(creature):
    def blows(swings):
        return [(s.bonus, s.damage, s.extra, s.threat, s.multiplier, s.reach) for s in swings]

    return {figure: getattr(creature, figure) for figure in FIGURES} | {
        "routines": [blows(routine) for routine in creature.routines],
        "rakes": blows(creature.rakes),
        "features": creature.features,
        "grab": creature.grab and (set(creature.grab.limbs), creature.grab.max_size),
    }


def test_monsters_have_their_printed_figures(corpus):
    printed = {(each.rules, name_key(re.sub(FAMILIES, "", each.name))): each for each in corpus}
    differences = []
    for monster in MONSTERS:
        if (monster.rules, monster.name) == ("3.5", "Lich"):  # the SRD has only its template
            continue
        name = PRINTED_AS[monster.rules].get(monster.name, monster.name)
        ours, theirs = outline(monster), outline(printed[monster.rules, name_key(name)])
        differences += [(name, k, ours[k], theirs[k]) for k in ours if ours[k] != theirs[k]]
    assert differences == []


def test_imported_creatures_read_back_exactly_from_their_export(corpus):
    for creature in corpus:
        assert read_creature_file(write_creature_file(creature)) == [creature]


def test_a_sword_beside_a_shield_is_never_taken_for_two_handed():
    # Str 18 and +2 of its own make the +6 that two hands would give.
    assert find_bundled("fighter", "pf1").attacks[0].strength == 2
