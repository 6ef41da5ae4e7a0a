"""Acid, rust and heat on weapons and armour. A sword has hardness 10 and 5 hit points."""

import pytest
from featured import HIT, feature, monster
from framed import read, reminders
from staging import Stage, duel, entry, rule, weapon

from tussle.model.effects import Modifier
from tussle.rules.d20.body.equipment import METAL, makings_of

SAVE = {"kind": "ref", "dc": 16}
MAIL = (Modifier("ac", 5, "armor", "chainmail"),)
RUST = {"only": "metal", "instead": {"only": "magic", "save": SAVE}}


def struck(table, dice, rules="3.5", arm=None):
    ann = entry("Ann", "party", (1, 0), rules=rules, attacks=[arm or weapon()])
    stage = Stage(ann, monster(feature(rules, **table), rules=rules))
    stage.act("attack", "Beast", [*HIT, *dice])
    return stage


@rule("feature.destroys-weapons")
@pytest.mark.parametrize(("face", "held"), [(13, ()), (14, ("sword",))])
def test_a_weapon_dissolves_unless_its_wielder_saves(face, held):
    stage = struck({"name": "destroys weapons", "effect": {"save": SAVE}}, [face])
    assert stage["Ann"].wielding == held and stage["Beast"].hp == 30 - 5


@pytest.mark.parametrize(
    ("arm", "dice", "kept"),
    [
        (weapon(), [], False),
        (weapon("club"), [], True),
        (weapon(qualities=frozenset(["magic"])), [14], True),
    ],
)
def test_rust_takes_only_metal_and_only_magic_saves(arm, dice, kept):
    stage = struck({"name": "destroys weapons", "effect": RUST}, dice, arm=arm)
    assert bool(stage["Ann"].wielding) == kept


@rule("feature.damages-weapons")
@pytest.mark.parametrize(
    ("keys", "tags", "rolled", "outcome"),
    [({}, [], 10, "unharmed"), ({"amount": 5}, [], 8, "broken"), ({}, ["halved"], 23, "damaged")],
)
def test_hardness_comes_off_the_damage(keys, tags, rolled, outcome):
    table = {"name": "damages weapons", "effect": {"damage": "4d6 fire", "tags": tags}, **keys}
    stage = struck(table, [rolled], "pf1")
    assert [e.data["outcome"] for e in stage.noted("item-harmed")] == [outcome]


@rule("feature.destroys-armor")
def test_armour_that_dissolves_gives_no_ac():
    ooze = monster(feature(name="destroys armor", effect={"save": SAVE}))
    stage = Stage(ooze, entry("Ann", "party", (1, 0), ac_parts=MAIL))
    stage.act("attack", "Ann", [*HIT, 1])
    assert stage.ac("Ann", "Beast") == 10


def test_rust_goes_on_to_the_weapon_of_one_without_metal_armour():
    stage = Stage(
        monster(feature(name="destroys armor", effect=RUST)), entry("Ann", "party", (1, 0))
    )
    stage.act("attack", "Ann", HIT)
    assert stage["Ann"].wielding == ()


@rule("feature.damages-armor")
def test_broken_armour_gives_half_its_bonus():
    """Chainmail has hardness 10 and 25 hit points."""
    ooze = monster(feature("pf1", name="damages armor", effect={"damage": "4d6 acid"}), rules="pf1")
    stage = Stage(ooze, entry("Ann", "party", (1, 0), rules="pf1", ac_parts=MAIL))
    stage.act("attack", "Ann", [*HIT, 23])
    assert stage.ac("Ann", "Beast") == 12


@pytest.mark.parametrize(
    ("more", "left"), [("", []), (" It also reeks for 2 days.", ["bile: side effects"])]
)
def test_it_is_read_under_any_title(more, left):
    text = "A metal weapon that strikes it dissolves unless it makes a DC 13 Fortitude save."
    found = read(f"Bile (Ex): {text}{more}")
    effect = {"save": {"kind": "fort", "dc": 13}, "only": "metal"}
    assert found.features == (feature(name="bile", kind="destroys weapons", effect=effect),)
    assert list(reminders(found)) == left


@pytest.mark.parametrize(("source", "metal"), [("breastplate", True), ("hide", False)])
def test_armour_of_hide_is_no_metal_whatever_its_bonus(source, metal):
    stage = duel({"ac_parts": (Modifier("ac", 4, "armor", source),)})
    assert (METAL in makings_of(stage["A"], "armor")) == metal
