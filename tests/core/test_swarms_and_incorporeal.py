"""What harms a swarm or an incorporeal creature."""

import pytest
from staging import Stage, entry, rule, weapon

from tussle.model.attacks import NATURAL, Damage
from tussle.model.dice import Dice
from tussle.model.effects import Effect, Spell

FIRE = Damage(Dice(1, 6), "fire")
BOLT = Spell("bolt", 1, Effect("bolt", damage=(FIRE,)), range=100)
MISSILE = Spell("missile", 1, Effect("missile", damage=(Damage(Dice(1, 6), "force"),)), range=100)
BLAST = Spell("blast", 1, Effect("blast", damage=(FIRE,), radius=5), range=100)


def facing(subtype, *qualities, size=0, rules="3.5", apart=1, extra=()):
    sword = weapon(qualities=frozenset(qualities), extra=extra)
    return Stage(
        entry("A", "red", (0, 0), attacks=[sword], spells=(BOLT, MISSILE, BLAST), rules=rules),
        entry("B", "blue", (apart, 0), subtypes=[subtype], size=size, rules=rules),
    )


@rule("core.damage")
@pytest.mark.parametrize(
    ("qualities", "hp"),
    [
        (["slashing"], 26),
        (["piercing"], 26),
        (["bludgeoning"], 21),
        (["piercing", "bludgeoning"], 21),
    ],
)
def test_a_swarm_of_tiny_creatures_takes_half_from_blades_and_points(qualities, hp):
    stage = facing("swarm", *qualities, size=-2)
    stage.act("attack", "B", [15, 7])
    assert stage["B"].hp == hp


def test_a_swarm_of_smaller_creatures_feels_only_the_fire_of_a_flaming_weapon():
    stage = facing("swarm", "bludgeoning", size=-3, extra=(FIRE,))
    stage.act("attack", "B", [15, 4])
    assert stage["B"].hp == 26


@pytest.mark.parametrize(("spell", "dice", "hp"), [("missile", [], 30), ("blast", [6], 21)])
def test_a_swarm_ignores_a_spell_at_one_creature_and_fears_an_area(spell, dice, hp):
    stage = facing("swarm", size=-2, apart=6)
    stage.act("cast", "B", dice, name=spell)
    assert stage["B"].hp == hp


def test_a_swarm_harms_everyone_in_its_space_and_the_log_says_so():
    bites = weapon("swarm", 0, "1d6", NATURAL, automatic=True)
    stage = Stage(
        entry("Rats", "red", (0, 0), subtypes=["swarm"], size=-2, space=10, attacks=[bites]),
        entry("B", "blue", (0, 0)),
        entry("C", "blue", (1, 1)),
        entry("D", "blue", (2, 0)),
    )
    stage.act("attack", "B", [3, 5])
    assert [stage[name].hp for name in "BCD"] == [27, 25, 30]
    assert [event.target for event in stage.noted("swarms-over")] == ["B", "C"]


@pytest.mark.parametrize(
    ("rules", "qualities", "dice", "hp"),
    [
        ("3.5", [], [15], 30),
        ("3.5", ["magic"], [15, 50], 30),
        ("3.5", ["magic"], [15, 51, 7], 21),
        ("3.5", ["magic"], [20, 51, 7], 21),
        ("3.5", ["magic", "ghost touch"], [15, 7], 21),
        ("pf1", [], [15], 30),
        ("pf1", ["magic"], [15, 7], 26),
    ],
)
def test_only_a_magic_weapon_harms_the_incorporeal(rules, qualities, dice, hp):
    stage = facing("incorporeal", *qualities, rules=rules)
    stage.act("attack", "B", dice)
    assert stage["B"].hp == hp


@pytest.mark.parametrize(
    ("rules", "spell", "dice", "hp"),
    [
        ("3.5", "bolt", [6, 50], 30),
        ("3.5", "bolt", [6, 51], 24),
        ("3.5", "missile", [6], 24),
        ("pf1", "bolt", [6], 27),
        ("pf1", "missile", [6], 24),
    ],
)
def test_of_spells_only_force_reaches_the_incorporeal_in_full(rules, spell, dice, hp):
    stage = facing("incorporeal", rules=rules, apart=6)
    stage.act("cast", "B", dice, name=spell)
    assert stage["B"].hp == hp
