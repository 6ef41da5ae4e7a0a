"""Flurries with manoeuvres, cover with size, causes of fear, touches, and who is still standing."""

from dataclasses import replace

import pytest
from dnd35.wrestlers import BOW, LOSE, WIN, ann, bob, held, hold
from staging import Stage, bundled, entry, rule, setting, weapon

from tussle.api.fight import Fight
from tussle.model.attacks import LIGHT, NATURAL, UNARMED
from tussle.model.creature import Reduction
from tussle.model.dice import Dice
from tussle.model.effects import Effect
from tussle.model.encounter import Encounter

FIST = weapon("unarmed strike", 9, "1d8", UNARMED)
FEATS = ["improved trip", "improved grapple", "improved unarmed strike"]
both = pytest.mark.parametrize("rules", ["3.5", "pf1"])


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


@both
@rule("core.cover")
def test_the_attacker_picks_a_square_of_a_large_target(rules):
    ogre, friend = bob(rules=rules, size=1), entry("Cy", "a", (0, 1), rules=rules)
    assert Stage(ann(rules=rules, attacks=[BOW]), ogre, friend).ac("Bob", "Ann") == 15
    pike = ann((-1, 0), rules=rules, attacks=[weapon("pike", reach_weapon=True)])
    assert Stage(pike, ogre, friend).ac("Bob", "Ann") == 15
    ahead = entry("Di", "a", (0, 0), rules=rules)
    assert Stage(pike, ogre, friend, ahead).ac("Bob", "Ann") == 19


def shooter(**table):
    archer = entry(
        "Cy", "a", (-4, 0), attacks=[BOW], sneak_attack=Dice(2, 6), feats=["precise shot"]
    )
    return hold(Stage(archer, ann(ac=25, flat_footed=25), bob(), **table), "Ann", "Bob")


@rule("grapple.outsider-ranged")
@setting("stray-shot-ac")
def test_a_stray_shot_has_no_sneak_attack_and_by_the_book_meets_the_friends_ac():
    stage = shooter()
    stage.act("attack", "Bob", [12, 2, 4])
    assert stage["Ann"].hp == 26
    stage = shooter(preset="book")
    stage.act("attack", "Bob", [2, 12])
    assert stage.needed("attack") == [25] and stage["Ann"].hp == 30


@setting("grapple-check-modifiers")
@pytest.mark.parametrize(("value", "bonus"), [("grapple-only", 5), ("as-attack-roll", 1)])
def test_whether_conditions_count_on_a_grapple_check(value, bonus):
    stage = held(ann(), bob(), settings={"grapple-check-modifiers": value})
    for name in ("shaken", "sickened"):
        stage.act("condition", "Ann", name=name)
    stage.act("pin", "Bob", LOSE)
    assert stage.bonuses("pin") == [bonus]


@both
@rule("core.conditions")
@pytest.mark.parametrize("rounds", [(0, 0), (0, 3), (3, 0), (3, 3)])
@pytest.mark.parametrize(
    ("first", "second", "worse"),
    [
        ("shaken", "shaken", "frightened"),
        ("shaken", "frightened", "panicked"),
        ("frightened", "shaken", "panicked"),
        ("fatigued", "fatigued", "exhausted"),
    ],
)
def test_fear_and_fatigue_escalate(rules, rounds, first, second, worse):
    stage = Stage(ann(rules=rules), bob(rules=rules))
    stage.act("condition", "Bob", name=first, amount=rounds[0])
    stage.act("condition", "Bob", name=second, amount=rounds[1])
    assert stage.conditions("Bob") == {first, second, worse}


@rule("core.conditions")
def test_fear_eases_as_a_cause_ends_and_one_effect_twice_is_one_cause():
    stage = Stage(ann(), bob())
    for name in ("doom", "doom"):
        stage.act("effect", "Bob", value=Effect(name, conditions=("shaken",), rounds=5))
    assert stage.conditions("Bob") == {"shaken"}
    stage.act("effect", "Bob", value=Effect("howl", conditions=("shaken",), rounds=1))
    assert "frightened" in stage.conditions("Bob")
    stage.end_turn(2)
    assert stage.conditions("Bob") == {"shaken"}


@both
@rule("core.damage")
def test_damage_reduction_does_not_cut_a_touch(rules):
    touch = weapon("touch", 5, "1d8+5", NATURAL, touch=True)
    stage = Stage(ann(rules=rules, attacks=[touch]), bob(rules=rules, reductions=(Reduction(5),)))
    stage.act("attack", "Bob", [15, 3])
    assert stage["Bob"].hp == 22


@rule("core.damage")
def test_but_it_cuts_the_damage_of_a_hold():
    stage = held(ann(), bob(reductions=(Reduction(5),)))
    stage.act("grapple-damage", "Bob", [*WIN, 3])
    assert stage["Bob"].nonlethal == 0


def test_the_books_spellings_are_taken():
    stage = Stage(ann(), bob())
    stage.act("total-defense")
    stage.act("condition", "Bob", name="paralyzed")
    assert stage.ac("Ann", "Bob") == 19 and "paralysed" in stage.conditions("Bob")
    stage.act("remove-condition", "Bob", name="paralyzed")
    assert not stage.conditions("Bob")


@both
@rule("start.ready", "start.delay")
def test_a_readied_action_outlasts_a_delayer_who_steps_in_ahead(rules):
    stage = Stage(ann(rules=rules), bob(rules=rules), entry("Cy", "a", (9, 9), rules=rules))
    stage.act("ready", name="attacks", then={"kind": "attack"})
    stage.end_turn()
    stage.act("delay")
    stage.end_turn()
    stage.act("step-in", actor="Bob")
    stage.act("attack", "Ann", [15, 4, 1])
    assert stage["Bob"].hp == 24
    stage.end_turn()
    assert stage.current == "Cy"


@rule("core.recovery")
@pytest.mark.parametrize(("rules", "rising", "beaten"), [("pf1", 71, 113), ("3.5", 71, 114)])
def test_a_fight_goes_on_while_a_troll_is_about_to_rise(rules, rising, beaten):
    """It has 63 hit points and regains 5 a round."""
    for damage, over in [(rising, False), (beaten, True)]:
        stage = Stage(ann(rules=rules), entry("Troll", "b", (1, 0), like=bundled("troll", rules)))
        stage.act("damage", "Troll", amount=damage)
        assert stage.state.over == over


@rule("4e.turn")
def test_in_4e_the_dazed_have_one_action_and_no_opportunity_attacks():
    stage = Stage(ann(rules="4e"), bob(rules="4e"))
    stage.act("condition", "Bob", name="dazed")
    stage.act("move", to=(0, 2))
    stage.end_turn()
    assert stage.current == "Bob"
    stage.act("drop-prone")
    assert stage.refusal("stand-up") == "4e.turn"


@rule("4e.turn")
@pytest.mark.parametrize(("side", "bonus"), [("a", 5), ("b", 3)])
def test_in_4e_only_an_enemy_gives_cover(side, bonus):
    between = entry("Cy", side, (3, 0), rules="4e")
    stage = Stage(ann(rules="4e", attacks=[BOW]), bob((6, 0), rules="4e"), between)
    stage.act("attack", "Bob", [1])
    assert stage.bonuses("attack") == [bonus]


@rule("4e.turn")
def test_the_4e_log_has_no_threats():
    fight = Fight(Encounter("4e", (ann(rules="4e"), bob(rules="4e"))), 1)
    for _ in range(200):
        if any(event.data.get("outcome") == "threat" for event in fight.events):
            break
        for name in ("Ann", "Bob"):
            fight.act("heal", target=name, amount=30)
        fight.play_turn()
    assert "natural 20" in fight.narrate(explain=True)
    assert "threat" not in fight.narrate(explain=True)
