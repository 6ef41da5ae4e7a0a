"""Exact odds against fractions worked out from the rules.

Unless a case says otherwise a creature has 30 hp, AC 15 (touch 12, flat-footed 13), Str 14,
Dex 14, base attack +3 and a sword +5 (1d8+2); grapple +5 in 3.5, CMB +5 and CMD 17 in Pathfinder.
"""

from fractions import Fraction as F

import pytest
from staging import creature, weapon

from tussle.api.matchups import matchup_odds
from tussle.model.attacks import NATURAL, Attach, Grab
from tussle.model.creature import Reduction


def d20(bonus, needed):
    """An attack roll, with its natural 1 and 20."""
    return F(max(1, min(19, 21 - needed + bonus)), 20)


def opposed(lead):
    """Of the 400 pairs of faces, n(n+1)/2 lose by a margin; ties go to the higher modifier."""
    if lead <= 0:
        return 1 - opposed(-lead) if lead else F(1, 2)
    losing = max(0, 19 - lead)
    return 1 - F(losing * (losing + 1) // 2, 400)


def after_opportunity(hits, bonus, cmd):
    """Pathfinder: a sword's 1d8+2, twice over on a critical hit, is a penalty on the roll."""
    faces = range(1, 9)
    critical = F(1, 20) * hits
    plain = sum(d20(bonus - a - 2, cmd) for a in faces) / 8
    doubled = sum(d20(bonus - a - b - 4, cmd) for a in faces for b in faces) / 64
    return (1 - hits) * d20(bonus, cmd) + (hits - critical) * plain + critical * doubled


CLAW = weapon("claw", 9, "1d8+6", NATURAL)
BEAST = {"size": 1, "type": "animal", "attacks": [CLAW], "grab": Grab(("claw",))}
BEAST_35, BEAST_PF = BEAST | {"grapple": 14}, BEAST | {"cmb": 11, "cmd": 23}
WRESTLER = {"feats": ["improved grapple"]}
UNARMED = {"attacks": []}
HARD = {"reductions": (Reduction(6),)}
# The sword gets through damage reduction 6 on a 5 or more; a critical 2d8+4 on all but two 1s.
CUTS_HARD = (F(11, 20) - F(11, 400)) * F(1, 2) + F(11, 400) * F(63, 64)
# With 10 hp, a claw of 7 to 10 leaves the target standing. Any other fells it, and then there is
# no check, unless a critical 2d8+12 kills it: only 21 of its 64 rolls are under 20.
LEFT_STANDING = (F(15, 20) - F(15, 400)) * F(4, 8)
FELLED = LEFT_STANDING + F(15, 400) * F(21, 64)
SWARM = {"subtypes": ["swarm"]}
LEECH = {"attacks": [weapon("bite", 4, "1", NATURAL)], "attach": Attach("bite")}
DEFENCES = {"saves": {"fort": 16, "ref": 13, "will": 12}, "hit_dice": 4}

CASES = [
    ("3.5", "attack", None, {}, {}, F(11, 20)),
    ("3.5", "attack", "flat-footed", {}, {}, F(13, 20)),
    ("3.5", "attack", None, {}, {"ac": 40}, F(1, 20)),
    ("3.5", "attack", None, {"attacks": [weapon(bonus=30)]}, {}, F(19, 20)),
    ("3.5", "attack", None, {"size": -2, "attacks": [CLAW]}, {}, F(15, 20)),
    ("3.5", "attack", "held", {"attacks": [weapon(grip="light")]}, {}, d20(5 - 4, 15)),
    ("3.5", "attack", "held", {}, {}, 0),
    ("3.5", "grapple", None, {}, {}, F(9, 20) * d20(5, 12) * F(1, 2)),
    ("3.5", "grapple", None, {"grapple": 7}, {"grapple": 4}, F(9, 20) * F(14, 20) * F(264, 400)),
    ("3.5", "grapple", None, {}, {"grapple": 9}, F(9, 20) * F(14, 20) * opposed(-4)),
    ("3.5", "grapple", None, WRESTLER | {"grapple": 9}, {}, F(14, 20) * opposed(4)),
    ("3.5", "grapple", None, {}, UNARMED, F(14, 20) * F(1, 2)),
    ("3.5", "grapple", "flat-footed", {}, {}, d20(5, 10) * F(1, 2)),
    ("3.5", "grapple", None, HARD, {}, (1 - CUTS_HARD) * F(14, 20) * F(1, 2)),
    ("3.5", "grapple", None, {}, {"size": 2}, 0),
    ("3.5", "grapple", None, {}, SWARM, 0),
    ("3.5", "grab", None, BEAST_35, {"hp": 60}, d20(9, 15) * opposed(9)),
    ("3.5", "grab", "flat-footed", BEAST_35, {"hp": 60}, d20(9, 13) * opposed(9)),
    ("3.5", "grab", None, BEAST_35, {"hp": 10}, LEFT_STANDING * opposed(9) + FELLED),
    ("3.5", "grab", None, BEAST_35, {"size": 1}, 0),
    ("3.5", "grab", None, {}, {}, 0),
    ("3.5", "pin", None, {"grapple": 8}, {}, opposed(3)),
    ("3.5", "pin", "apart", {}, {}, 0),
    ("3.5", "escape", None, {}, BEAST_35, opposed(-9)),
    ("3.5", "escape", "pinned", {"grapple": 6}, {}, opposed(1)),
    ("3.5", "escape", None, {}, {"grapple": 25}, 0),
    ("3.5", "full-attack", None, {"routine": [weapon(), weapon(bonus=0)]}, {}, 1 - F(9 * 14, 400)),
    ("3.5", "charge", None, {}, {}, d20(7, 15)),
    ("3.5", "charge", None, {"size": 2, "reach": 20}, {}, d20(7, 15)),
    ("pf1", "attack", None, {}, {}, F(11, 20)),
    ("pf1", "attack", "held", {}, {}, d20(5 - 2, 15 - 2)),
    ("pf1", "grapple", None, {}, UNARMED, d20(5, 17)),
    ("pf1", "grapple", None, {}, {}, after_opportunity(F(11, 20), 5, 17)),
    ("pf1", "grapple", None, {"cmb": 14}, {}, after_opportunity(F(11, 20), 14, 17)),
    ("pf1", "grapple", None, WRESTLER, {}, d20(7, 17)),
    ("pf1", "grapple", "flat-footed", {}, {}, d20(5, 15)),
    ("pf1", "grapple", None, WRESTLER, {"size": 3, "cmd": 45}, F(1, 20)),
    ("pf1", "grapple", None, {}, SWARM, 0),
    ("pf1", "grab", None, BEAST_PF, {"hp": 60}, d20(9, 15) * d20(11 + 4, 17)),
    ("pf1", "grab", None, BEAST_PF, {"size": 2}, 0),
    ("pf1", "grab", None, LEECH, {}, d20(4, 15)),
    ("pf1", "pin", None, {"cmb": 8, "cmd": 21}, {"cmd": 18}, d20(13, 16)),
    ("pf1", "escape", None, {"cmb": 4}, {"cmd": 21}, d20(4, 19)),
    ("4e", "attack", None, {}, {}, F(11, 20)),
    ("4e", "attack", "flat-footed", {}, {}, F(13, 20)),
    ("4e", "grapple", None, DEFENCES, DEFENCES, d20(2 + 2, 13)),
    ("4e", "grapple", None, DEFENCES, DEFENCES | {"size": 2}, 0),
    ("4e", "escape", None, {"skills": {"athletics": 9, "acrobatics": 0}}, DEFENCES, F(14, 20)),
    ("4e", "pin", None, DEFENCES, DEFENCES, 0),
]


def ask(rules, action, actor, target, **more):
    return matchup_odds(
        action, creature("Ann", rules, **actor), creature("Bob", rules, **target), **more
    )


@pytest.mark.parametrize(("rules", "action", "given", "actor", "target", "expected"), CASES)
def test_the_chance_of_success(rules, action, given, actor, target, expected):
    odds = ask(rules, action, actor, target, given=given).odds
    assert odds.exact
    assert odds.success == expected
    assert odds.success + sum(failure.chance for failure in odds.failures) == 1
    assert bool(odds.reason) == (expected == 0)


def test_a_grapple_is_told_step_by_step_with_each_way_of_failing():
    odds = ask("3.5", "grapple", {"grapple": 7}, {"grapple": 4}).odds
    assert [(step.actor, step.rolled, step.success) for step in odds.steps] == [
        ("Bob", 1, F(11, 20)),
        ("Ann", F(9, 20), F(14, 20)),
        ("Ann", F(9 * 14, 400), F(264, 400)),
    ]
    assert [(failure.rule, failure.chance) for failure in odds.failures] == [
        ("grapple.start-opportunity", F(11, 20)),
        ("grapple.start-touch", F(9, 20) * F(6, 20)),
        ("grapple.check", F(9 * 14, 400) * F(136, 400)),
    ]


def test_the_reason_for_no_chance_is_the_rule_and_not_a_roll_before_it():
    assert "too large" in ask("3.5", "grab", BEAST_35, {"size": 1, "ac": 28}).odds.reason
    assert "+5 against +25" in ask("3.5", "grapple", {}, {"grapple": 25}).odds.reason


def test_the_damage_of_a_full_attack_equals_icepool():
    icepool = pytest.importorskip("icepool")

    def swing(bonus):
        plain = icepool.d8 + 2
        confirmed = (icepool.d20 + bonus >= 15).if_else(2 @ icepool.d8 + 4, plain)
        return icepool.d20.map(lambda n: 0 if n + bonus < 15 else confirmed if n >= 19 else plain)

    routine = [weapon(bonus=bonus, threat=19) for bonus in (11, 6, 1)]
    odds = ask("3.5", "full-attack", {"routine": routine}, {"hp": 100}).odds
    total = swing(11) + swing(6) + swing(1)
    assert odds.damage == {n: F(ways, total.denominator()) for n, ways in total.items()}


def test_the_chance_to_drop_the_target():
    # 8 hp and more than 8 damage: a 7 or 8 on the die, or 5 and up on a critical hit's 2d8.
    odds = ask("3.5", "attack", {}, {"hp": 8}).odds
    assert odds.drops == (F(11, 20) - F(11, 400)) * F(2, 8) + F(11, 400) * F(58, 64)


@pytest.mark.parametrize("rules", ["3.5", "pf1"])
def test_a_pounce_makes_every_attack_and_both_rakes_at_the_charge_bonus(rules):
    claw, rake = weapon("claw", 9, "1d2", NATURAL), weapon("rake", 7, "1d2", NATURAL)
    cat = {"routine": [claw, claw], "rakes": (rake, rake), "traits": ["pounce"]}
    odds = ask(rules, "pounce", cat, {}).odds
    assert odds.success == 1 - (1 - d20(11, 15)) ** 2 * (1 - d20(9, 15)) ** 2
    assert odds.mean_damage == 2 * (d20(11, 15) + d20(9, 15)) * F(21, 20) * F(3, 2)


def test_past_the_budget_it_samples_says_so_and_agrees():
    odds = ask("pf1", "grapple", {}, {}, budget=5).odds
    assert not odds.exact and odds.to_json()["samples"] == 4000
    assert odds.success == pytest.approx(after_opportunity(F(11, 20), 5, 17), abs=0.025)
    assert sum(odds.damage_taken.values()) == 1


def test_dice_too_wide_to_count_are_sampled():
    odds = ask("3.5", "attack", {"attacks": [weapon(damage="30d100")]}, {}).odds
    assert not odds.exact
    assert odds.success == pytest.approx(F(11, 20), abs=0.025)


def chain(rounds, *turns):
    """The chances to be free, held and pinned, by each turn's table of transitions."""
    now, history = (1, 0, 0), []
    for _ in range(rounds):
        for turn in turns:
            now = tuple(sum(now[i] * turn[i][j] for i in range(3)) for j in range(3))
        history.append(dict(zip(("free", "held", "pinned"), now, strict=True)))
    return tuple(history)


def test_the_race_in_third_edition():
    win = opposed(4)
    takes, gets_out = F(14, 20) * win, 1 - win
    # A pin that is not renewed ends with the pinner's turn.
    attacker = [(1 - takes, takes, 0), (0, 1 - win, win), (0, 1 - win, win)]
    defender = [(1, 0, 0), (gets_out, win, 0), (0, gets_out, win)]
    race = ask("3.5", "grapple", WRESTLER | {"grapple": 9}, {"hp": 1}, rounds=4).race
    assert race.rounds == chain(4, attacker, defender)
    assert not race.samples


def test_the_race_in_fourth_edition():
    takes, gets_out = d20(4, 13), F(14, 20)
    attacker = [(1 - takes, takes, 0), (0, 1, 0), (0, 0, 1)]
    # The standard action is traded for a second try.
    stays = (1 - gets_out) ** 2
    defender = [(1, 0, 0), (1 - stays, stays, 0), (0, 0, 1)]
    victim = DEFENCES | {"skills": {"athletics": 9, "acrobatics": 0}}
    assert ask("4e", "grapple", DEFENCES, victim, rounds=3).race.rounds == chain(
        3, attacker, defender
    )


def test_the_race_in_pathfinder():
    takes, keeps = d20(7, 17), d20(7 + 5, 17 - 2)
    # Pinned: no Dexterity and −4. The pinner loses its Dexterity too; its feat gives +2.
    keeps_pin, gets_out, leaves_pin = d20(12, 17 - 2 - 4), d20(5, 19 - 2), d20(5, 19 - 2)
    attacker = [(1 - takes, takes, 0), (1 - keeps, 0, keeps), (1 - keeps_pin, 0, keeps_pin)]
    defender = [(1, 0, 0), (gets_out, 1 - gets_out, 0), (leaves_pin, 0, 1 - leaves_pin)]
    assert ask("pf1", "grapple", WRESTLER, {}, rounds=3).race.rounds == chain(3, attacker, defender)


def test_a_shield_leaves_both_hands_free_for_the_question_of_a_grapple():
    # CMB +8 against a flat-footed CMD of 14 needs a 6.
    found = matchup_odds("grapple", "fighter", "orc", given="flat-footed", rules="pf1")
    assert found.success == F(3, 4)


def test_a_pathfinder_trip_is_told_against_cmd():
    steps = matchup_odds("trip", "fighter", "orc", given="flat-footed", rules="pf1").odds.steps
    assert [(step.success, step.text[-10:]) for step in steps] == [(F(3, 4), "against 14")]


def test_nobody_escapes_from_a_stirge_since_it_only_attaches():
    assert matchup_odds("escape", "fighter", "stirge").success == 0
