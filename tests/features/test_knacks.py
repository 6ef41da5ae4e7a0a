"""Sprints, extra actions, volleys, auras of energy and chosen foes, with listed dice."""

import random
from dataclasses import replace
from fractions import Fraction

import pytest
from featured import BITE, HIT, feature, monster
from framed import read, reminders
from staging import Stage, bundled, creature, entry, rule, weapon

import tussle
from tussle.analysis.tactics import tactic_for
from tussle.api.creatures import summarize
from tussle.model.attacks import NATURAL, Damage
from tussle.model.dice import parse_dice
from tussle.model.scene import Scene
from tussle.rules.d20.body.flat_footed import is_flat_footed
from tussle.rules.d20.body.speed import speed_of
from tussle.rules.d20.space.threat import flanks

CLAW = weapon("claw", 3, "1d4", NATURAL)
SPIKE = weapon("spike", 5, "1d6", NATURAL, range=180)
VOLLEY = {"name": "volley", "limbs": "spike", "dice": "2", "feet": 180, "uses": 1}
LEAP = {"name": "leaping charge", "limbs": "claw", "dice": "4", "amount": 20}
AURA = {"name": "energy aura", "feet": 5, "effect": {"damage": "1d6 cold"}}
HATRED = {"name": "hatred", "amount": 1, "effect": {"only": "orc"}}


def staged(table, x=1, rules="3.5", ann=None, scene=None, **figures):
    beast = monster(feature(rules, **table), rules=rules, **figures)
    foe = entry("Ann", "party", (x, 0), rules=rules, **(ann or {}))
    return Stage(beast, foe, scene=scene)


def chosen(stage):
    return tactic_for(stage.state.edition.name).act(stage.state, stage[stage.current]).kind


@rule("feature.sprint")
def test_a_sprint_lasts_a_round_and_comes_once_a_minute():
    stage = staged({"name": "sprint", "feet": 60}, 20)
    assert chosen(stage) == "sprint"
    stage.act("sprint")
    assert speed_of(stage.state, stage["Beast"]) == 60
    stage.end_turn(2)
    assert speed_of(stage.state, stage["Beast"]) == 30 and stage.refusal("sprint")


@rule("feature.sprinting-charge")
def test_only_one_charge_goes_beyond_twice_its_speed():
    stage = staged({"name": "sprinting charge", "feet": 500}, 40)
    assert chosen(stage) == "charge"
    stage.act("charge", "Ann", HIT)
    stage.act("place", "Ann", to=(80, 0))
    stage.end_turn(2)
    assert stage.refusal("charge", "Ann") == "core.charge"


@rule("feature.extra-move")
def test_an_extra_move_leaves_room_for_a_full_attack():
    stage = staged({"name": "extra move"}, 4, "pf1", routine=[BITE, CLAW], attacks=[BITE])
    assert stage.refusal("extra-move") == "feature.extra-move"
    stage.act("move", "Ann")
    assert chosen(stage) == "extra-move"
    stage.act("extra-move")
    stage.act("full-attack", "Ann", [2, 2])
    assert len(stage.rolls("attack")) == 2 and stage.refusal("extra-move")


@rule("feature.extra-action")
def test_the_extra_action_follows_a_full_attack_too():
    stage = staged({"name": "extra action"}, 1)
    stage.act("full-attack", "Ann", [2])
    assert chosen(stage) == "extra-action"


@rule("feature.extra-action")
def test_an_extra_action_is_one_more_attack():
    stage = staged({"name": "extra action"}, 4)
    stage.act("charge", "Ann", HIT)
    assert chosen(stage) == "extra-action"
    stage.act("extra-action")
    stage.act("attack", "Ann", HIT)
    assert (
        stage["Ann"].hp == 24 and stage.bonuses("attack") == [5] and stage.refusal("extra-action")
    )


@rule("feature.volley")
def test_a_volley_is_a_standard_action_and_runs_out():
    stage = staged(VOLLEY, 10, attacks=[BITE, SPIKE])
    assert chosen(stage) == "volley"
    stage.act("volley", "Ann", [*HIT, *HIT])
    assert stage["Ann"].hp == 24 and stage.state.turn.move
    stage.end_turn(2)
    assert stage.refusal("volley", "Ann") == "feature.volley"


@rule("feature.leaping-charge")
@pytest.mark.parametrize(("face", "bonuses"), [(18, [5] * 4), (17, [7])])
def test_a_leap_ends_a_charge_in_four_claws(face, bonuses):
    stage = staged(LEAP, 5, "pf1", attacks=[BITE, CLAW])
    stage.act("charge", "Ann", [face, *[2] * len(bonuses)])
    assert stage.bonuses("attack") == bonuses


@rule("feature.energy-aura")
def test_an_aura_hurts_those_beside_it_as_its_own_turn_begins():
    beast, far = monster(feature(**AURA)), entry("Bo", "party", (3, 0))
    stage = Stage(entry("Ann", "party", (1, 0)), beast, far)
    stage.end_turn(dice=[4])
    assert [each.hp for each in stage.state.combatants] == [26, 30, 30]


@rule("feature.harmed-by-sunlight")
@pytest.mark.parametrize(("light", "hp"), [("sunlight", 29), ("moonlight", 30)])
def test_the_sun_burns_each_round(light, hp):
    table = {"name": "harmed by sunlight", "effect": {"damage": "1"}}
    assert staged(table, scene=Scene(conditions=(light,)))["Beast"].hp == hp


@rule("feature.hatred")
@pytest.mark.parametrize(("subtypes", "bonus"), [(["orc"], 6), ([], 5)])
def test_hatred_is_for_one_race(subtypes, bonus):
    stage = staged(HATRED, ann={"subtypes": subtypes})
    stage.act("attack", "Ann", [2])
    assert stage.bonuses("attack") == [bonus]


@rule("feature.defensive-training")
def test_training_against_giants_is_a_dodge_bonus():
    table = {"name": "defensive training", "amount": 4, "effect": {"only": "giant"}}
    stage = staged(table, ann={"type": "giant"})
    assert stage.ac("Beast", "Ann") == 19
    stage["Beast"].flat_footed = True
    assert stage.ac("Beast", "Ann") == 13


@rule("feature.metal-mastery")
@pytest.mark.parametrize(("arm", "bonus"), [("sword", 8), ("club", 5)])
def test_lightning_finds_metal(arm, bonus):
    ann = entry("Ann", "party", (1, 0), rules="pf1", attacks=[weapon(arm)])
    stage = Stage(monster(rules="pf1", traits=["metal mastery"]), ann)
    stage.act("attack", "Ann", [2])
    assert stage.bonuses("attack") == [bonus]


@rule("feature.spark-leap")
def test_a_spark_leap_adds_ten_to_a_charging_bull_rush():
    stage = Stage(
        monster(rules="pf1", traits=["spark leap"]), entry("Ann", "party", (4, 0), rules="pf1")
    )
    stage.act("bull-rush", "Ann", [1], {"opportunity": "no"}, options=["charge"])
    assert [e.data["bonus"]["total"] for e in stage.noted("roll")] == [5 + 2 + 10]


@rule("feature.lava-puddle")
def test_lava_fills_its_space_and_burns_whoever_walks_through():
    stage = staged({"name": "lava puddle"}, 1, "pf1")
    stage.act("lava-puddle")
    assert [zone.squares for zone in stage.state.zones] == [{(0, 0)}]
    stage.act("place", "Beast", to=(9, 9))
    stage.end_turn()
    stage.act("move", to=(0, 0), dice=[7, 2])
    assert stage["Ann"].hp == 23 and stage["Ann"].effects


@rule("feature.depleting-spit")
def test_after_its_spit_the_bite_has_no_acid():
    bite = replace(BITE, extra=(Damage(parse_dice("1d4"), "acid"),))
    stage = staged({"name": "depleting spit", "effect": {"damage": "4d4 acid"}}, attacks=[bite])
    assert chosen(stage) != "use"
    stage.act("damage", "Beast", amount=16)
    assert chosen(stage) == "use"
    stage.act("use", "Ann", [10])
    stage.end_turn(2)
    stage.act("attack", "Ann", HIT)
    assert stage["Ann"].hp == 30 - 10 - 3


@rule("feature.hive-mind")
def test_one_of_a_hive_is_neither_flanked_nor_flat_footed_while_another_is_not():
    hive = feature(name="hive mind")
    foes = [entry("Ann", "party", (1, 0)), entry("Bo", "party", (-1, 0))]
    stage = Stage(monster(hive), monster(hive, name="Drone", at=(9, 9)), *foes)
    state, beast = stage.state, stage["Beast"]
    beast.flat_footed = True
    assert not is_flat_footed(state, beast) and not flanks(state, stage["Ann"], beast, frozenset())
    stage.act("dismiss", "Drone")
    assert is_flat_footed(state, beast) and flanks(state, stage["Ann"], beast, frozenset())


def test_an_immunity_may_be_to_one_spell():
    beast = entry("Beast", "foes", (1, 0), immunities=["magic missile"])
    stage = Stage(entry("Ann", "party", (4, 0), like=bundled("wizard")), beast)
    stage.act("cast", "Beast", name="magic missile")
    assert stage["Beast"].hp == 30 and stage.noted("unaffected")


@pytest.mark.parametrize(
    ("passage", "keys"),
    [
        (
            "Once per minute it darts, raising its swim speed to 90 feet for 1 round.",
            {"kind": "sprint", "feet": 90},
        ),
        ("It can take an extra move action during its turn each round.", {"kind": "extra move"}),
        (
            "Creatures within 5 feet take 1d6 points of cold damage at the start of its turn.",
            AURA | {"kind": "energy aura"},
        ),
        ("It has a +1 bonus on attack rolls against orcs.", HATRED | {"kind": "hatred"}),
    ],
)
def test_they_are_read_under_any_title(passage, keys):
    found = read(f"Bog Trick (Ex): {passage}")
    [own] = found.features
    assert own == feature(**keys | {"name": own.name}) and not found.reminders


@pytest.mark.parametrize(
    ("passage", "spells"),
    [
        (
            "Plane Shift (Su): This works like the spell (caster level 9th).",
            [("plane shift", None)],
        ),
        (
            "Sour Wine (Sp): Twice per day it sours wine. "
            "This is the equivalent of a 1st-level spell.",
            [("sour wine", 2)],
        ),
        ("Bless (Sp): Six of them together can use bless, as the spell.", []),
    ],
)
def test_an_ability_that_is_a_spell_is_cast_as_one(passage, spells):
    found = read(passage)
    assert [(each["name"], each["uses"]) for each in summarize(found)["spells"]] == spells
    assert set(reminders(found)) - {"spell-like abilities"} == (set() if spells else {"bless"})


def having_all(rules):
    tables = [VOLLEY, AURA, HATRED, {"name": "sprint", "feet": 60}, {"name": "extra move"}]
    tables += [{"name": "destroys weapons", "effect": {"save": {"kind": "ref", "dc": 12}}}]
    tables += [LEAP, {"name": "lava puddle"}] if rules == "pf1" else [{"name": "extra action"}]
    features = tuple(feature(rules, **table) for table in [*tables, {"name": "change shape"}])
    forms = (bundled("brown bear", rules),)
    return creature("Beast", rules, [BITE, CLAW, SPIKE], features=features, forms=forms)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("rules", ["3.5", "pf1"])
def test_at_random_their_odds_sum_to_one_and_all_can_be_told_and_saved(rules, seed):
    fight = tussle.load(having_all(rules), creature("Ann", rules, hp=60), rules=rules, seed=seed)
    pick, taken = random.Random(seed), set()
    wanted = {
        "volley",
        "sprint",
        "extra-move",
        "extra-action",
        "change-shape",
        "attack",
        "end-turn",
    }
    for _ in range(25):
        if fight.over:
            break
        action = pick.choice([each for each in fight.legal_actions() if each.kind in wanted])
        if action.kind in ("volley", "attack"):
            assert sum(tussle.odds(fight, action).damage.values()) == Fraction(1)
        taken.add(action.kind)
        fight.act(action)
    assert len(taken) > 3 and "{" not in str(fight.narrate(fight.events, lang="ru"))
    assert tussle.Fight.from_json(fight.to_json()).to_json() == fight.to_json()


@pytest.mark.parametrize(("x", "refused"), [(6, False), (7, True)])
def test_a_ray_with_a_range_has_no_increments(x, refused):
    lines = "Full Attack: Ray +2 ranged touch (1d6)\nRay (Ex): Its ray has a range of 30 feet."
    stage = Stage(entry("Beast", "foes", (0, 0), like=read(lines)), entry("Ann", "party", (x, 0)))
    assert bool(stage.refusal("attack", "Ann")) == refused


@rule("feature.sprinting-charge")
def test_an_ordinary_charge_without_a_map_leaves_the_sprint():
    stage = Stage(
        monster(feature(name="sprinting charge", feet=500)), entry("Ann", "party"), grid=False
    )
    stage.act("charge", "Ann", HIT)
    assert stage.state.edition.actions["charge"].allowance(stage.state, stage["Beast"]) == 500
