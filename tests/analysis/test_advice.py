from dataclasses import replace

import pytest
from staging import entry, weapon

from tussle.api.advice import advise
from tussle.api.fight import Fight
from tussle.api.loading import load
from tussle.model.encounter import Encounter
from tussle.model.messages import IllegalActionError


def fight_of(*entries, seed=0):
    ordered = [replace(each, initiative=50 - n, aware=True) for n, each in enumerate(entries)]
    return Fight(Encounter("3.5", tuple(ordered)), seed)


def ranking(fight):
    return advise(fight, playouts=150).actions


def test_it_finds_what_the_tactic_misses():
    # Both are in reach. The tactic goes for the wounded one; the other kills with any hit.
    fight = fight_of(
        entry("Ann", "a", (0, 0), hp=10, attacks=[weapon(bonus=20, damage="20")]),
        entry("Dummy", "b", (1, 0), entry_fields={"hp": 1}, attacks=[weapon(damage="1")]),
        entry("Killer", "b", (0, 1), hp=5, attacks=[weapon(bonus=20, damage="30")]),
    )
    advice = advise(fight, playouts=400)
    default = next(ranked for ranked in advice.actions if ranked.default)
    assert (advice.best.kind, advice.best.target) == ("attack", "Killer")
    assert default.action.target == "Dummy" and not default.contender
    assert advice.actions[0].win.low > default.win.high
    assert advice.playouts == 400


def test_it_neither_uses_nor_foresees_the_dice_of_the_fight():
    fight, twin = (fight_of(entry("Ann", "a"), entry("Bob", "b"), seed=seed) for seed in (0, 1))
    before = fight.to_json()
    assert ranking(fight) == ranking(twin)
    assert fight.to_json() == before


def test_a_foe_that_it_has_not_noticed_changes_nothing():
    known = [entry("Ann", "a", (0, 0)), entry("Bob", "b", (1, 0))]
    watched = fight_of(*known, entry("Assassin", "b", (0, 3), attacks=[weapon(damage="50")]))
    noticed = ranking(watched)
    watched._state.get("Assassin").unnoticed_by = frozenset(["Ann"])
    assert ranking(watched) == ranking(fight_of(*known)) != noticed


def test_with_no_time_it_gives_the_default():
    advice = advise(fight_of(entry("Ann", "a"), entry("Bob", "b")), seconds=0)
    assert advice.playouts == 1 and advice.actions[0].default


def test_a_fight_that_is_over_has_no_advice():
    fight = fight_of(entry("Ann", "a"), entry("Bob", "b"))
    fight.play()
    with pytest.raises(IllegalActionError, match="over"):
        advise(fight)


def test_a_move_towards_a_foe_is_ranked_once():
    far = [{"creature": "fighter", "side": "a", "at": [0, 0], "initiative": 20, "tactic": "melee"}]
    far += [{"creature": "orc", "side": "b", "at": [14, 0], "initiative": 1}]
    advice = advise(load({"combatant": far}, seed=1), playouts=5)
    assert [each.default for each in advice.actions if each.action.kind == "move"] == [True]


def duel_of(*entries):
    ordered = [replace(each, initiative=50 - n, aware=True) for n, each in enumerate(entries)]
    return Fight(Encounter("3.5", tuple(ordered), grid=False), 0)


def test_a_duel_without_a_map_is_advised_exactly():
    # Any hit fells either, and each hits on 11 or more: the first to strike wins 1/2 / (1 - 1/4).
    figures = {
        "hp": 1,
        "attacks": [weapon(bonus=4, damage="30")],
        "flat_footed": 15,
        "grapple": -40,
    }
    fight = duel_of(entry("Ann", "a", **figures), entry("Bob", "b", **figures))
    advice = advise(fight, seconds=5)
    assert advice.exact and advice.playouts == 0 and advice.best.kind == "attack"
    assert advice.actions[0].win.rate == pytest.approx(2 / 3, abs=1e-4)
    assert not advise(fight, playouts=20).exact


def test_a_hopeless_fight_is_ranked_by_what_the_foes_lose():
    # She has one blow before she dies. The tactic's first weapon does 1, the other 40.
    arms = [weapon("twig", bonus=30, damage="1"), weapon("bite", 30, "40", "natural")]
    ann = entry("Ann", "a", hp=1, attacks=arms)
    bob = entry("Bob", "b", hp=1000, grapple=50, attacks=[weapon(bonus=30, damage="50")])
    advice = advise(fight_of(ann, bob), playouts=900)
    assert advice.verdict == "hopeless" and advice.best.name == "bite"
    default = next(ranked for ranked in advice.actions if ranked.default)
    assert advice.actions[0].foes_left < default.foes_left and not default.contender


def test_a_certain_fight_is_ranked_by_what_its_own_side_keeps():
    arms = [weapon("twig", bonus=30, damage="10"), weapon("bite", 30, "40", "natural")]
    ann = entry("Ann", "a", hp=1000, attacks=arms)
    bob = entry("Bob", "b", hp=30, attacks=[weapon(bonus=30, damage="50")])
    advice = advise(fight_of(ann, bob), playouts=900)
    default = next(ranked for ranked in advice.actions if ranked.default)
    # The bite kills at once. The twig takes three blows, and lets two of 50 through.
    assert advice.verdict == "certain" and advice.actions[0].own_left > 0.98
    assert default.own_left < 0.93
