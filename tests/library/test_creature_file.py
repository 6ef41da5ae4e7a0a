import json
from dataclasses import fields

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tussle.api.creatures import summarize
from tussle.model.attacks import (
    ENERGIES,
    GRIPS,
    Attach,
    Attack,
    BloodDrain,
    Breath,
    Constrict,
    Damage,
    Grab,
    Rend,
    Swallow,
)
from tussle.model.creature import SENSES, Creature, Reduction, Reminder
from tussle.model.dice import Dice
from tussle.model.effects import ABILITIES, SAVES, Modifier
from tussle.model.messages import InputError, message
from tussle.readers.creature_file import (
    creature_from_dict,
    creature_to_dict,
    read_creature_file,
    write_creature_file,
    write_creatures_file,
)
from tussle.readers.creature_file.schema import AttackTable, CreatureTable
from tussle.text.creature_sheet import sheet_text

MIRA = """\
name = "Mira"
hp = 38
ac = 19
bab = 4
str = 17
dex = 14
fort = 6
ref = 3
will = 2
attack = "longsword +9 (1d8+5/19-20)"
"""


def read(text, rules=None):
    (creature,) = read_creature_file(text, "mira.toml", rules)
    return creature


def refusal(text):
    with pytest.raises(InputError) as caught:
        read_creature_file(text, "mira.toml")
    return caught.value


def test_ten_figures_make_a_character():
    mira = read(MIRA)
    assert (mira.touch, mira.flat_footed, mira.initiative, mira.grapple) == (12, 17, 2, 7)
    assert mira.abilities["con"] == 10
    (sword,) = mira.attacks
    assert (sword.bonus, sword.damage, sword.threat) == (9, Dice(1, 8, 5), 19)
    assert sword.grip == "one-handed"
    assert summarize(mira)["warnings"] == [
        "Not given, and so worked out: touch, flat-footed, initiative, grapple."
    ]


def test_pathfinder_figures_are_worked_out_and_tell_the_edition():
    mira = read(MIRA, "pf1")
    assert (mira.cmb, mira.cmd, mira.grapple) == (7, 19, None)
    assert read(MIRA + "cmd = 22").rules == "pf1"
    assert read(MIRA + "rules = 3.5", "pf1").rules == "3.5"


def test_fourth_edition_has_levels_defences_and_aimed_attacks():
    wizard = read(
        'name = "W"\nrules = "4e"\nlevel = 6\nhp = 40\nac = 18\ndex = 14\nint = 18\n'
        'defences = { fortitude = 15 }\nattack = "ray +8 vs Reflex (2d4+5 force)"'
    )
    assert (wizard.hit_dice, wizard.initiative) == (6, 5)
    assert wizard.saves == {"fort": 15, "ref": 17, "will": 13}
    assert wizard.attacks[0].defence == "ref"


def test_a_dash_is_no_figure():
    shade = read(MIRA + 'grapple = "—"\ncon = "none"')
    assert shade.grapple is None
    assert "con" not in shade.abilities


def test_a_routine_gives_the_single_attacks_and_the_grabbing_limbs():
    cat = read(
        'name = "Cat"\nhp = 9\nac = 12\nrake = "2 claws +5 (1d4+1)"\n'
        'constrict = "1d6 plus 2 acid"\n'
        'attack = "2 claws +5 (1d4+2 plus grab) and bite +0 (1d6+1) or spit +3 (1d4 acid)"'
    )
    assert [[swing.name for swing in each] for each in cat.routines] == [
        ["claw", "claw", "bite"],
        ["spit"],
    ]
    assert [attack.name for attack in cat.attacks] == ["claw", "bite", "spit"]
    assert cat.grab == Grab(("claw",))
    assert [(rake.name, rake.bonus) for rake in cat.rakes] == [("rake", 5)] * 2
    assert cat.constrict == Constrict(Dice(1, 6), (Damage(Dice(0, 0, 2), "acid"),))


def test_an_attack_as_a_table_takes_the_rest_from_its_name():
    form = {"name": "A", "hp": "9", "ac": "12"}
    form["attack"] = {"name": "Longbow", "bonus": "+5", "damage": "1d8", "multiplier": 3}
    (bow,) = creature_from_dict(form).attacks
    assert (bow.name, bow.bonus, bow.range, bow.multiplier) == ("longbow", 5, 100, 3)


def test_spells_scale_take_changes_and_read_back():
    mira = read(
        MIRA + 'caster-level = 7\nspells = ["Magic Missile", { name = "fireball", dc = 17 }, '
        '{ name = "zap", level = 1, Casting_Time = "swift", effect = { size-change = 1 } }]'
    )
    missile, fireball, zap = mira.spells
    assert missile.effect.damage[0].dice == Dice(4, 4, 4)
    assert (fireball.effect.damage[0].dice, fireball.effect.save.dc) == (Dice(7, 6), 17)
    assert (zap.casting_time, zap.effect.size_change) == ("swift", 1)
    assert read(write_creature_file(mira)) == mira


def test_a_russian_attack_is_the_same_attack():
    assert read(MIRA.replace("longsword +9 (1d8", "Длинный меч +9 (1к8")) == read(MIRA)


@pytest.mark.parametrize(
    ("attack", "code"),
    [("zweihänder +9 (2d6)", "attack-without-grip"), ("longsword +9", "attack-without-damage")],
)
def test_a_guess_about_an_attack_is_said(attack, code):
    mira = read(MIRA.replace("longsword +9 (1d8+5/19-20)", attack))
    assert code in [warning.code for warning in mira.warnings]


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + MIRA.replace("\n", "\r\n"),
        MIRA.replace("\n", "\r"),
        MIRA.replace("hp", "HP").replace("name", "Name").replace("longsword", "LongSword"),
        MIRA.replace("hp =", "Hit Points =").replace("bab", "base_attack"),
        MIRA.replace(" = ", "\xa0=\xa0"),
        MIRA.replace("bab = 4", 'bab = " +4 "').replace("38", "38.0"),
        MIRA + "version = 1\nquadruped = False\n",
        "[[Creature]]\n" + MIRA,
        "[creature]\n" + MIRA,
        f"```toml\n{MIRA}```\n",
    ],
)
def test_ordinary_variants_read_the_same(text):
    assert read(text) == read(MIRA)


@pytest.mark.parametrize(
    ("line", "code", "place", "hint"),
    [
        ("inititive = 2", "unknown-value", "inititive", "“initiative”"),
        ('size = "lrage"', "unknown-value", "size", "“large”"),
        ('rules = "pf2"', "unknown-value", "rules", "“pf1”"),
        ('speed = "fast"', "expected-number", "speed", "“fast”"),
        ("speed = true", "expected-number", "speed", "“true”"),
        ("speed = -5", "number-too-small", "speed", "least is 0"),
        ("Hit_Points = 3", "key-spelt-twice", "hit-points", "the same key"),
        ('sneak-attack = "2d"', "bad-dice", "sneak-attack", "2d6+3"),
        ('sneak-attack = "2000d6"', "too-many-dice", "sneak-attack", "1000"),
        ('grab = "longswrod"', "unknown-value", "grab", "“longsword”"),
        ('grab = { limbs = "longsword", hit = 2 }', "unknown-value", "grab.hit", "“hits”"),
        ('rend = { limb = "longsword" }', "key-missing", "rend", "“damage”"),
        ('constrict = "1d6 plus 2 acdi"', "unknown-value", "constrict", "“acid”"),
        ("senses = { darkvison = 60 }", "unknown-value", "senses.darkvison", "“darkvision”"),
        ('improved-grab = "longswrod"', "unknown-value", "improved-grab", "“longsword”"),
        ('spells = "bless, firebal"', "unknown-value", "spells[2]", "“fireball”"),
        ('dr = "ten"', "bad-reduction", "dr", "10/magic"),
        (
            'full-attack = ["bite +1 (1d4)", "a sword"]',
            "attack-not-understood",
            "full-attack[2]",
            "",
        ),
        ("full-attack = [{ bonus = 1 }]", "key-missing", "full-attack[1]", "“name”"),
        ("version = 3\nfuture = 1", "file-newer", "version", "Update"),
        ("size = large", "toml-unquoted", "", "in quotes"),
        ("size = “large”", "toml-curly-quotes", "", "straight"),
        ('size = "large', "toml-unclosed", "", "not closed"),
        ("hp = 3", "toml-repeated", "", "twice"),
    ],
)
def test_a_mistake_is_refused_with_its_line_place_and_fix(line, code, place, hint):
    error = refusal(MIRA + line + "\n")
    assert (error.code, error.file, error.line, error.place) == (code, "mira.toml", 11, place)
    assert hint in str(error)


def test_the_place_counts_the_creatures_of_a_file():
    error = refusal(f"[[creature]]\n{MIRA}[[creature]]\n{MIRA.replace('ac = 19', 'ac = []')}")
    assert (error.line, error.place) == (15, "creature[2].ac")


@pytest.mark.parametrize(
    "text",
    ["a = " + "[" * 5_000, "a." * 100_000 + "b = 1", "hp = " + "9" * 5_000, "#" * 50_000_001],
    ids=len,
)
def test_what_is_too_large_is_refused(text):
    assert refusal(text).code in ("toml-too-deep", "toml-too-long")


def test_every_field_of_the_model_has_a_key():
    keys = set(CreatureTable.model_fields) | {"attacks", "routines"}
    assert {field.name for field in fields(Creature)} <= keys
    assert {field.name for field in fields(Attack)} <= set(AttackTable.model_fields)


bonuses, counts, sizes = st.integers(-20, 60), st.integers(0, 60), st.integers(-4, 4)
words = st.sampled_from(["poison", "magic", "cold iron", "яд", 'a "b"', "it's"])
word_sets = st.frozensets(words, max_size=2)
dice = st.builds(Dice, st.integers(1, 9), st.sampled_from([4, 6]), bonuses) | st.builds(
    Dice, st.just(0), st.just(0), counts
)
energies = st.sampled_from(["", *ENERGIES])
damage = st.builds(Damage, dice, energies)


def some(items):
    return st.lists(items, max_size=2).map(tuple)


def attacks(names):
    flags = ["thrown", "reach_weapon", "touch", "nonlethal", "automatic", "finesse", "trips"]
    return st.builds(
        Attack,
        name=st.sampled_from(names),
        bonus=bonuses,
        damage=dice,
        grip=st.sampled_from(GRIPS),
        threat=st.integers(17, 20),
        multiplier=st.integers(2, 4),
        energy=energies,
        extra=some(damage),
        range=counts,
        reach=counts,
        strength=st.integers(0, 3),
        qualities=word_sets,
        riders=some(words),
        defence=st.sampled_from(["ac", *SAVES]),
        **dict.fromkeys(flags, st.booleans()),
    )


any_attack = attacks(["claw", "longsword", "longbow", "odd thing", "tusks", "this or that"])
limit = st.none() | sizes
creatures = st.builds(
    Creature,
    name=st.sampled_from(["Mira", "Тигр", 'The "Rock"', "a\\b", "\x1b[31m", "🐅"]),
    rules=st.sampled_from(["3.5", "pf1", "4e"]),
    hp=st.integers(1, 500),
    ac=bonuses,
    touch=bonuses,
    flat_footed=bonuses,
    size=sizes,
    subtypes=st.frozensets(st.sampled_from(["swarm", "evil"])),
    hit_dice=counts,
    space=counts,
    reach=counts,
    ac_parts=some(st.builds(Modifier, st.just("ac"), bonuses, words, st.just("") | words)),
    abilities=st.dictionaries(st.sampled_from(ABILITIES), counts),
    saves=st.dictionaries(st.sampled_from(SAVES), bonuses),
    senses=st.dictionaries(st.sampled_from(SENSES), counts),
    feats=word_sets,
    grapple=st.none() | bonuses,
    cmb=st.none() | bonuses,
    cmd_against=st.dictionaries(words, st.none() | bonuses, max_size=2),
    attacks=st.tuples(attacks(["bite"]), any_attack),
    routines=some(some(any_attack)),
    rakes=some(attacks(["rake"])),
    sneak_attack=st.none() | dice,
    grab=st.none() | st.builds(Grab, st.just(("bite",)), st.integers(1, 2), limit, st.booleans()),
    constrict=st.none() | st.builds(Constrict, dice, some(damage), limit),
    rend=st.none() | st.builds(Rend, st.just("bite"), dice),
    swallow=st.none() | st.builds(Swallow, some(damage), max_size=limit, cut_out=counts),
    attach=st.none() | st.builds(Attach, st.just("bite"), bonuses),
    blood_drain=st.none() | st.builds(BloodDrain, dice, counts),
    breath=st.none() | st.builds(Breath, damage, counts, recharge=dice),
    reductions=some(st.builds(Reduction, counts, some(st.frozensets(words, min_size=1)))),
    reminders=some(st.builds(Reminder, words, st.sampled_from(["start", "hit"]), st.text())),
    warnings=some(st.just(message("some-code", printed=None, names=["a"]))),
)


@settings(max_examples=60)
@given(creatures)
def test_any_creature_reads_back_exactly(creature):
    assert read(write_creature_file(creature)) == creature
    for spelt_out in (False, True):
        data = json.loads(json.dumps(creature_to_dict(creature, spelt_out)))
        assert creature_from_dict(data) == creature


def test_several_creatures_share_a_file():
    party = [read(MIRA), read(MIRA.replace("Mira", "Tor"), "pf1")]
    assert read_creature_file(write_creatures_file(party)) == party


KEYS = sorted(
    {*CreatureTable.model_fields, *AttackTable.model_fields, "limb", "code", "args", "dc"}
)
scalars = st.none() | st.booleans() | bonuses | st.floats() | st.text(max_size=6)
values = st.recursive(
    scalars | st.sampled_from(["", "none", "1d6", "bite", "bite +1 (1d4)", "large"]),
    lambda inner: (
        st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(KEYS), inner, max_size=3)
    ),
    max_leaves=4,
)


@settings(max_examples=300)
@given(st.dictionaries(st.sampled_from(KEYS), values, min_size=1, max_size=1))
def test_any_data_is_a_creature_or_a_worded_error(changes):
    try:
        creature = creature_from_dict({"name": "A", "hp": 5, "ac": 10} | changes)
    except InputError as error:
        assert not str(error).endswith(error.code)
    else:
        assert sheet_text(creature).startswith(creature.name)
        assert read(write_creature_file(creature)) == creature
