"""Layouts whose lines or cells are easily given to the wrong figure or the wrong creature."""

import json
from itertools import zip_longest

import pytest
from blocks.samples import codes, essence, one

from tussle.readers.blocks import read_blocks

FIGURES = """\
N Medium humanoid (human)
Init +1; Senses Perception +4
AC 17, touch 11, flat-footed 16
hp 34 (4d10+8)
Fort +6, Ref +2, Will +1
Speed 30 ft.
Melee longsword +7 (1d8+3)
Str 16, Dex 12, Con 14, Int 10, Wis 10, Cha 8
Base Atk +4; CMB +7; CMD 18
"""
GUARD = f"Gate Guard CR 3\n{FIGURES}"
ROWS = [
    ("", "Reed Cat", "Reed Lion"),
    ("", "Medium Animal", "Large Animal"),
    ("Hit Dice:", "3d8+6 (19 hp)", "5d8+10 (32 hp)"),
    ("Initiative:", "+4", "+3"),
    ("Armor<br>Class:", "15, touch 14,<br>flat-footed 11", "16, touch 12, flat-footed 13"),
    ("Base Attack/<br>Grapple:", "+2/+5", "+3/+12"),
    ("Attack:", "Bite +6 melee<br>(1d6+3)", "Claw +7 melee (1d4+5)"),
    ("Saves:", "Fort +5, Ref +7, Will +2", "Fort +6, Ref +7, Will +3"),
    ("Abilities:", *(f"Str {n}, Dex 19, Con 15, Int 2, Wis 12, Cha 6" for n in (16, 21))),
]


@pytest.mark.parametrize(
    "text",
    [
        "<table>" + "".join("<tr><td>" + "</td><td>".join(row) + "</td></tr>" for row in ROWS),
        "<table>" + "".join("<tr><td><p>" + "</p><td><p>".join(row) for row in ROWS),
        "\n".join(f"| {' | '.join(row)} |" for row in ROWS),
        "\n".join("\t".join(row).replace("<br>", "\n") for row in ROWS),
    ],
    ids=["html", "paragraphs", "markdown", "copied"],
)
def test_a_line_break_in_a_cell_shifts_nothing(text):
    assert [
        (c.name, c.flat_footed, c.bab, c.grapple, c.abilities["str"], c.saves["will"])
        for c in read_blocks(text)
    ] == [("Reed Cat", 11, 2, 5, 16, 2), ("Reed Lion", 13, 3, 12, 21, 3)]


@pytest.mark.parametrize(
    "end", ["---", "\n---", "...", "...\n---", "x: 'a\n\n  b'\n...\ny: 1\n---"]
)
def test_front_matter_gives_only_its_rating(end):
    text = (
        f"---\ntitle: Other\nCR: 1/2\n\nAC:\n  AC: 1\nHP:\n  HP: 2\n{end}\n# Gate Guard\n{FIGURES}"
    )
    guard = one(text)
    assert (guard.name, guard.challenge, guard.hp) == ("Gate Guard", "1/2", 34)


@pytest.mark.parametrize(
    ("above", "name"),
    [
        ("Gate Guard\nLawful Neutral", "Gate Guard"),
        ("Gate Guard\nAny alignment", "Gate Guard"),
        ("# Gate Guard\nXP 800\nHuman veteran of the wall", "Gate Guard"),
        ("Gate Guard\nXP 800\nAdvanced human", "Gate Guard"),
        ("# Gate Guard\nHe leans on a spear and looks at\n\nnothing at all.", "Gate Guard"),
        ("# Gate Guard [edit]", "Gate Guard"),
        ("Gate Guard (click to expand)", "Gate Guard"),
        ("Gate Guard - d20PFSRD", "Gate Guard"),
        ("Captain of the\nRiver Gate CR 3", "Captain of the River Gate"),
        ("Captain\nof the River Gate", "Captain of the River Gate"),
        ("ADVANCED FIENDISH\nGATE GUARD CR 3", "Advanced Fiendish Gate Guard"),
        ('<div class="name">Gate Guard</div>\n<div class="cr">CR 3</div>', "Gate Guard"),
        ("Gate Guard\nHome > Bestiary > Humans", "Gate Guard"),
        ("Soldiers\nGate Guard CR 3", "Gate Guard"),
    ],
)
def test_names(above, name):
    assert one(f"From my notes.\n\n{above}\n{FIGURES}").name == name


@pytest.mark.parametrize(
    ("printed", "speeds"),
    [
        ("30 ft. (20 ft. in armor)", (20, {})),
        ("30 ft., 20 ft. with heavy armour", (20, {})),
        ("50 ft., fly 90 ft. (good); 35 ft., fly 60 ft. (good) in armor", (35, {"fly": 60})),
        ("20 ft. (30 ft. without armor)", (20, {})),
        ("20 ft. in scale mail (4 squares); base speed 30 ft.", (20, {})),
    ],
)
def test_the_speed_is_that_in_armour(printed, speeds):
    guard = one(GUARD.replace("30 ft.", printed))
    assert (guard.speed, guard.other_speeds) == speeds


@pytest.mark.parametrize(
    ("reach", "own", "printed"),
    [
        ("5 ft. (10 ft. with glaive)", 5, 0),
        ("10 ft. with glaive", 5, 0),
        ("10 ft.", 5, 0),
        ("5 ft. (15 ft. with glaive)", 5, 15),
    ],
)
def test_a_reach_weapon_reaches_as_printed(reach, own, printed):
    guard = one(GUARD.replace("longsword", "glaive") + f"Space 5 ft.; Reach {reach}")
    assert (guard.reach, guard.attacks[0].reach) == (own, printed)


def test_hit_points_in_two_parts_are_added():
    guard = one(GUARD.replace("hp 34", "hp 20+7"))
    assert (guard.hp, codes(guard)) == (27, ["hit-points-added"])


def test_a_sword_under_ranged_is_a_melee_weapon_and_a_dagger_is_thrown():
    guard = one(GUARD.replace("Melee", "Ranged dagger +5 (1d4+3) or"))
    assert ([a.range for a in guard.attacks], codes(guard)) == ([10, 0], ["ranged-is-melee"])


def test_ac_parts_after_a_semicolon():
    guard = one(GUARD.replace("footed 16", "footed 16; +6 armor, +1 Dex; +4 dodge vs. giants"))
    assert [(part.type, part.amount) for part in guard.ac_parts] == [("armor", 6), ("dex", 1)]


def side_by_side(form):
    other = GUARD.replace("Gate", "Wall").replace("34", "30")
    pairs = zip_longest(GUARD.splitlines(), other.splitlines(), fillvalue="")
    return "\n".join(form.format(*pair) for pair in pairs), [GUARD, other]


@pytest.mark.parametrize("form", ["{:52}{}", "{}\t{}"])
def test_two_columns_of_a_page(form):
    page, blocks = side_by_side(form)
    assert list(map(essence, read_blocks(page))) == [essence(one(each)) for each in blocks]


def test_two_columns_with_no_gutter_are_refused():
    page, _blocks = side_by_side("{} {}")
    assert [error.code for error in read_blocks(page)] == ["columns-run-together"]


@pytest.mark.parametrize(
    "following",
    [
        "Power Attack -2/+4 You can trade accuracy for damage.",
        "Darkvision (60 feet) You see in the dark.",
        "\nHero Lab® and the Hero Lab logo are trademarks.\nUsed under license.",
    ],
)
def test_a_hero_lab_ability_ends_with_its_line(following):
    rule, text = "-" * 20, "Foes that hear it lose heart."
    guard = one(f"{GUARD}{rule}\nSpecial Abilities\n{rule}\nOdd Hum (Su) {text}\n{following}")
    assert [each.text for each in guard.reminders] == [text]


@pytest.mark.parametrize("nested", [True, False])
def test_a_prd_ability_keeps_its_further_paragraphs_and_its_affliction(nested):
    more = [
        {"type": "section", "body": "<p>It hums at dusk.</p>"},
        {"type": "affliction", "name": "Hum Fever", "subtype": "curse", "save": "Will DC 12"},
    ]
    hum = {"type": "ability", "name": "Odd Hum", "body": "It hums."}
    parts = [hum | {"sections": more}] if nested else [hum, *more]
    entry = {"type": "creature", "name": "Gnat", "ac": "12", "hp": "3 (1d6)"}
    gnat = one(json.dumps(entry | {"sections": [{"name": "Special Abilities", "sections": parts}]}))
    (text,) = [each.text for each in gnat.reminders if each.name == "odd hum"]
    assert "at dusk" in text
    assert "DC 12" in text


def test_pcgen_with_a_magic_weapon_and_wrapped_lines():
    ila = one(
        "Ila, Female Elf Ranger6 CR 6; Size: M Type HUMANOID; HD (6d8)+6; hp 36; Init +3 (+3 Dex,\n"
        "+0 Misc); Spd Walk 30'; AC 17 (flatfooted 14, touch 13), *Sword, Short +1 +9/+4 0'/P\n"
        "(1d6+3 19-20/x2 Primary S ) or Longbow +9/+4 100'/P (1d8 20/x3 Carried M ) or ; SA: ;\n"
        "Vision: Low-light, Normal AL: CG; Sv: Fort +6, Ref +8, Will +3; Str 14, Dex 16, Con 12,\n"
        "Int 10, Wis 12, Cha 8\nSkills and Feats: Hide +12, Spot +9; Point Blank Shot"
    )
    assert [(a.name, a.bonus, a.threat, a.multiplier, a.range) for a in ila.attacks] == [
        ("short sword", 9, 19, 2, 0),
        ("longbow", 9, 20, 3, 100),
    ]
    assert (ila.name, ila.hp, ila.bab, ila.touch, ila.skills["hide"]) == ("Ila", 36, 6, 13, 12)
    assert ila.senses == {"low-light vision": 0}


def test_an_epic_dragon_has_thousands_of_hit_points():
    dragon = one(
        "Glass Dragons by Age\n"
        "Age\tSize\tHit Dice (hp)\tStr\tDex\tCon\tInt\tWis\tCha\tBase Attack/Grapple\tAttack\n"
        "Wyrm\tC+\t70d12+1,400 (1,855)\t60\t10\t50\t20\t20\t20\t+70/+111\t+87\n"
        "\nAge\tSpeed\tInitiative\tAC\nWyrm\t60 ft.\t+0\t70, touch 2, flat-footed 70\n"
    )
    assert (dragon.hp, dragon.grapple, str(dragon.attacks[0].damage)) == (1855, 111, "8d6+25")
