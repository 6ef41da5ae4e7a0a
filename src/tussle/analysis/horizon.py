"""Leaving out what cannot matter before an action ends, so that more of its states are equal."""

from typing import Final

from tussle.engine.active_effects import ActiveEffect
from tussle.engine.branching import BranchingTable
from tussle.engine.questions import Answer, Question
from tussle.engine.state import State
from tussle.rules.d20.actions.use_feature import RECHARGE
from tussle.rules.d20.harm.afflictions import ONSET_ROLL
from tussle.rules.d20.harm.effects import DURATION_ROLL

_WAITS: Final = frozenset([DURATION_ROLL.purpose, ONSET_ROLL.purpose, RECHARGE.purpose])


class OneTurnTable(BranchingTable):
    """A duration outlasts the turn whatever is rolled, so one outcome stands for them all."""

    def answer(self, question: Question) -> Answer:
        if question.purpose in _WAITS:
            return Answer(question.dice.count * question.dice.sides)
        return super().answer(question)


def _name_of(active: ActiveEffect) -> str:
    return active.effect.name


def merge_effects(state: State, last_round: int) -> None:
    """Put effects in one order, and keep one of the doses that wait until after that round."""
    for combatant in state.combatants:
        if len(combatant.effects) > 1:
            kept: list[ActiveEffect] = []
            for active in sorted(combatant.effects, key=_name_of):
                repeats = bool(kept) and _name_of(kept[-1]) == _name_of(active)
                if not (repeats and is_dormant(active, last_round)):
                    kept.append(active)
            if tuple(kept) != combatant.effects:
                combatant.effects = tuple(kept)


def is_dormant(active: ActiveEffect, last_round: int) -> bool:
    """Whether it is a dose that does nothing up to the end of that round."""
    course = active.effect.course
    if course is None or course.doses_add:
        return False
    return active.due + active.next_save - 1 > last_round
