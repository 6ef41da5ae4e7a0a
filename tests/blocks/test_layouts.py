"""Every layout, under every kind of damage, gives the same creature."""

import html
import re
import textwrap

import pytest
from blocks.samples import CLASSIC, INLINE, LATE, LAYOUTS, PATHFINDER, codes, essence, one

from tussle.model.attacks import Constrict, Damage, Grab, Swallow
from tussle.model.creature import Reduction
from tussle.model.dice import Dice
from tussle.model.messages import InputError
from tussle.model.sizes import HUGE, LARGE
from tussle.readers.blocks import read_blocks

LABEL = re.compile(
    r"^[A-Z][\w/ ()]+:|\b(?:Init|Senses|AC|hp|Fort|Ref|Will|DR|Immune|Resist|SR|Speed|Melee|Ranged"
    r"|Space|Reach|Special Attacks|Str|Dex|Con|Int|Wis|Cha|Base Atk|CMB|CMD|Grp|Feats|Skills|XP)\b",
    re.MULTILINE,
)


def wrapped(text, width, between="\n"):
    lines = [textwrap.wrap(line, width, break_long_words=False) for line in text.splitlines()]
    return between.join(part for line in lines for part in line)


def labels(text, before, after):
    return LABEL.sub(lambda label: before + label[0] + after, text)


def page(text, line_break):
    return f"<html><body><p>{labels(html.escape(text), '<b>', '</b>')}".replace("\n", line_break)


def each_line(text, template):
    return "\n".join(template.format(line) for line in text.splitlines())


DAMAGE = {
    "upper case": str.upper,
    "lower case": str.lower,
    "windows line ends": lambda text: text.replace("\n", "\r\n"),
    "double spaced": lambda text: text.replace("\n", "\n\n"),
    "indented": lambda text: each_line(text, "    {}  "),
    "indented by tabs": lambda text: each_line(text, "\t{}\t"),
    "extra spaces": lambda text: text.replace(" ", "  "),
    "hard spaces": lambda text: text.replace(" ", "\xa0"),
    "tabs for spaces": lambda text: text.replace("; ", ";\t").replace(": ", ":\t"),
    "no space after commas": lambda text: text.replace(", ", ",").replace("; ", ";"),
    "spaced signs": lambda text: re.sub(r"(?<=d\d)\+", " + ", text),
    "no space before signs": lambda text: text.replace(" +", "+"),
    "no space before brackets": lambda text: text.replace(" (", "("),
    "en dashes": lambda text: re.sub(r"-(?=\d)", "–", text),
    "minus signs": lambda text: text.replace("-", "−"),
    "mojibake": lambda text: re.sub(r"-(?=\d)", "–", text).encode().decode("cp1252"),
    "entities": lambda text: re.sub(r"-(?=\d)", "&ndash;", text).replace("; ", ";&nbsp;"),
    "ligatures": lambda text: text.replace("fl", "ﬂ").replace("fi", "ﬁ"),
    "split ligatures": lambda text: text.replace("fl", "fl ").replace("fi", "fi "),
    "soft hyphens": lambda text: text.replace("ta", "\xadta").replace("In", "I\u200bn"),
    "cyrillic lookalikes": lambda text: text.replace("AC", "АС").replace("Con ", "Соn "),
    "scanned digits": lambda text: text.replace("1d", "ld").replace(" 10", " 1O"),
    "feet": lambda text: text.replace(" ft.", " feet"),
    "foot marks": lambda text: text.replace(" ft.", "’"),
    "british spelling": lambda text: text.replace("Armor", "Armour").replace("ENSE", "ENCE"),
    "hyphenated": lambda text: re.sub(
        r"(ten|dark|Re|im)(tacle|vision|flexes|proved)", r"\1-\n\2", text
    ),
    "one line": lambda text: " ".join(text.split()),
    "glued lines": lambda text: text.replace("and\n", "and ").replace("\n", ""),
    "markdown bold": lambda text: labels(text, "**", "**"),
    "markdown quote": lambda text: each_line(labels(text, "__", "__"), "> {}  "),
    "markdown list": lambda text: each_line(labels(text, "**", "**"), "- {}"),
    "markdown headings": lambda text: "## " + re.sub(r"(?m)^([A-Z ]+)$", r"### \1", text),
    "markdown links": lambda text: re.sub(
        r"(darkvision|Power Attack|grab)", r"[\1](https://example.org/a_(b))", text
    ),
    "code fence": lambda text: f"```\n{text}```",
    "front matter": lambda text: f"---\ntags: [monster]\ncssclass: wide\n---\n{text}",
    "forum": lambda text: f"[spoiler=Stats][size=3]{labels(text, '[B]', '[/B]')}[/size][/spoiler]",
    "wiki": lambda text: labels(text, "'''", "'''"),
    "web page with breaks": lambda text: page(text, "<br>\n"),
    "web page with paragraphs": lambda text: page(text, "</p>\n<p class='stat'>"),
    "chatter around": lambda text: (
        f"Here is the one I used last week. It has AC 30 in the sequel!\n\n{text}\n"
        "Let me know what you think. My fighter has Speed 20 and DR 3/silver.\n"
    ),
    "page number inside": lambda text: re.sub(r"\n(Speed|Skills)", r"\n\n112\n\n\1", text),
    "spaced out headings": lambda text: text.replace("STATISTICS", "S T A T I S T I C S"),
    **{f"wrapped at {width}": lambda text, w=width: wrapped(text, w) for width in range(24, 90, 3)},
    "wrapped and double spaced": lambda text: wrapped(text, 50, "\n\n"),
}


@pytest.mark.parametrize("damage", DAMAGE)
@pytest.mark.parametrize("layout", LAYOUTS)
def test_damage_changes_nothing(layout, damage):
    text = LAYOUTS[layout]
    assert essence(one(DAMAGE[damage](text))) == essence(one(text))


def test_the_classic_layout_is_read_in_full():
    creature = one(CLASSIC)
    assert (creature.name, creature.rules, creature.size) == ("Bog Strangler", "3.5", LARGE)
    assert (creature.hp, creature.ac, creature.touch, creature.flat_footed) == (45, 16, 10, 15)
    assert (creature.initiative, creature.bab, creature.grapple) == (1, 4, 13)
    assert (creature.speed, creature.other_speeds, creature.challenge) == (20, {"swim": 30}, "5")
    assert creature.saves == {"fort": 5, "ref": 3, "will": 6}
    assert creature.skills == {"hide": 7, "listen": 5, "move silently": 2, "spot": 5}
    assert [(a.name, a.bonus, str(a.damage), a.reach) for a in creature.routines[0]] == [
        ("tentacle", 8, "1d6+5", 15),
        ("tentacle", 8, "1d6+5", 15),
        ("bite", 3, "1d8+2", 0),
    ]
    assert creature.grab == Grab(("tentacle",), max_size=LARGE)
    assert creature.constrict == Constrict(Dice(2, 6, 5))
    assert creature.reductions == (Reduction(5, (frozenset(["cold iron"]), frozenset(["magic"]))),)
    assert (creature.resistances, creature.immunities) == ({"cold": 10, "fire": 5}, {"acid"})
    assert (creature.spell_resistance, creature.senses) == (14, {"darkvision": 60})
    assert [(each.name, each.effect.save.dc) for each in creature.features] == [("poison", 16)]
    assert not creature.reminders
    assert creature.warnings == ()


@pytest.mark.parametrize("text", [INLINE, LATE])
def test_the_other_layouts_agree_with_the_classic(text):
    assert essence(one(text)) == essence(one(CLASSIC))


def test_the_pathfinder_layout_is_read_in_full():
    creature = one(PATHFINDER)
    assert (creature.rules, creature.ac, creature.cmb, creature.cmd) == ("pf1", 18, 12, 24)
    assert (creature.cmb_for, creature.cmd_against) == ({"grapple": 16}, {"trip": 28})
    assert (creature.fast_healing, creature.vulnerabilities) == (2, {"sonic"})
    bite, claw, spit = creature.attacks
    assert (bite.threat, claw.extra) == (19, (Damage(Dice(1, 6), "acid"),))
    assert spit.touch and spit.range and spit.energy == "acid"
    assert creature.grab == Grab(("bite",), max_size=HUGE)
    assert creature.swallow == Swallow((Damage(Dice(2, 6, 7)),), cut_out=5, inner_ac=13)
    assert [(rake.bonus, str(rake.damage)) for rake in creature.rakes] == [(10, "1d6+5")] * 2
    assert creature.traits == {"pounce"} and creature.quadruped
    assert {each.name: each.when for each in creature.reminders} == {"rock shroud": "death"}
    [against_fear] = [each.effect for each in creature.features if each.kind == "save bonus"]
    assert [(m.stat, m.amount) for m in against_fear.modifiers] == [("against-fear", 2)]
    assert creature.warnings == ()


def test_mended_digits_are_reported():
    assert codes(one(CLASSIC.replace("(1d6+5)\n", "(ld6+5)\n"))) == ["digits-misread"]


@pytest.mark.parametrize("between", ["", "\n", "\n-----\n", "\nThey live in the fens.\n\n"])
@pytest.mark.parametrize("second", LAYOUTS)
@pytest.mark.parametrize("first", LAYOUTS)
def test_several_blocks_in_one_paste(first, second, between):
    texts = [LAYOUTS[first], LAYOUTS[second].replace("Bog", "Fen").replace("Cliff", "Crag")]
    assert [essence(c) for c in read_blocks(between.join(texts))] == [
        essence(one(t)) for t in texts
    ]


@pytest.mark.parametrize("layout", ["inline", "late", "pathfinder"])
def test_several_blocks_on_one_line(layout):
    text = " ".join(LAYOUTS[layout].split())
    assert [essence(c) for c in read_blocks(f"{text} {text}")] == [essence(one(text))] * 2


def test_a_bad_block_is_named_and_the_rest_are_read():
    broken = re.sub("Armor Class.*\n", "", CLASSIC).replace("Bog", "Bare")
    first, error, last = read_blocks(f"{LATE}\n{broken}\n{PATHFINDER}", "three.txt")
    assert (first.name, last.name) == ("Bog Strangler", "Cliff Stalker")
    assert isinstance(error, InputError) and "Armor Class" in str(error)
    assert (error.file, error.line, error.place) == ("three.txt", 23, "Bare Strangler")


TABLE = """\
|  | Young Gulper | Old Gulper |
|---|---|---|
| Size/Type: | Small Animal | Huge Animal |
| Hit Dice: | 1d8 (4 hp) | 8d8+24 (60 hp) |
| Armor Class: | 12 (+1 size, +1 natural) | 14 (-2 size, +6 natural) |
| Base Attack/Grapple: | +0/-4 | +6/+20 |
| Full Attack: | Bite +1 melee (1d4) | Bite +10 melee (2d6+9) |
| Special Attacks: | — | Improved grab |

Improved Grab (Ex): An old gulper has to hit a foe two sizes smaller with its bite.
"""


def as_html(table):
    rows = [line.strip("|").split("|") for line in table.splitlines() if line.startswith("| ")]
    body = "".join("<tr>" + "".join(f"<td><p>{c}</p></td>" for c in row) + "</tr>" for row in rows)
    return f"<h2>Gulper</h2><table>{body}</table><p>{table.splitlines()[-1]}</p>"


def as_tabs(table):
    lines = [line.strip("| ").replace(" | ", "\t") for line in table.splitlines()]
    return "\n".join(line for line in lines if "---" not in line)


@pytest.mark.parametrize("form", [str, as_html, as_tabs])
def test_a_table_of_several_creatures(form):
    young, old = read_blocks(form(TABLE))
    assert (young.name, young.hp, young.grapple, young.grab) == ("Young Gulper", 4, -4, None)
    assert (old.name, old.hp, old.size, old.grapple) == ("Old Gulper", 60, HUGE, 20)
    assert old.grab == Grab(("bite",), max_size=0)


def test_third_edition_attacks_are_joined_with_their_damage():
    creature = one(
        "Moor Brute\nMedium-Size Monstrous Humanoid\nHit Dice: 4d8+4 (22 hp)\nAC: 14 (+4 natural)\n"
        "Attacks: 2 claws +7 melee, bite +2 melee; or javelin +4 ranged\n"
        "Damage: Claw 1d4+3, bite 1d6+1 and disease; or javelin 1d6+3\n"
        "Face/Reach: 5 ft. by 5 ft./5 ft.\nSpecial Qualities: Damage reduction 10/+1, SR 12\n"
        "Abilities: Str 16, Dex 10, Con 12, Int 7, Wis 10, Cha 8\n"
    )
    assert [[(a.name, a.bonus, str(a.damage)) for a in each] for each in creature.routines] == [
        [("claw", 7, "1d4+3"), ("claw", 7, "1d4+3"), ("bite", 2, "1d6+1")],
        [("javelin", 4, "1d6+3")],
    ]
    assert creature.attacks[1].riders == ("disease",)
    assert (creature.bab, creature.grapple, creature.spell_resistance) == (4, 7, 12)
    assert creature.reductions == (Reduction(10, (frozenset(["magic"]),)),)


def test_a_third_edition_character_in_one_paragraph():
    creature = one(
        "Tavin: Male human Ftr4; CR 4; Medium-size humanoid; HD 4d10+8; hp 34; Init +1 (Dex); "
        "Spd 20 ft.; AC 19 (touch 11, flat-footed 18); "
        "Atk +9 melee (1d8+5/crit 19-20, +1 longsword)"
        " or +5 ranged (1d8/x3, longbow); AL LN; SV Fort +6, Ref +2, Will +1; Str 16, Dex 13, "
        "Con 14, Int 10, Wis 10, Cha 8."
    )
    sword, bow = creature.attacks
    assert (creature.name, creature.bab, creature.grapple, creature.touch) == ("Tavin", 4, 7, 11)
    assert (sword.name, sword.threat, "magic" in sword.qualities) == ("longsword", 19, True)
    assert (bow.name, bow.multiplier, bow.range, bow.riders) == ("longbow", 3, 100, ())


def test_figures_for_another_state_are_not_taken():
    aside = "When not raging, it has the following changed statistics:\n"
    creature = one(LATE + aside + "AC 18, touch 12\nhp 33 (6 HD)\nGrp +11\n")
    assert (creature.ac, creature.hp, creature.grapple) == (16, 45, 13)


def test_a_gamemasters_short_notes():
    first, second = read_blocks(
        "Thug\nHP: 11\nAC: 14/11/13\nBAB: +2\nAttack: club +4 (1d6+2)\n\n"
        "Lookout\nHP: 6\nAC: 12 (T 12, FF 10)\nAttack: sling +3 1d4\n"
    )
    assert (first.name, first.hp, first.touch, first.flat_footed) == ("Thug", 11, 11, 13)
    assert (second.name, second.touch, second.flat_footed) == ("Lookout", 12, 10)
    assert (str(second.attacks[0].damage), second.attacks[0].range) == ("1d4", 50)
    assert {"size-assumed", "abilities-assumed", "saves-assumed"} <= set(codes(second))


def test_ability_scores_in_a_table_of_their_own():
    table = "|STR|DEX|CON|INT|WIS|CHA|\n|:-:|:-:|:-:|:-:|:-:|:-:|\n"
    table += "|20 (+5)|12 (+1)|16 (+3)|3 (-4)|12 (+1)|6 (-2)|"
    assert essence(one(re.sub("Abilities: .*", table, CLASSIC))) == essence(one(CLASSIC))


def test_hero_labs_list_of_abilities():
    text = PATHFINDER.partition("Grab (Ex)")[0] + (
        "Darkvision (60 feet) You can see in the dark.\n"
        "Grab: Bite (Small) (Ex) You can start a grapple as a free action if you hit.\n"
        "Scent (Ex) Detect opponents by smell.\n\n"
        "Hero Lab and the Hero Lab logo are Registered Trademarks of LWD Technology, Inc.\n"
    )
    creature = one(text)
    assert creature.grab == Grab(("bite",), max_size=-1)
    assert "scent" not in [reminder.name for reminder in creature.reminders]


@pytest.mark.parametrize(
    "name",
    [
        "Орк Вор",
        "Señor Ñu",
        "Giant Speed Demon",
        "Large Fire Elemental",
        "Aura Eater",
        "Agent 47",
        "Type III Demon",
    ],
)
@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_name_is_kept_whatever_its_words(layout, name):
    text = LAYOUTS[layout]
    renamed = one(re.sub("Bog Strangler|Cliff Stalker", name, text))
    assert essence(renamed) == essence(one(text)) | {"name": name.lower()}


def test_a_block_without_a_name_takes_its_files():
    creature = one(CLASSIC.partition("\n")[2])
    assert (creature.name, codes(creature)) == ("sample", ["name-assumed"])


def test_a_block_of_another_edition_is_refused():
    (error,) = read_blocks(
        "Marsh Ogre\nLarge giant, chaotic evil\nArmor Class 11 (hide armor)\n"
        "Hit Points 59 (7d10 + 21)"
        "\nSpeed 40 ft.\nSenses darkvision 60 ft., passive Perception 8\nChallenge 2 (450 XP)\n"
    )
    assert error.code == "block-of-other-edition"


@pytest.mark.parametrize("text", ["", "Dear diary,\nmy AC 15 failed me.", "<html><p>Hi", "{}"])
def test_text_without_a_block_says_so(text):
    assert [error.code for error in read_blocks(text)] == ["no-stat-block"]


def test_a_true_dragons_tables_give_a_creature_for_each_age():
    young, old = read_blocks(
        "Ash Dragon\nDragon (Fire)\nChallenge Ratings: Young 6; old 17\n"
        "Age\tSize\tHit Dice (hp)\tStr\tDex\tCon\tInt\tWis\tCha\tBase Attack/Grapple\tAttack\t"
        "Fort Save\tRef Save\tWill Save\tBreath Weapon (DC)\tFrightful Presence DC\n"
        "Young\tS\t6d12+6 (45)\t14\t10\t12\t10\t10\t10\t+6/+4\t+9\t+6\t+5\t+5\t2d6 (14)\t—\n"
        "Old\tH\t20d12+80 (210)\t26\t10\t18\t10\t10\t10\t+20/+36\t+26\t+16\t+12\t+12\t"
        "9d6 (24)\t20\n"
        "Age\tSpeed\tInitiative\tAC\tSpecial Abilities\tCaster Level\tSR\n"
        "Young\t40 ft.\t+0\t16, touch 11, flat-footed 16\tDR 5/magic\t—\t—\n"
        "Old\t40 ft.\t+0\t28, touch 8, flat-footed 28\tDR 10/magic\t5th\t20\n"
        "Breath Weapon (Su): It breathes a cone of fire.\n"
    )
    assert (young.name, young.challenge, young.hp, young.ac) == ("Ash Dragon, Young", "6", 45, 16)
    assert [(each.bonus, str(each.damage)) for each in young.attacks] == [
        (9, "1d6+2"),
        (4, "1d4+1"),
    ]
    assert (old.breath.length, old.breath.dc, old.traits) == (50, 24, {"true dragon"})
    assert [each.amount for each in old.reductions] == [10]


def test_the_asked_edition_is_used_only_where_the_block_shows_none():
    assert read_blocks("Thug\nhp 11\nAC 14", rules="pf1")[0].rules == "pf1"
    assert read_blocks(CLASSIC, rules="pf1")[0].rules == "3.5"
