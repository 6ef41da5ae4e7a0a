"""A fight that format 1 saved between two saves against one fireball."""

import json
from pathlib import Path

import tussle

# Three ogres of 29 hp. The damage was typed as 20, and A's save as 19, which makes it.
SAVED = Path(__file__).with_name("fireball-half-done.json")


def test_it_keeps_the_answers_that_were_given():
    fight = tussle.Fight.from_json(json.loads(SAVED.read_text(encoding="utf-8")))
    assert (fight.question.creature, fight.question.purpose) == ("B", "save")
    fight.answer(2)
    assert fight.question.creature == "C"
    fight.answer(3)
    assert [fight.combatants[name].hp for name in "ABC"] == [29 - 10, 29 - 20, 29 - 20]
    assert "set-aside" not in [event.type for event in fight.events]
