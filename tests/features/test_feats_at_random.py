"""Creatures that have every feat and class feature, played at random."""

import random
from dataclasses import replace
from fractions import Fraction

import pytest
from featured import feature
from staging import creature, weapon

import tussle
from tussle.model.attacks import TWO_HANDED, UNARMED
from tussle.rules.d20.registry import plain_kinds

SHARED = [
    {"name": "rage"},
    {"name": "smite evil", "uses": 3},
    {"name": "inspire courage", "uses": 3},
]
CLASSES = {
    "3.5": [{"name": "lay on hands", "amount": 9}, {"name": "turn undead", "amount": 2, "uses": 3}],
    "pf1": [
        {"name": "lay on hands", "dice": "1d4", "uses": 3},
        {"name": "channel positive energy", "dice": "1d6", "dc": 13, "uses": 3},
        {"name": "turn undead"},
    ],
}
ARMS = [
    weapon("unarmed strike", 7, "1d4", UNARMED),
    weapon("longbow", 7, "1d4", TWO_HANDED, range=100),
]


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("rules", ["3.5", "pf1"])
def test_whatever_is_offered_can_be_done_and_told_and_saved(rules, seed):
    features = tuple(feature(rules, **table) for table in [*SHARED, *CLASSES[rules]])
    feats, flier = plain_kinds(rules, True), {"size": 1, "other_speeds": {"fly": 40}}
    ann = creature("Ann", rules, ARMS, feats=feats, features=features, bab=8, **flier)
    bob = replace(ann, name="Bob", type="undead", alignment="CE", size=0, space=5, reach=5)
    fight, pick = tussle.load(ann, bob, rules=rules, seed=seed), random.Random(seed)
    taken = set()
    while not fight.over and len(taken) < 14 and len(fight.events) < 400:
        offered = fight.legal_actions()
        action = pick.choice([each for each in offered if each.kind not in taken] or offered)
        taken.add(action.kind)
        fight.act(action)
    assert len(taken) > 5 and "{" not in str(fight.narrate(fight.events, lang="ru"))
    assert tussle.Fight.from_json(fight.to_json()).to_json() == fight.to_json()


@pytest.mark.parametrize("rules", ["3.5", "pf1"])
def test_the_exact_odds_of_a_feats_attack_are_those_of_its_roll(rules):
    """+7 against AC 15 hits on 8 or more."""
    feats = ["vital strike", "improved unarmed strike", "whirlwind attack"]
    ann = creature("Ann", rules, ARMS, feats=feats)
    fight = tussle.load(
        ann, creature("Bob", rules, attacks=[], flat_footed=15), rules=rules, seed=1
    )
    if fight.current != "Ann":
        fight.act("end-turn")
    kind = "vital-strike" if rules == "pf1" else "whirlwind-attack"
    assert tussle.odds(fight, kind, actor="Ann", target="Bob").success == Fraction(13, 20)


def test_the_exact_odds_of_a_shield_slam_are_those_of_its_roll():
    """+7 against AC 15 hits on 8 or more."""
    ann = creature("Ann", "pf1", [weapon("heavy shield", 7, "1d4")], feats=["shield slam"])
    bob = creature("Bob", "pf1", attacks=[], flat_footed=15)
    fight = tussle.load(ann, bob, rules="pf1", seed=1)
    if fight.current != "Ann":
        fight.act("end-turn")
    assert tussle.odds(fight, "attack", actor="Ann", target="Bob").success == Fraction(13, 20)
