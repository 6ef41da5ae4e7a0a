"""The roll that an action would call for, found by starting it on a copy of the fight."""

from dataclasses import replace
from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.driver import push_action, run_step
from tussle.engine.questions import CHECK, CHOICE, CONTEST, TOTAL, Answer, Question
from tussle.engine.state import State
from tussle.engine.table import Table
from tussle.engine.turn import Turn
from tussle.model.action import Action

_MOST_STEPS: Final = 50


class _Peek(Table):
    """Lets every reaction pass, and notes the first d20 that the actor is asked for."""

    def __init__(self, state: State, actor: str) -> None:
        super().__init__(state, True)
        self.actor = actor
        self.first: Question | None = None
        self.rivals: list[Question] = []
        self._ended = False
        self._holding = [hold.limb for hold in state.holds if hold.holder == hold.victim == actor]
        self._contesting = False
        self._zones = [zone.timer.effect.name for zone in state.zones]

    def answer(self, question: Question) -> Answer:
        if question.kind == CHOICE:
            return Answer(word=question.options[-1 if question.reaction else 0])
        own = question.creature == self.actor
        label = "" if question.bonus is None else question.bonus.label
        looking = own and self.first is None and not self._ended
        if looking and question.kind == TOTAL and label in self._holding:
            self.rivals.append(question)  # a spell that holds the actor rolls first
        elif looking and label in self._zones:
            self._ended = True  # the area rolls, and what follows is no roll of the action's
        elif looking and question.kind in (CHECK, CONTEST, TOTAL):
            self.first = replace(question, against=None) if self.rivals else question
            self._contesting = question.kind == CONTEST
        elif self._contesting and not own and question.kind == CONTEST:
            self.rivals.append(question)
        else:
            self._contesting = False
        # Wildly unequal, so that no opposed roll is tied and rolled again for ever.
        return Answer(question.dice.count, modifier=0 if own or question.kind != CONTEST else 1_000)


def first_roll(state: State, actor: Combatant, action: Action) -> list[Question]:
    """The actor's first d20 in a legal action, followed by the rolls that oppose it."""
    copy = state.copy()
    copy.pending.clear()
    if copy.scene.traps:  # its roll would give a trap away
        copy.scene = replace(copy.scene, traps=())
    table = _Peek(copy, actor.name)
    push_action(copy, copy.get(actor.name), action)
    for _ in range(_MOST_STEPS):
        if not copy.pending or table.first is not None or copy.turn.actor != state.turn.actor:
            break
        run_step(table, copy)
    return [] if table.first is None else [table.first, *table.rivals]


def as_if_its_turn(state: State, name: str) -> State:
    """A copy in which that creature has a fresh turn, with nothing else moved on."""
    copy = state.copy()
    copy.turn = Turn(name, True, True)
    copy.turn_number += 1
    actor = copy.get(name)
    actor.marks = frozenset()
    return copy
