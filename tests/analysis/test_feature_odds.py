"""The odds of abilities, against fractions worked out from the rules.

The Beast hits AC 15 on a 10 or more. Ann's saves are at +0.
"""

import json
from dataclasses import replace
from fractions import Fraction as F

import pytest
from featured import BITE, feature
from icepool import Die, d
from staging import creature, entry, weapon

import tussle
from tussle.cli.odds_report import matchup_report
from tussle.model.attacks import NATURAL, Grab
from tussle.model.encounter import Encounter
from tussle.text.language import use_language

BOTH = pytest.mark.parametrize("rules", ["3.5", "pf1"])
HIT = F(11, 20)
PARALYSIS = {"name": "paralysis", "dc": 12, "effect": {"rounds": "1d4+1"}}
STENCH = {"name": "stench", "dc": 13}
CLAW = weapon("claw", 5, "1d3", NATURAL)


def poison(damage):
    return {"name": "poison", "dc": 14, "effect": {"damage": damage}}


def beast(rules, *tables, **figures):
    features = tuple(feature(rules, **table) for table in tables)
    figures = {"attacks": [BITE], "type": "aberration"} | figures
    return creature("Beast", rules, features=features, **figures)


def ann(rules, **figures):
    return creature("Ann", rules, **{"hp": 200} | figures)


def fight_of(actor, target, apart=1):
    """On the actor's turn, with nobody flat-footed."""
    entries = (
        entry(actor.name, "a", (0, 0), actor, {"initiative": 1, "aware": True}),
        entry(target.name, "b", (apart, 0), target, {"initiative": 2, "aware": True}),
    )
    fight = tussle.Fight(Encounter(actor.rules, entries), 0)
    fight.act("end-turn")
    return fight


def amounts(odds):
    return {(each.creature, each.kind, each.name): each.amounts for each in odds.consequences}


def chance(odds, kind, name, who="Ann"):
    return amounts(odds)[who, kind, name][1]


def spread(die):
    return dict(zip(die.outcomes(), die.probabilities(), strict=True))


@BOTH
def test_a_bite_paralyses_when_it_hits_and_the_save_fails(rules):
    odds = tussle.matchup_odds("attack", beast(rules, PARALYSIS), ann(rules)).odds
    assert odds.success == HIT
    assert chance(odds, "ability", "paralysis") == HIT * F(11, 20)
    assert chance(odds, "condition", "paralysed") == HIT * F(11, 20)
    save = odds.steps[-1]
    assert (save.purpose, save.ability, save.actor) == ("save", "paralysis", "Ann")
    assert (save.rolled, save.success) == (HIT, F(9, 20))
    assert [(each.cause, each.chance) for each in odds.failures] == [("attack", 1 - HIT)]


@BOTH
def test_three_paralysing_limbs_are_counted_in_few_branches(rules):
    ghoul = beast(rules, PARALYSIS, attacks=[BITE, CLAW], routine=[BITE, CLAW, CLAW])
    odds = tussle.matchup_odds("full-attack", ghoul, ann(rules), budget=2_500).odds
    assert odds.exact and odds.success == 1 - (1 - HIT) ** 3
    assert chance(odds, "condition", "paralysed") == 1 - (1 - HIT * F(11, 20)) ** 3


@pytest.mark.parametrize(("rules", "second_dc"), [("3.5", 14), ("pf1", 16)])
def test_two_doses_of_poison(rules, second_dc):
    def dose(dc):
        return Die({True: 11 * (dc - 1), False: 400 - 11 * (dc - 1)})

    def second(dc):
        return dose(dc).if_else(d(4), 0)

    spider = beast(rules, poison("1d4 str"), routine=[BITE, BITE])
    odds = tussle.matchup_odds("full-attack", spider, ann(rules)).odds
    expected = dose(14).if_else(d(4) + second(second_dc), second(14))
    assert amounts(odds)["Ann", "ability damage", "str"] == spread(expected)
    assert chance(odds, "ability", "poison") == 1 - (1 - HIT * F(13, 20)) ** 2


@pytest.mark.parametrize("rules", ["3.5", "pf1"])
def test_lost_constitution_is_no_damage_but_may_drop_its_victim(rules):
    def bite(tables, hp):
        victim = replace(ann(rules, hp=hp), hit_dice=4)
        victim = replace(victim, abilities={**victim.abilities, "con": 10})
        return tussle.matchup_odds("attack", beast(rules, *tables), victim).odds

    poisoned = HIT * F(13, 20)
    odds = bite([poison("4 con")], 200)
    assert odds.damage == bite([], 200).damage
    assert amounts(odds)["Ann", "maximum hit points", ""] == {0: 1 - poisoned, 8: poisoned}
    assert bite([poison("10 con")], 200).drops == poisoned


@BOTH
def test_nothing_takes_hold_of_the_immune(rules):
    sapping = {"name": "ability damage", "effect": {"damage": "1d4 str"}}
    attacker = beast(rules, PARALYSIS, poison("1 dex"), sapping)
    odds = tussle.matchup_odds("attack", attacker, ann(rules, type="undead")).odds
    assert odds.success == HIT and not odds.consequences


@BOTH
def test_a_save_is_not_blamed_for_a_failed_grab(rules):
    def failures(*tables):
        grabber = beast(rules, *tables, grab=Grab(("bite",), max_size=0))
        odds = tussle.matchup_odds("grab", grabber, ann(rules)).odds
        return {each.cause: each.chance for each in odds.failures}

    assert len(failures()) > 1 and failures(poison("1d2 wis")) == failures()


@BOTH
def test_what_the_target_does_to_its_attacker_is_counted(rules):
    spines = {**poison("1 dex"), "trigger": "struck"}
    odds = tussle.matchup_odds("attack", ann(rules), beast(rules, spines)).odds
    assert chance(odds, "ability damage", "dex") == HIT * F(13, 20)


@BOTH
def test_using_an_ability_succeeds_when_the_save_fails(rules):
    effect = {"conditions": "shaken", "rounds": "2d4", "save": "will"}
    howl = {"name": "howl", "trigger": "action", "dc": 15, "recharge": "1d4", "effect": effect}
    fight = fight_of(beast(rules, howl), ann(rules))
    odds = tussle.odds(fight, "use", target="Ann", name="howl")
    assert odds.success == chance(odds, "condition", "shaken") == F(14, 20)
    assert [(each.cause, each.chance) for each in odds.failures] == [("save", F(6, 20))]
    assert [step.ability for step in odds.steps] == ["howl"]
    assert [c.value for a, c in tussle.chances(fight).items() if a.kind == "use"] == [F(14, 20)]


@BOTH
def test_a_charge_into_a_stench_may_be_made_sickened(rules):
    fight = fight_of(ann(rules), beast(rules, STENCH), apart=8)
    odds = tussle.odds(fight, "charge", target="Beast")
    sickened = F(12, 20)
    assert chance(odds, "condition", "sickened") == sickened
    assert odds.success == sickened * F(11, 20) + (1 - sickened) * F(13, 20)
    assert [each.cause for each in odds.failures] == ["attack"]


def race(rules, *tables, rounds=3):
    grabber = beast(rules, *tables, grab=Grab(("bite",), max_size=0))
    found = tussle.matchup_odds("grab", grabber, ann(rules), rounds=rounds).race
    assert not found.samples and all(sum(each.values()) == 1 for each in found.rounds)
    return found.rounds


@BOTH
def test_the_race_counts_lost_strength_and_leaves_out_what_would_kill(rules):
    plain = race(rules)
    assert race(rules, STENCH) == race(rules, poison("3d6 con")) == plain
    assert race(rules, poison("4 str"))[-1]["free"] < plain[-1]["free"]


@BOTH
def test_paralysis_wears_off_in_the_race(rules):
    def free(rounds):
        return race(rules, {**PARALYSIS, "effect": {"rounds": rounds}})[-1]["free"]

    assert free(5) < free(1) < race(rules)[-1]["free"]


@BOTH
def test_an_aura_and_a_poison_leave_the_sighting_as_it_is(rules):
    def sighting(tables, effects):
        entries = (
            entry("Beast", "a", (0, 0), beast(rules, *tables), {"hiding": True, "cover": "cover"}),
            entry("Ann", "b", (4, 0), ann(rules), {"effects": effects}),
        )
        return tussle.surprise_odds(Encounter(rules, entries), 400).aware["Ann"].rate

    venom = feature(rules, **poison("1 str")).effect
    assert sighting([STENCH], (venom,)) == pytest.approx(sighting([], ()), abs=0.12)


def test_the_report_and_the_json_tell_it_in_both_languages():
    def ask():
        return tussle.matchup_odds("attack", beast("3.5", poison("1d4 str")), ann("3.5"))

    assert "35.8%  Ann: poison takes hold" in matchup_report(ask())
    assert "Ann: Str damage, 0.9 on average and 4 at most" in matchup_report(ask())
    told = json.loads(json.dumps(ask().to_json()))["consequences"]
    assert [(each["name"], each["chance"]) for each in told] == [
        ("poison", "143/400"),
        ("str", "143/400"),
    ]
    with use_language("ru"):
        assert "Что ещё может случиться" in matchup_report(ask())
