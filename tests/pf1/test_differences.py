"""Where Pathfinder's own text changes a shared rule."""

import pytest
from pf1_staging import pair, pf
from staging import Stage, rule, weapon

from tussle.model.attacks import LIGHT, NATURAL, ONE_HANDED, TWO_HANDED, Damage
from tussle.model.dice import Dice
from tussle.model.effects import Effect, Spell
from tussle.rules.d20.body.checks import skill_bonus


def duel(a=None, b=None):
    """With a bystander on B's side, so that B's fall does not end the fight."""
    first, second = pf("A", "a", (0, 0), **(a or {})), pf("B", "b", (1, 0), **(b or {}))
    return Stage(first, second, pf("Z", "b", (20, 20)))


@rule("start.spot", "start.listen")
def test_perception_and_stealth_stand_for_four_skills():
    stage = pair({"skills": {"perception": 7, "stealth": 9}})
    skills = ("spot", "listen", "hide", "move silently")
    assert [skill_bonus(stage.state, stage["A"], s, False).total for s in skills] == [7, 7, 9, 9]


@rule("start.flat-footed-exceptions")
def test_case_6_uncanny_dodge_prevents_being_flat_footed():
    barbarian = {"ac": 16, "flat_footed": 14, "traits": ["uncanny dodge"]}
    stage = duel({"sneak_attack": Dice(2, 6)}, barbarian)
    stage["B"].flat_footed = True
    stage.act("attack", "B", [15, 1])
    assert stage.needed("attack") == [16] and not stage.rolls("sneak-attack")
    stage.act("move", dice=[2], to=[-3, 0])
    assert stage.noted("opportunity")


@rule("core.move")
def test_acrobatics_is_against_cmd_and_two_more_for_each_further_foe():
    foes = pf("B", "b", (1, 0)), pf("C", "b", (1, 1), cmd=12)
    stage = Stage(pf("A", "a", (0, 0), skills={"acrobatics": 8}), *foes)
    stage.act("move", dice=[9, 6], to=[-2, 0], options=["tumble"])
    assert (stage.bonuses("tumble"), stage.needed("tumble")) == ([8, 8], [17, 14])


@rule("core.dying")
@pytest.mark.parametrize(("damage", "health"), [(30, "disabled"), (43, "dying"), (44, "dead")])
def test_death_comes_at_minus_constitution(damage, health):
    stage = duel(b={"abilities": {"con": 14}})
    stage.act("damage", "B", amount=damage)
    assert stage["B"].health == health


@rule("core.dying")
@pytest.mark.parametrize(
    ("damage", "face", "after"),
    [(33, 11, ("stable", -3)), (33, 10, ("dying", -4)), (43, 20, ("stable", -13))],
)
def test_stabilising_is_a_constitution_check_less_the_negative_total(damage, face, after):
    stage = duel(b={"abilities": {"con": 14}})
    stage.act("damage", "B", amount=damage)
    stage.end_turn(dice=[face])
    assert (stage["B"].health, stage["B"].hp) == after


@rule("core.dying")
def test_ferocity_is_staggered_and_bleeds():
    stage = duel(b={"traits": ["ferocity"]})
    stage.act("damage", "B", amount=33)
    stage.end_turn()
    assert (stage.current, stage["B"].hp, stage.state.turn.move) == ("B", -4, False)


@rule("core.recovery")
def test_regeneration_heals_and_wards_off_death_until_it_is_stopped():
    stage = duel(b={"regeneration": 5, "regeneration_bypass": frozenset(["fire"])})
    stage.act("damage", "B", amount=60)
    stage.end_turn()
    assert (stage["B"].hp, stage["B"].nonlethal) == (-25, 0)
    stage.act("damage", "B", amount=1, name="fire")
    assert stage["B"].health == "dead"


@rule("core.damage")
def test_the_least_damage_is_one_nonlethal():
    stage = duel({"attacks": [weapon(damage="1d4-3")]})
    stage.act("attack", "B", [15, 2])
    assert (stage["B"].hp, stage["B"].nonlethal) == (30, 1)


@rule("core.nonlethal")
def test_nonlethal_past_full_hit_points_is_lethal():
    stage = duel()
    stage.act("damage", "B", amount=34, options=["nonlethal"])
    assert (stage["B"].hp, stage["B"].nonlethal) == (26, 30)


@rule("core.conditions")
@pytest.mark.parametrize(("damage", "bonus"), [(1, 5), (2, 4), (3, 4)])
def test_ability_damage_counts_in_pairs(damage, bonus):
    stage = duel()
    stage.act("damage", "A", name="str", amount=damage)
    stage.act("attack", "B", [2])
    assert stage.bonuses("attack") == [bonus]


@rule("core.critical", "core.sneak-attack")
@pytest.mark.parametrize(
    ("nature", "dice", "hp"),
    [
        ({"type": "undead"}, [20, 15, 2, 3], 21),
        ({"type": "plant"}, [20, 15, 2, 3], 21),
        ({"type": "ooze"}, [20, 1], 27),
        ({"type": "outsider", "subtypes": ["elemental"]}, [20, 1], 27),
    ],
)
def test_only_the_shapeless_are_free_from_criticals_and_sneak_attack(nature, dice, hp):
    stage = duel({"sneak_attack": Dice(1, 6)}, nature)
    stage["B"].flat_footed = True
    stage.act("attack", "B", dice)
    assert stage["B"].hp == hp


@rule("core.spell")
def test_concentration_is_caster_level_and_ability_against_twice_the_level():
    caster = {"spells": (Spell("web", 2),), "caster_level": 5, "abilities": {"wis": 16}}
    stage = duel(caster | {"feats": ["combat casting"]})
    stage.act("cast", dice=[7], name="web", options=["defensively"])
    assert (stage.bonuses("cast-defensively"), stage.needed("cast-defensively")) == ([12], [19])


@rule("core.power-attack")
@pytest.mark.parametrize(
    ("grip", "strength", "extra"),
    [(ONE_HANDED, 3, 4), (LIGHT, 2, 4), (TWO_HANDED, 3, 6), (NATURAL, 3, 6), (NATURAL, 1, 2)],
)
def test_power_attack_is_a_fixed_trade(grip, strength, extra):
    blow = weapon(grip=grip, strength=strength)
    stage = duel({"bab": 4, "feats": ["power attack"], "attacks": [blow]})
    assert stage.refusal("power-attack", amount=1) == "core.power-attack"
    stage.act("power-attack", amount=2)
    stage.act("attack", "B", [15, 1])
    assert (stage.bonuses("attack"), stage["B"].hp) == ([3], 27 - extra)


@rule("core.cleave")
@pytest.mark.parametrize(
    ("feats", "dice", "wounded"),
    [
        (["cleave"], [2], ""),
        (["cleave"], [15, 1] * 2, "BC"),
        (["great cleave"], [15, 1] * 3, "BCD"),
    ],
)
def test_cleave_follows_a_hit_to_an_adjacent_foe(feats, dice, wounded):
    foes = [pf(name, "b", at) for name, at in {"B": (1, 0), "C": (1, 1), "D": (0, 1)}.items()]
    stage = Stage(pf("A", "a", (0, 0), feats=feats), *foes, pf("E", "b", (-1, -1)))
    stage.act("cleave", "B", dice)
    assert "".join(c.name for c in stage.state.combatants if c.hp < 30) == wounded
    assert stage.ac("A", "B") == 13


@rule("core.cleave")
def test_felling_a_foe_gives_no_free_attack():
    stage = Stage(
        pf("A", "a", (0, 0), feats=["cleave"]), pf("B", "b", (1, 0), hp=1), pf("C", "b", (1, 1))
    )
    stage.act("attack", "B", [15, 8])
    assert not stage.noted("cleaves")


@rule("core.dying")
def test_continuous_damage_fails_the_check_to_stabilise():
    stage = duel()
    stage.act("damage", "B", amount=31)
    acid = Effect("acid", damage=(Damage(Dice(0, 0, 1), "acid"),), each_round=True)
    stage.act("effect", "B", value=acid)
    stage.end_turn()
    assert (stage["B"].health, stage["B"].hp) == ("dying", -3)


@rule("core.ranged")
@pytest.mark.parametrize(("size", "bonus"), [(1, 1), (2, 3), (3, 5)])
def test_shooting_past_a_friend_at_a_much_larger_foe(size, bonus):
    archer = pf("A", "a", (0, 0), attacks=[weapon("bow", 5, "1d8", TWO_HANDED, range=100)])
    stage = Stage(archer, pf("B", "b", (8, 0), size=size), pf("C", "a", (8, -1)))
    stage.act("attack", "B", [2])
    assert stage.bonuses("attack") == [bonus]
