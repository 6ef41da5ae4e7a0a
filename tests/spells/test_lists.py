"""Spell lists, in stat blocks and in creature files."""

import pytest
from staging import Stage, entry

from tussle.readers.blocks import read_blocks
from tussle.readers.creature_file import creature_from_dict, creature_to_dict
from tussle.readers.effects import effect_from_dict
from tussle.text.creature_summary import summarize
from tussle.text.phrasebook import term
from tussle.text.verdict import verdict_on

PATHFINDER = """Marsh Witch CR 5
NE Medium fey
Init +1; Senses Perception +4
DEFENSE
AC 14, touch 11, flat-footed 13
hp 40 (7d6+14)
Fort +4, Ref +5, Will +6
OFFENSE
Speed 30 ft.
Melee claw +4 (1d4+1)
{magic}
STATISTICS
Str 12, Dex 12, Con 14, Int 10, Wis 12, Cha 18
Base Atk +3; CMB +4; CMD 15
"""
SRD = """Marsh Witch
Medium Fey
Hit Dice: 7d6+14 (38 hp)
Initiative: +1
Speed: 30 ft.
Armor Class: 14 (+1 Dex, +3 natural), touch 11, flat-footed 13
Base Attack/Grapple: +3/+4
Attack: Claw +4 melee (1d4+1)
Special Attacks: Spell-like abilities
Saves: Fort +4, Ref +5, Will +6
Abilities: Str 12, Dex 12, Con 14, Int 10, Wis 12, Cha 18
Challenge Rating: 5

{magic}
"""


def summary(layout, magic):
    [creature] = read_blocks(layout.format(magic=magic))
    assert creature_from_dict(creature_to_dict(creature)).spells == creature.spells
    return summarize(creature)


def figures(found, *keys):
    return {spell["name"]: tuple(spell[key] for key in keys) for spell in found["spells"]}


def test_spell_like_abilities_have_their_uses_dcs_and_caster_level():
    found = summary(
        PATHFINDER,
        "Spell-Like Abilities (CL 9th; concentration +13)\nConstant—blur\n"
        "At will—detect magic, cause fear (DC 16)\n3/day—quickened slow (DC 17)",
    )
    assert figures(found, "level", "dc", "uses", "frequency", "caster_level") == {
        "blur": (2, None, None, "constant", 9),
        "detect magic": (0, None, None, "at will", 9),
        "cause fear": (1, 16, None, "at will", 9),
        "quickened slow": (3, 17, 3, None, 9),
    }
    assert found["not_automated"] == []


def test_spells_known_share_slots_and_one_unplayed_is_owned_up_to():
    found = summary(
        PATHFINDER,
        "Sorcerer Spells Known (CL 5th)\n2nd (5/day)—glitterdust (DC 16), bog step (DC 16)\n"
        "1st (7/day)—shield\n0 (at will)—daze (DC 14)\nBloodline fey",
    )
    assert figures(found, "level", "dc", "uses", "slots", "automated") == {
        "glitterdust": (2, 16, 5, "level 2", True),
        "bog step": (2, 16, 5, "level 2", False),
        "shield": (1, None, 7, "level 1", True),
        "daze": (0, 14, None, None, True),
    }
    assert found["not_automated"] == ["spells"]


def test_prepared_spells_count_their_copies_and_lose_their_domain_marks():
    found = summary(
        PATHFINDER,
        "Cleric Spells Prepared (CL 3rd)\n2nd—hold person (2, DC 15), sound burstD (DC 15)\n"
        "1st—bless (3)\nD domain spell; Domains Air, Water",
    )
    assert figures(found, "level", "dc", "uses") == {
        "hold person": (2, 15, 2),
        "sound burst": (2, 15, 1),
        "bless": (1, None, 3),
    }


def test_the_prose_of_3_5_is_read():
    found = summary(
        SRD,
        "Spell-Like Abilities: At will—fog cloud, sleep (DC 15); 2/day—lightning bolt (DC 17), "
        "major image (DC 17). Caster level 8th. The save DCs are Charisma-based.",
    )
    assert figures(found, "dc", "uses", "caster_level") == {
        "fog cloud": (None, None, 8),
        "sleep": (15, None, 8),
        "lightning bolt": (17, 2, 8),
        "major image": (17, 2, 8),
    }
    assert found["not_automated"] == ["spell-like abilities"]


@pytest.mark.parametrize(
    ("spell", "dc"),
    [
        ("hold person", 10 + 3 + 4),
        ({"name": "hold person", "level": 2}, 10 + 2 + 4),
        ({"name": "hold person", "spell-like": True}, 10 + 3 + 1),
        ({"name": "hold person", "dc": 12}, 12),
    ],
)
def test_a_spell_typed_by_name_takes_its_dc_from_its_caster(spell, dc):
    data = {"name": "Ann", "hp": 9, "ac": 10, "wis": 18, "cha": 12, "spells": [spell]}
    assert summarize(creature_from_dict(data))["spells"][0]["dc"] == dc


def test_a_users_own_effect_is_not_mixed_with_the_spell_of_its_name():
    assert effect_from_dict({"name": "slow", "modifiers": "-1 attack"}).save is None


def test_each_column_of_a_table_gets_its_own_list(shared):
    page = (shared / "corpus/srd35/monsters-b-c.html").read_text(encoding="utf-8")
    lists = {each.name: {spell.name for spell in each.spells} for each in read_blocks(page)}
    assert "blink" in lists["Barghest"] and "invisibility sphere" not in lists["Barghest"]
    assert {"blink", "invisibility sphere"} <= lists["Greater Barghest"]


def test_an_unplayed_spell_is_named_in_the_verdict_and_reminded_of_only_as_it_is_cast():
    magic = "Spells Prepared (CL 5th)\n3rd—fireball, haste\n1st—bog curse"
    [witch] = read_blocks(PATHFINDER.format(magic=magic), "")
    verdict = verdict_on([("Witch", "Witch", witch)])
    assert verdict.details == ["Left out: Witch — bog curse."]
    stage = Stage(entry("Witch", "a", like=witch), entry("Foe", "b", rules="pf1"))
    stage.end_turn(2)
    assert stage.noted("reminder") == []
    stage.act("cast", "Witch", name="bog curse", dice=[1])  # it provokes
    assert [each.data["abilities"] for each in stage.noted("reminder")] == [["bog curse"]]


def test_a_spells_numeral_is_in_capitals():
    assert term("summon monster iii") == "summon monster III"


def test_a_list_that_could_not_be_read_stays_a_reminder():
    found = summary(SRD, "Spell-Like Abilities: Once a day it can charm a beast.")
    assert found["not_automated"] == ["spell-like abilities"]
