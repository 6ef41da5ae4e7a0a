"""The library, as a program uses it."""

import json
from dataclasses import replace
from itertools import product

import pytest
from staging import Stage, creature, entry, rule

import tussle
from tussle import Fight, IllegalActionError, InputError
from tussle.model.encounter import Encounter


def duel(ask=(), seed=1, apart=1):
    """A acts first, and B is flat-footed: AC 13."""
    entries = (
        entry("A", "red", (0, 0), entry_fields={"initiative": 20}),
        entry("B", "blue", (apart, 0), entry_fields={"initiative": 10}),
    )
    return Fight(Encounter("3.5", entries), seed, ask=ask)


def hp(fight, name="B"):
    return fight.combatants[name].hp


def test_the_same_seed_repeats_a_fight_and_another_does_not():
    def story(seed):
        fight = tussle.load("ogre", "brown bear", seed=seed)
        fight.play()
        return fight.narrate(explain=True)

    assert story(5) == story(5) != story(6)


def test_an_illegal_action_names_its_rule_and_changes_nothing():
    fight = duel(apart=4)
    before = fight.to_json()
    with pytest.raises(IllegalActionError, match=r"20 ft away.*core\.grid") as refused:
        fight.act("attack", target="B")
    assert (refused.value.rule, fight.to_json()) == ("core.grid", before)


@pytest.mark.parametrize(
    ("kind", "fields", "words"),
    [
        ("atack", {}, "“attack”"),
        ("attack", {"target": "Bb"}, "“B”"),
        ("attack", {"traget": "B"}, "“target”"),
        ("attack", {"target": "B", "options": "flank"}, "“flanking”"),
        ("move", {"to": "north"}, r"\[x, y\]"),
    ],
)
def test_a_malformed_action_is_another_error_and_names_the_fix(kind, fields, words):
    with pytest.raises(InputError, match=words):
        duel().act(kind, **fields)


def test_every_legal_action_can_be_taken():
    actions = duel().legal_actions()
    assert {"attack", "total-defence", "end-turn"} <= {action.kind for action in actions}
    for action in actions:
        duel().act(action)


def test_options_give_the_roll_or_the_rule():
    options = {option.action.kind: option for option in duel(apart=4).options()}
    charge, attack = options["charge"], options["attack"]
    assert (charge.cost, charge.rolls[0].bonus.total, charge.rolls[0].against.total) == (
        "full-round",
        7,
        13,
    )
    assert (attack.refusal.rule, attack.waivable) == ("core.grid", True)


def test_undo_takes_back_one_input_and_never_rerolls():
    fight = duel(seed=4)
    first = fight.act("attack", target="B")
    assert fight.undo() and not fight.undo()
    assert hp(fight) == 30
    assert fight.act("attack", target="B") == first
    assert fight.undo() and fight.redo() and not fight.redo()


@pytest.mark.parametrize(
    "reply", [{"reply": 8}, {"total": 13}, {"reply": "hit"}, {"reply": 6, "modifier": 2}]
)
def test_a_question_takes_the_face_the_total_or_the_outcome(reply):
    fight = duel(ask=["A"])
    fight.act("attack", target="B")
    assert (fight.question.purpose, fight.question.against.total) == ("attack", 13)
    fight.answer(**reply)
    fight.answer([4])
    assert (fight.question, hp(fight)) == (None, 24)


@pytest.mark.parametrize("reply", [0, 21, "perhaps", [3, 4]])
def test_an_impossible_answer_leaves_the_question_standing(reply):
    fight = duel(ask=["A"])
    fight.act("attack", target="B")
    with pytest.raises(InputError):
        fight.answer(reply)
    assert fight.question.purpose == "attack"


@rule("core.override")
def test_an_override_in_mid_step_sets_aside_the_answers_that_no_longer_fit():
    fight = duel(ask=["A"])
    fight.act("attack", target="B")
    fight.answer(20)
    fight.answer(19)
    assert str(fight.question.dice) == "2d8"
    fight.act("edit", target="B", value=replace(creature("B"), type="undead"))
    assert str(fight.question.dice) == "1d8"
    events = fight.answer(4)
    assert hp(fight) == 24
    assert [event.data["answer"] for event in events if event.type == "set-aside"] == [19]


@rule("core.override")
def test_the_game_master_may_allow_what_a_rule_forbids():
    fight = duel(apart=4)
    events = fight.act("attack", target="B", allow=True, dice=[15, 3])
    assert (events[0].rule, hp(fight)) == ("core.override", 25)
    with pytest.raises(IllegalActionError):
        fight.act("attack", target="A", allow=True)


@rule("core.override")
def test_a_ruling_can_end_a_fight_and_reopen_it():
    fight = duel()
    fight.act("set", target="B", name="hp", amount=-10)
    assert (fight.over, fight.winner) == (True, "red")
    fight.act("set", target="B", name="hp", amount=5)
    assert (fight.over, fight.current) == (False, "A")
    fight.act("end-fight")
    assert (fight.over, fight.winner) == (True, None)


@pytest.mark.parametrize(("reactions", "attacks"), [("always", 1), ("never", 0)])
def test_reactions_can_be_set(reactions, attacks):
    fight = duel()
    fight.act("end-turn")
    fight.control("A", reactions=reactions)
    events = fight.act("move", to=(5, 0))
    assert sum(event.type == "opportunity" for event in events) == attacks


@pytest.mark.parametrize("seed", range(3))
def test_a_twin_saved_and_reloaded_at_every_question_stays_equal(seed):
    def start():
        return tussle.load("tiger", "fighter", seed=seed, ask=["Tiger", "Fighter"])

    fight, twin = start(), start()
    while not fight.over:
        twin = Fight.from_json(json.loads(json.dumps(twin.to_json())))
        for each in (fight, twin):
            each.answer() if each.question else each.play_turn()
        assert twin.question == fight.question
    assert twin.to_json() == fight.to_json()


@pytest.mark.parametrize(
    ("change", "code"),
    [
        ({"format": 99}, "fight-too-new"),
        ({"moments": [{}]}, "damaged-fight"),
        ({"title": None}, "damaged-fight"),
        ({"tussle": 1}, "not-a-saved-fight"),
    ],
)
def test_a_save_that_cannot_be_opened_says_why(change, code):
    with pytest.raises(InputError) as refused:
        Fight.from_json(duel().to_json() | change)
    assert refused.value.code == code


def test_the_narration_gives_the_roll_its_modifiers_and_the_result():
    fight = duel(apart=4)
    events = fight.act("charge", target="B", dice=[8, 4])
    assert [line.strip() for line in fight.narrate(events).splitlines()] == [
        "A charges 15 ft at B.",
        "A attacks B with sword: 15 (d20: 8 +5, +2 charge) against AC 13 (−2 flat-footed) — a hit.",
        "B takes 6 damage (d8: 4 +2); 24 hp left.",
    ]
    assert "+3 base attack, +2 Str, +2 charge [core.charge]" in fight.narrate(events, explain=True)


def test_the_defender_in_an_opposed_roll_is_asked_to_resist():
    fight = duel(ask=["B"])
    fight.act("grapple", target="B", dice=[15, 10])
    assert fight.describe(fight.question) == "B resists A, an opposed grapple check (d20+5)"


@pytest.mark.parametrize(
    ("rules", "kind"),
    [
        *product(["3.5", "pf1"], ["attack", "grapple", "trip", "rake", "hold-rope", "use"]),
        *product(["4e"], ["attack", "grapple"]),
    ],
)
def test_an_action_against_nobody_asks_for_its_target(rules, kind):
    stage = Stage(entry("A", "a", rules=rules), entry("B", "b", rules=rules))
    with pytest.raises(IllegalActionError) as refused:
        stage.act(kind)
    assert refused.value.code == "needs-target"
