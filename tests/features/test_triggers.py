"""Auras, and homemade abilities of each trigger."""

import pytest
from featured import bitten_by, feature, monster
from staging import Stage, entry, rule

import tussle

BOTH = pytest.mark.parametrize("rules", ["3.5", "pf1"])


def near_a_stench(rules="3.5", at=(7, 0), opening=None, **victim):
    stench = feature(rules, name="stench", dc=13)
    ann = entry("Ann", "party", at, rules=rules, **victim)
    return Stage(ann, monster(stench, rules=rules), opening=opening)


@rule("feature.stench")
@BOTH
def test_a_stench_sickens_whoever_comes_within_30_feet_for_10_rounds(rules):
    stage = near_a_stench(rules)
    stage.act("step", to=(6, 0), dice=[12])
    assert stage.needed("save") == [13] and "sickened" in stage.conditions("Ann")
    stage.end_turn(19)
    assert "sickened" in stage.conditions("Ann")
    stage.end_turn(dice=[13])  # it ends, and she is still in the stench
    assert "sickened" not in stage.conditions("Ann")


@rule("feature.stench")
def test_one_save_against_a_stench_is_enough():
    stage = near_a_stench()
    stage.end_turn()
    stage.act("move", to=(3, 0), dice=[13])
    stage.end_turn(6)
    assert not stage["Ann"].conditions


@rule("feature.stench")
@pytest.mark.parametrize("victim", [{"type": "construct"}, {"immunities": ["poison"]}])
def test_a_stench_does_nothing_to(victim):
    stage = near_a_stench(at=(1, 0), **victim)
    stage.end_turn(3)
    assert not stage["Ann"].conditions


@rule("feature.stench")
def test_a_stench_spares_its_own_kind_but_not_other_allies():
    stench = feature(name="stench", dc=13)
    stage = Stage(
        entry("Ann", "party", (30, 0)),
        monster(stench),
        monster(stench, name="Twin", at=(12, 0)),
        monster(name="Friend", at=(0, 7)),
    )
    stage.end_turn(2)
    stage.act("move", to=(6, 0))
    stage.end_turn()
    stage.act("step", to=(0, 6), dice=[1])
    assert [e.target for e in stage.events if e.type == "exposed"] == ["Friend"]


@rule("core.features")
def test_an_aura_that_does_not_last_is_met_once_a_round():
    heat = feature(
        name="heat", trigger="near", feet=5, effect={"damage": "1d6 fire", "only": "foes"}
    )
    stage = Stage(entry("Ann", "party", (2, 0)), monster(heat))
    stage.act("step", to=(1, 0), dice=[4])
    stage.end_turn()
    stage.end_turn(dice=[2])
    assert stage["Ann"].hp == 24


@rule("core.features")
def test_spines_hurt_whoever_strikes_their_owner():
    stage = bitten_by({"name": "spines", "trigger": "struck", "effect": {"damage": "1d4"}})
    stage.end_turn()
    stage.act("attack", "Beast", [15, 1, 4])
    assert stage["Ann"].hp == 26


@rule("core.features")
def test_an_action_has_its_area_its_uses_and_its_wait():
    cone = {"conditions": "shaken", "rounds": "1d4", "save": "will", "radius": 15, "shape": "cone"}
    howl = feature(name="howl", trigger="action", uses=2, recharge=2, dc=15, effect=cone)
    party = [
        entry(name, "party", at)
        for name, at in {"Ann": (1, 0), "Bo": (2, 1), "Cy": (-1, 0)}.items()
    ]
    stage = Stage(monster(howl), *party)
    stage.act("use", "Ann", [14, 4, 15], name="howl")
    assert [bool(stage[name].conditions) for name in ("Ann", "Bo", "Cy")] == [True, False, False]
    stage.end_turn(4)
    assert stage.refusal("use", "Cy", name="howl") == "core.features"
    stage.end_turn(4)
    stage.act("use", "Cy", [20], name="howl")
    stage.end_turn(8)
    assert stage.refusal("use", "Cy", name="howl") == "core.features"


HOMEMADE = """
name = "Bog Hag"
hp = 40
ac = 15
attack = "claw +30 (1d4)"
[[features]]
name = "Numbing Claw"
trigger = "hit"
limbs = "claw"
dc = 30
effect = { save = "fort", conditions = "staggered", rounds = "1d4+1", damage = "1d3 con" }
"""


@rule("core.features")
def test_a_creature_file_brings_a_homemade_ability_to_a_fight(tmp_path):
    (tmp_path / "hag.toml").write_text(HOMEMADE, encoding="utf-8")
    fight = tussle.load(tmp_path / "hag.toml", "fighter", seed=1, ask=["Fighter"])
    while not (fight.question and fight.question.purpose == "save"):
        fight.answer() if fight.question else fight.play_turn()
    assert (fight.question.creature, fight.question.against.total) == ("Fighter", 30)
    fight = tussle.Fight.from_json(fight.to_json())
    fight.answer(2)
    fighter = fight.combatants["Fighter"]
    assert fighter.ability_damage["con"] in (1, 2, 3) and "staggered" in fighter.conditions
    assert fighter.effects["numbing claw"] in (2, 3, 4, 5)


@pytest.mark.parametrize(
    ("table", "code"),
    [
        ({"name": "bite"}, "key-missing"),
        ({"name": "stench"}, "key-missing"),
        ({"name": "poison", "dc": 12}, "feature-does-nothing"),
        ({"name": "venom", "kind": "poisson"}, "unknown-value"),
        ({"name": "cleave"}, "feature-has-own-key"),
        ({"name": "stench", "dc": 12, "limbs": "bite"}, "key-not-for-trigger"),
        ({"name": "ability damage", "dc": 12, "effect": {"damage": "1 str"}}, "key-needs-key"),
        ({"name": "paralysis", "dc": 12, "effect": {"rounds": "a while"}}, "bad-dice"),
        ({"name": "paralysis", "dc": 12, "effect": {"rounds": -2}}, "bad-duration"),
        ({"name": "paralysis", "dc": 12, "effect": {"tags": "posion"}}, "unknown-value"),
    ],
)
def test_a_feature_that_would_not_work_is_refused(table, code):
    with pytest.raises(tussle.InputError) as refused:
        feature(**table)
    assert refused.value.code == code
