"""A person's reply to a question, checked and turned into an answer."""

import re
from collections.abc import Sequence
from dataclasses import replace

from tussle.api.arguments import expect, expect_optional, several
from tussle.engine.questions import CHANCE, CHECK, CHOICE, OUTCOMES, PICK, Answer, Question
from tussle.engine.scripted import check_fits
from tussle.model.messages import InputError, unknown

_FACE = re.compile(r"\s*[0-9]{1,7}\s*")
_SYNONYMS = {"hit": "success", "miss": "failure", "yes": "success", "no": "failure"}


def outcomes_of(question: Question) -> list[str]:
    """The words that answer a question without a die."""
    if question.kind in (CHOICE, PICK):
        return list(question.options)
    if question.kind in (CHECK, CHANCE):
        return OUTCOMES if question.threat else OUTCOMES[:2]
    return []


def make_answer(
    question: Question, reply: int | str | Sequence[int] | None, total: int | None, modifier: int
) -> Answer:
    expect_optional("reply", reply, int, str, Sequence)
    expect_optional("total", total, int)
    expect("modifier", modifier, int)
    words = outcomes_of(question)
    if isinstance(reply, str) and question.kind not in (CHOICE, PICK) and _FACE.fullmatch(reply):
        reply = int(reply)  # as `input` or a chat gives it
    if isinstance(reply, str) and words:
        spellings = _SYNONYMS | {word.casefold(): word for word in words}
        word = reply if reply in words else spellings.get(reply.strip().casefold(), reply)
        if word not in words:
            raise unknown("answer", reply, words)
        return Answer(word=word, typed=True)
    if question.kind == CHOICE:
        raise InputError("answer-needs-option", options=words)
    if total is not None:
        answer = _from_total(question, total)
        return replace(answer, modifier=answer.modifier + modifier)
    if reply is None or isinstance(reply, str):
        raise InputError("answer-needs-number", dice=str(question.dice))
    if isinstance(reply, int):
        check_fits(question, reply)
        return Answer(reply, modifier=modifier, typed=True)
    dice, faces = question.dice, several("reply", reply, int)
    if len(faces) != dice.count or not all(1 <= face <= dice.sides for face in faces):
        raise InputError("impossible-faces", faces=list(faces), dice=str(dice))
    return Answer(sum(faces), faces, modifier=modifier, typed=True)


def _from_total(question: Question, total: int) -> Answer:
    """A total that the dice cannot give is taken all the same, the difference as a ruling."""
    dice = question.dice
    rest = total - (question.bonus.total if question.bonus else 0)
    least, most = dice.count, dice.count * dice.sides
    rolled = rest // dice.times
    if question.kind in (CHANCE, PICK):
        check_fits(question, rolled)
    if not least <= rolled <= most:
        # Nothing says that it was a natural 1 or 20.
        rolled = max(least + question.naturals, min(most - question.naturals, rolled))
    return Answer(rolled, modifier=rest - rolled * dice.times, typed=True)
