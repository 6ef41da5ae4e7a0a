"""Bestiaries and parties in spreadsheets and XML, and the files of programs that are not read."""

import csv
import io
import json

import pytest
from blocks.samples import essence, one
from blocks.test_sources import outcomes, zipped

from tussle.readers.sources import read_bytes

CELLS = {
    "Name": "Silt Gulper",
    "CR": "1/3",
    "Alignment": "NE",
    "Size": "Large",
    "Type": "magical beast",
    "SubType": "(aquatic)",
    "Init": "1",
    "Senses": "darkvision 60 ft.; Perception +7",
    "AC": "16, touch 10, flat-footed 15",
    "AC_Mods": "(+1 Dex, +6 natural, -1 size)",
    "HP": "51",
    "HD": "(6d10+18)",
    "HP_Mods": "fast healing 2",
    "Saves": "Fort +8, Ref +6, Will -1",
    "DR": "5/silver",
    "Immune": "cold, poison",
    "SR": "15",
    "Speed": "20 ft., swim 80 ft.",
    "Melee": "bite +9 (1d8+6 plus grab), 2 claws +9 (1d4+4)",
    "Space": "10 ft.",
    "Reach": "5 ft.",
    "SpecialAttacks": "constrict (1d8+6)",
    "SpellLikeAbilities": "Spell-Like Abilities (CL 6th)  3/day-sleep (DC 12)",
    "AbilitiyScores": "Str 19, Dex 12, Con 16, Int -, Wis 12, Cha 7",
    "BaseAtk": "6",
    "CMB": "+11 (+15 grapple)",
    "CMD": "22",
    "Feats": "Cleave, Power Attack",
    "Skills": "Perception +7, Stealth +2",
    "SpecialAbilities": "Odd Hum (Su) It hums. Grab (Ex) It can grab a foe of any size.",
    "FullText": "<b>AC</b> 99",
}
BLOCK = """\
Silt Gulper CR 1/3
NE Large magical beast (aquatic)
Init +1; Senses darkvision 60 ft.; Perception +7
AC 16, touch 10, flat-footed 15 (+1 Dex, +6 natural, -1 size)
hp 51 (6d10+18); fast healing 2
Fort +8, Ref +6, Will -1
DR 5/silver; Immune cold, poison; SR 15
Speed 20 ft., swim 80 ft.
Melee bite +9 (1d8+6 plus grab), 2 claws +9 (1d4+4)
Space 10 ft.; Reach 5 ft.
Special Attacks constrict (1d8+6)
Spell-Like Abilities (CL 6th) 3/day-sleep (DC 12)
Str 19, Dex 12, Con 16, Int -, Wis 12, Cha 7
Base Atk +6; CMB +11 (+15 grapple); CMD 22
Feats Cleave, Power Attack
Skills Perception +7, Stealth +2
Odd Hum (Su) It hums.
Grab (Ex) It can grab a foe of any size.
"""
SPREAD_OUT = {key: CELLS[key] for key in CELLS if key not in ("Saves", "AbilitiyScores", "SubType")}
SPREAD_OUT |= {"CR": "0.33", "Type": "magicalBeast", "subtype1": "aquatic", "subtype2": "NULL"}
SPREAD_OUT |= {"AC": "16", "AC_Touch": "10", "AC_Flat-footed": "15", "HD": "6d10+18"}
SPREAD_OUT |= {"Fort": "8", "Ref": "6", "Will": "-1", "Space": "10", "Ranged": "NULL"}
SPREAD_OUT |= {"Str": "19", "Dex": "12", "Con": "16", "Int": "NULL", "Wis": "12", "Cha": "7"}
SPREAD_OUT |= {"Feats": "Cleave; Power Attack"}


def as_csv(cells, mark=","):
    text = io.StringIO()
    csv.writer(text, delimiter=mark).writerows([cells, cells.values()])
    return text.getvalue().encode()


def as_xml(cells):
    fields = "".join(f"<{key}><![CDATA[{value}]]></{key}>" for key, value in cells.items())
    return f"<ArrayOfMonster><Monster>{fields}</Monster></ArrayOfMonster>".encode()


def as_ods(**sheets):
    def cell(value):
        kind = "string" if isinstance(value, str) else f'float" office:value="{value}'
        text = str(value).replace("<", "&lt;")
        inner = f"<text:p>{text}</text:p>"
        return f'<table:table-cell office:value-type="{kind}">{inner}</table:table-cell>'

    tables = "".join(
        f'<table:table table:name="{name}">'
        + "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows)
        + "</table:table>"
        for name, rows in sheets.items()
    )
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest/>",
            "content.xml": f"<office:spreadsheet>{tables}</office:spreadsheet>",
        }
    )


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.csv", as_csv(CELLS)),
        ("a.csv", as_csv(CELLS | {"CR": "3-Jan"}, ";")),
        ("-", as_csv(SPREAD_OUT, "\t")),
        ("a.csv", as_csv(SPREAD_OUT | {"Will": "(1)", "CR": "3.33E-01", "HP": "5.10E+01"})),
        ("a.xml", as_xml(CELLS)),
        ("a.zip", zipped({"data/Bestiary.xml": as_xml(CELLS)})),
        ("a.ods", as_ods(Monsters=[CELLS, CELLS.values()])),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_row_is_the_creature_of_its_stat_block(name, data):
    (creature,) = read_bytes(data, name)
    assert essence(creature) == essence(one(BLOCK))
    assert (creature.challenge, creature.reminders) == ("1/3", one(BLOCK).reminders)


def test_a_bad_row_is_named_and_the_rest_are_read():
    data = b"Name,HP,HD,AC\nNewt,4,1d8,\nToad,9,2d8,12\n"
    error, toad = read_bytes(data, "a.csv")
    assert (error.code, error.line, error.place, toad.rules) == (
        "block-lacks-figure",
        2,
        "Newt",
        "pf1",
    )


def test_a_column_that_is_not_used_is_named():
    (creature,) = read_bytes(as_csv(CELLS | {"Weapon": "club"}), "a.csv")
    assert [each.args for each in creature.warnings] == [{"columns": ["Weapon"]}]


PARTY = [["Character Name", "Max HP", "Armor Class"], ["Mira", 38.0, 19]]


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("-", b"Character Name, Max HP, Armor Class\nMira, 38, 19"),
        ("-", as_ods(Loot=[["rope", 1]], Party=PARTY)),
        ("a.zip", zipped({"party.ods": as_ods(Party=PARTY)})),
    ],
    ids=["paste", "workbook", "zip"],
)
def test_a_party(name, data):
    assert [(c.name, c.hp, c.ac) for c in read_bytes(data, name)] == [("Mira", 38, 19)]


ACTOR = json.dumps({"name": "Orc", "type": "npc", "system": {"attributes": {}}, "items": []})


@pytest.mark.parametrize(
    ("text", "code"),
    [
        (ACTOR, "foundry-actor"),
        (f"{ACTOR}\n{ACTOR}", "foundry-actor"),
        ("PCGVERSION:2.0\nCHARACTERNAME:Orvo", "pcgen-character"),
        ("TEMP\nSCORE\nWOUNDS/CURRENT HP\nHP 34\nAC 18 : 11 : 17", "full-character-sheet"),
        ('<?xml version="1.0"?><document signature="Hero Lab">', "hero-lab-xml"),
        ("<ArrayOfMonster><Monster><Name>", "bad-xml"),
        ("```statblock\nname: a\npf1e_stats: [1\n```", "bad-yaml"),
    ],
)
def test_what_is_not_read_is_refused_by_name(text, code):
    assert outcomes(read_bytes(text.encode(), "-")) == [code]


def test_scraps_in_an_archive_are_passed_over_in_one_line():
    scrap = "Wall of Reeds\nAC 5\nSpeed 0 ft.\n"
    archive = zipped({"a.txt": scrap, "b.txt": scrap, "c.txt": BLOCK})
    creature, line = read_bytes(archive, "a.zip")
    assert (creature.hp, line.message.args) == (51, {"count": 2, "files": ["a.txt", "b.txt"]})


def test_a_note_whose_values_lack_their_quotes():
    newt = one(
        "---\nname: Newt\nstatblock: inline\n---\n```statblock\n"
        'source: "Fen Notes: Two"\nMonster_CR: 1/2\nname: Newt #2\nalignment: CE\nsize: Tiny\n'
        "type: animal\nINI: +2\nAC: 14, touch 14, flat-footed 12\nHP: 4\nHD: 1d8\n"
        "melee: [[bite]] +4 (1d3)\npf1e_stats: [3, 15, 10, None, 12, 2]\nskills: \nCMD: 6\n"
        "special_abilities:\n  - name: Odd Hum (Su)\n    desc: It hums: low.\n\nThen it stops.\n"
        "sources:\n  - name: Fen Notes No. 2: Newts\n    desc: 84\n```\n"
    )
    assert (newt.name, newt.challenge, newt.alignment, newt.cmd) == ("Newt #2", "1/2", "CE", 6)
    assert [each.text for each in newt.reminders] == ["It hums: low. Then it stops."]
