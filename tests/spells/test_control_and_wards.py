"""Charm, domination, banishing, and the spells that protect. The mage's DC is 14 + the level."""

import pytest
from casters import BOTH, cast, mage, orc
from staging import Stage, rule, weapon

from tussle.rules.d20.harm.damage import WORN_OUT
from tussle.text.narration import narrate

pytestmark = pytest.mark.parametrize("rules", BOTH)


@rule("core.control")
@pytest.mark.parametrize(("fresh", "bonus"), [(True, 0), (False, 5)])
def test_a_charm_is_harder_on_one_that_is_in_the_fight(rules, fresh, bonus):
    stage = Stage(mage("charm person", rules=rules), orc(rules=rules))
    stage["Orc"].flat_footed = fresh
    stage.act("cast", "Orc", [9], name="charm person")
    assert stage.bonuses("save") == [bonus]
    assert stage.state.winner == "party"


@rule("core.control")
def test_the_charmed_spare_their_charmer_until_it_hurts_them(rules):
    stage = Stage(mage("charm person", rules=rules), orc(rules=rules), orc("Ogg", (9, 0), rules))
    stage.act("cast", "Orc", [1], name="charm person")
    stage["Orc"].x = 1
    stage.end_turn()
    assert stage.refusal("attack", "Mage") == "core.control"
    stage.end_turn(2)
    stage.act("attack", "Orc", [15, 3])
    assert "charmed" not in stage.conditions("Orc")


def dominating(rules, dice):
    spell = mage("dominate person", rules=rules)
    stage = Stage(spell, orc(rules=rules), orc("Ogg", (7, 0), rules))
    stage.act("cast", "Orc", name="dominate person")
    stage.end_turn(3, dice)
    return stage


@rule("core.control")
@pytest.mark.parametrize(("second", "side"), [(16, "party"), (17, "foes")])
def test_the_dominated_save_again_at_plus_2_before_they_change_sides(rules, second, side):
    assert dominating(rules, [1, second])["Orc"].side == side


@rule("core.control")
def test_domination_ends_as_its_master_falls(rules):
    stage = dominating(rules, [1, 1])
    stage.act("damage", "Mage", amount=100)
    assert (stage["Orc"].side, stage.state.winner) == ("foes", "foes")


def test_plane_shift_takes_its_victim_out_of_the_fight(rules):
    stage = Stage(mage("plane shift", rules=rules), orc(at=(1, 0), rules=rules))
    stage["Orc"].flat_footed = True
    stage["Orc"].wielding = ()
    stage.act("cast", "Orc", [15, 2], name="plane shift")
    assert not stage["Orc"].present and stage.state.winner == "party"


def test_dismissal_is_only_for_the_extraplanar(rules):
    assert cast("dismissal", rules=rules)["Orc"].present
    assert not cast("dismissal", [2], rules=rules, subtypes=["extraplanar"])["Orc"].present


def warded(rules, alignment, *spells):
    foe = mage(*spells, rules=rules, name="Orc", side="foes", at=(6, 0), alignment=alignment)
    stage = Stage(mage("protection from evil", rules=rules), foe)
    stage.act("cast", "Mage", name="protection from evil")
    stage.end_turn()
    return stage


@rule("core.protection")
@pytest.mark.parametrize(("alignment", "bonus"), [("CE", 2), ("N", 0)])
def test_protection_from_evil_counts_against_the_evil_alone(rules, alignment, bonus):
    stage = warded(rules, alignment, "hold person")
    assert stage.ac("Mage", "Orc") == 15 + bonus
    stage.act("cast", "Mage", [20], name="hold person")
    assert stage.bonuses("save") == [bonus]


@rule("core.protection")
@pytest.mark.parametrize("alignment", ["CE", "N"])
def test_it_bars_any_charm_in_35_and_only_an_evil_one_in_pathfinder(rules, alignment):
    stage, barred = warded(rules, alignment, "charm person"), rules == "3.5" or alignment == "CE"
    stage.act("cast", "Mage", [] if barred else [1], name="charm person")
    assert ("charmed" not in stage["Mage"].conditions) == barred


@pytest.mark.parametrize(
    ("spell", "dice", "hp"), [("fireball", [], 30), ("cone of cold", [20, 1], 10)]
)
def test_a_globe_keeps_out_spells_up_to_the_fourth_level(rules, spell, dice, hp):
    foe = mage(spell, rules=rules, name="Orc", side="foes", at=(6, 0))
    stage = Stage(mage("globe of invulnerability", rules=rules), foe)
    stage.act("cast", name="globe of invulnerability")
    stage.end_turn()
    stage.act("cast", "Mage", dice, name=spell)
    assert stage["Mage"].hp == hp


def test_stoneskin_stops_ten_points_a_level_and_no_more(rules):
    brute = orc(at=(5, 0), rules=rules, attacks=[weapon(damage="1d8+11")])
    stage = Stage(mage("stoneskin", rules=rules, level=7, hp=100), brute)
    stage.act("cast", "Mage", name="stoneskin")
    stage["Orc"].x = 1
    for _ in range(8):
        stage.end_turn()
        stage.act("attack", "Mage", [15, 1])
        stage.end_turn()
    assert stage["Mage"].hp == 100 - 7 * 2 - 12
    assert [event.type for event in stage.events].count(WORN_OUT.type) == 1
    assert not stage["Mage"].effects


def test_protection_from_energy_lets_through_what_is_over_twelve_a_level(rules):
    foe = mage("fireball", rules=rules, name="Orc", side="foes", at=(6, 0), level=10)
    stage = Stage(mage("protection from energy", rules=rules, level=4), foe)
    stage.act("cast", "Mage", name="protection from energy")
    stage.end_turn()
    stage.act("cast", "Mage", [55, 1], name="fireball")
    assert stage["Mage"].hp == 30 - (55 - 48)


def test_a_long_charm_is_told_in_hours(rules):
    """An hour for each caster level."""
    told = [line.text for line in narrate(cast("charm person", [1], rules=rules, level=7).last)]
    assert "Orc is charmed for 7 hours." in told
