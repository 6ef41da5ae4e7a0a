"""The asking table: the answers so far; otherwise it stops with a question."""

from dataclasses import dataclass
from typing import Final

from tussle.engine.questions import CHOICE, Answer, Question
from tussle.engine.register import Note
from tussle.engine.rolling import RollingTable
from tussle.engine.scripted import Script
from tussle.engine.table import Table
from tussle.model.dice import Dice

SET_ASIDE: Final = Note("core.override", "set-aside", secret=True)

DICE_CONTROLS: Final = ["roll", "ask", "ask-unless-secret"]
REACTION_CONTROLS: Final = ["tactic", "always", "never", "ask"]


@dataclass(frozen=True)
class Control:
    """Who answers for a creature. Under "always" and "never" its tactic makes other choices."""

    dice: str = "roll"
    reactions: str = "tactic"


@dataclass(frozen=True)
class Slot:
    """Which question of which pending step an answer belongs to. Never its position."""

    depth: int  # of the step, in the stack
    rule: str
    creature: str
    purpose: str
    occurrence: int
    dice: Dice


class NeedAnswerError(Exception):
    """Stops the step in hand, which is run again once the question has its answer."""


class AskingTable(Table):
    def __init__(
        self,
        rolling: RollingTable,
        controls: dict[str, Control],
        answers: dict[Slot, Answer],
        script: Script,
    ) -> None:
        super().__init__(rolling.state, True)
        self.rolling = rolling
        self.controls = controls
        self.answers = answers
        self.script = script
        self.waiting: tuple[Slot, Question] | None = None
        self._depth = 0
        self._asked: dict[tuple[str, str, str], int] = {}
        self._used: set[Slot] = set()

    def begin_step(self) -> None:
        self._depth = len(self.state.pending)
        self._asked = {}
        self._used = set()

    def end_step(self) -> None:
        """Forget the step's answers, and show those that a person gave and that no longer fit."""
        for slot in [slot for slot in self.answers if slot.depth == self._depth]:
            answer = self.answers.pop(slot)
            if answer.typed and slot not in self._used:
                who = self.state.named.get(slot.creature)
                self.note(SET_ASIDE, who, purpose=slot.purpose, answer=answer.word or answer.rolled)

    def answer(self, question: Question) -> Answer:
        subject = (question.rule, question.creature, question.purpose)
        occurrence = self._asked.get(subject, 0)
        self._asked[subject] = occurrence + 1
        slot = Slot(self._depth, *subject, occurrence, question.dice)
        answer = self.answers.get(slot)
        if answer is None or (question.kind == CHOICE and answer.word not in question.options):
            answer = self.script.answer(question) or self._unasked(question)
        if answer is None:
            self.waiting = (slot, question)
            raise NeedAnswerError
        self.answers[slot] = answer
        self._used.add(slot)
        return answer

    def _unasked(self, question: Question) -> Answer | None:
        """The answer, where no person is to be asked for it."""
        control = self.controls.get(question.creature) or Control()
        if question.kind != CHOICE:
            asked = control.dice == "ask" or (control.dice != "roll" and not question.secret)
            return None if asked else self.rolling.answer(question)
        if control.reactions == "ask":
            return None
        if question.reaction and control.reactions != "tactic":
            return Answer(word=question.options[0 if control.reactions == "always" else -1])
        return self.rolling.answer(question)
