"""Full attacks: flurries, two weapons, and manoeuvres among the blows."""

from dataclasses import replace

import pytest
from dnd35.wrestlers import ann, bob
from staging import Stage, duel, entry, rule, weapon

from tussle.model.attacks import LIGHT, UNARMED
from tussle.rules.d20.attack.routine import iteratives

both = pytest.mark.parametrize("rules", ["3.5", "pf1"])
FEATS = ["improved trip", "improved grapple", "improved unarmed strike"]
FIST = weapon("unarmed strike", 9, "1d8", UNARMED)
SERIES = [weapon(bonus=11), weapon(bonus=6)]


def monk(rules, bab, *bonuses):
    routine = [replace(FIST, bonus=bonus) for bonus in bonuses]
    return ann(rules=rules, bab=bab, attacks=[FIST], routine=routine, feats=FEATS)


@both
@rule("core.full-attack")
def test_a_trip_at_the_full_bonus_leaves_no_extra_attack(rules):
    off_hand = [weapon(bonus=3), weapon("dagger", 3, "1d4", LIGHT)]
    fencer = ann(rules=rules, attacks=[weapon()], routine=off_hand, feats=FEATS)
    for first, name in [(monk(rules, 3, 7, 7), "unarmed strike"), (fencer, "dagger")]:
        stage = Stage(first, bob(rules=rules))
        stage.act("trip", "Bob", [3])
        assert stage.refusal("attack", "Bob", name=name) == "core.full-attack"


@rule("core.full-attack")
def test_after_a_grapple_attempt_the_ordinary_series_goes_on():
    stage = Stage(monk("3.5", 6, 8, 8, 3), bob())
    stage.act("grapple", "Bob", [1])
    stage.act("attack", "Bob", [1])
    assert stage.bonuses("attack") == [9 - 5]
    assert stage.refusal("attack", "Bob") == "core.full-attack"


@rule("core.full-attack")
def test_a_trip_within_a_flurry_has_its_penalty():
    stage = Stage(
        monk("pf1", 6, 7, 7, 2), bob(rules="pf1", hp=1), entry("Cy", "b", (0, 1), rules="pf1")
    )
    stage.act("full-attack", "Bob", [15, 8])
    stage.act("trip", "Cy", [10])
    assert stage.bonuses("pf-trip") == [5 + 2 - 5 - 2]


@rule("core.full-attack")
def test_the_rest_of_a_routine_goes_to_another_target_when_the_first_falls():
    stage = Stage(
        entry("A", "red", (0, 0), routine=SERIES),
        entry("B", "blue", (1, 0), hp=1),
        entry("C", "blue", (0, 1)),
    )
    stage.act("full-attack", "B", [10, 3])
    stage.act("attack", "C", [2])
    assert stage.bonuses("attack") == [6]
    assert stage.refusal("attack", "C") == "core.full-attack"


@rule("core.full-attack", "core.actions")
def test_after_one_attack_it_is_the_move_or_the_rest_of_the_routine():
    goes_on, moves = duel({"routine": SERIES}), duel({"routine": SERIES})
    goes_on.act("attack", "B", [1])
    goes_on.act("attack", "B", [1])
    assert goes_on.refusal("move", to=(-2, 0)) == "core.actions"
    moves.act("attack", "B", [1])
    moves.act("move", to=(0, 1), choices={"opportunity": "no"})
    assert moves.refusal("attack", "B") == "core.actions"


@rule("core.full-attack")
@pytest.mark.parametrize(("bab", "count"), [(0, 1), (5, 1), (6, 2), (11, 3), (16, 4), (21, 4)])
def test_base_attack_gives_four_attacks_at_the_most(bab, count):
    assert iteratives(duel({"bab": bab})["A"]) == count


@rule("core.full-attack")
def test_a_finished_series_with_a_sword_leaves_no_blow_for_the_fist():
    stage = duel({"routine": SERIES, "bab": 11})
    stage.act("attack", "B", [1], name="sword")
    stage.act("attack", "B", [1], name="sword")
    assert stage.refusal("attack", "B", name="unarmed strike") == "core.full-attack"
