"""A side's own inputs, and the example bot that is built on them."""

import random
import runpy
from pathlib import Path

import pytest

import tussle

EXAMPLES = Path(__file__).parents[2] / "examples"
SECRETS = ("Lurker", "Doppel")


def ambush(first="Mira", **options):
    """Mira sees Doppel as a stranger, 30 ft away, and has not noticed Lurker."""
    entries = [
        {"creature": "fighter", "name": "Mira", "side": "party", "at": [0, 0]},
        {"creature": "orc", "name": "Doppel", "alias": "Stranger", "side": "foes", "at": [6, 0]},
        {"creature": "orc", "name": "Lurker", "side": "foes", "at": [0, 9]},
    ]
    for each in entries:
        each["initiative"] = 20 if each["name"] == first else 5
    fight = tussle.load({"combatant": entries}, seed=1, **options)
    fight.act("noticed", "Lurker", options=["unnoticed"])
    return fight


def refusal(call):
    with pytest.raises(tussle.TussleError) as caught:
        call()
    assert caught.value.__cause__ is None
    return caught.value


@pytest.mark.parametrize(
    "ask",
    [
        lambda fight, name: fight.act("attack", name, side="party"),
        lambda fight, name: fight.act("aid", "Stranger", targets=[name], side="party"),
        lambda fight, name: fight.act("end-turn", actor=name, side="party"),
        lambda fight, name: fight.act(
            "ready", name="moves", then={"kind": "attack", "target": name}, side="party"
        ),
        lambda fight, name: fight.options_for("party", name),
        lambda fight, name: fight.legal_actions(name, side="party"),
    ],
)
def test_an_unnoticed_creature_is_as_unknown_as_one_that_is_not_there(ask):
    fight = ambush()
    hidden, absent = (str(refusal(lambda n=n: ask(fight, n))) for n in ("Lurker", "Lurkey"))
    assert hidden == absent.replace("Lurkey", "Lurker")
    assert "Doppel" not in absent


def test_a_foe_is_attacked_and_refused_under_its_alias():
    fight = ambush()
    assert fight.combatants_for("party")["Doppel"].known_as == "Stranger"
    too_far = str(refusal(lambda: fight.act("attack", "stranger", side="party")))
    reasons = " ".join(str(each.refusal) for each in fight.options_for("party"))
    for text in (too_far, reasons):
        assert "Stranger" in text and "Doppel" not in text
    rolls = [e for e in fight.act("charge", "Stranger", side="party") if e.type == "roll"]
    assert rolls and not any("against" in each.data for each in rolls)


def test_a_side_does_not_learn_whose_turn_it_is_nor_act_for_a_foe():
    fight = ambush(first="Lurker")
    assert fight.current == "Lurker"
    assert fight.legal_actions(side="party") == []
    for actor, code in (
        (None, "not-your-turn"),
        ("Mira", "not-your-turn"),
        ("Stranger", "not-yours"),
    ):
        error = refusal(lambda actor=actor: fight.act("total-defence", actor=actor, side="party"))
        assert (error.code, error.message.args) == (code, {})


@pytest.mark.parametrize(
    "fields",
    [
        {"action": "damage", "target": "Stranger", "amount": 99},
        {"action": "attack", "target": "Stranger", "allow": True},
        {"action": "attack", "target": "Stranger", "options": ["allowed"]},
        {"action": "charge", "target": "Stranger", "dice": [20]},
    ],
)
def test_rulings_and_waivers_are_the_game_masters(fields):
    assert refusal(lambda: ambush().act(side="party", **fields)).code == "for-the-game-master"


def test_a_side_answers_only_its_own_question():
    fight = ambush(ask=["Mira"])
    fight.act("charge", "Stranger", side="party")
    assert refusal(lambda: fight.answer(1, side="foes")).code == "no-question"
    (roll,) = [each for each in fight.answer(1, side="party") if each.type == "roll"]
    assert (roll.data["outcome"], "against" in roll.data) == ("failure", False)


def test_a_foes_freedom_of_movement_is_not_given_as_a_reason():
    fight = ambush()
    fight.act("place", "Doppel", to=(1, 0))
    fight.act("set-hold", "Doppel", name="Mira")
    fight.act("effect", "Doppel", effect="freedom of movement")
    told = [str(each.refusal) for each in fight.options_for("party")]
    assert "freedom" in " ".join(str(each.refusal) for each in fight.options())
    assert "freedom" not in " ".join(told)


@pytest.mark.parametrize("seed", range(3))
def test_the_example_bot_plays_a_fight_out_and_keeps_the_secrets(seed):
    fight, rng = ambush(ask=["Mira"]), random.Random(seed)
    referee = runpy.run_path(str(EXAMPLES / "chat_bot.py"))["Referee"](fight, "party")
    said = [referee.news(), referee.reply("look"), referee.reply("move 0 9")]
    assert "Stranger" in said[1] and not any(name in "".join(said) for name in SECRETS)
    for _ in range(400):
        if not fight.over:
            said.append(referee.reply(rng.choice(["auto", "auto", "look", "1", "3", "12", "what"])))
    assert fight.over
    assert "Doppel" not in "".join(said)
