"""Steps that wait for the end of a turn, an initiative count or the end of the round."""

from dataclasses import replace
from typing import Final

from tussle.engine.register import rule
from tussle.engine.state import Scheduled, State
from tussle.engine.steps import StepName
from tussle.rules.d20.body.conditions import is_there
from tussle.rules.d20.harm.lasting import END_OF_ROUND

SIMULTANEOUS: Final[str] = rule("start.simultaneous")

NOW: Final = "now"
TURN_END: Final = "turn-end"
COUNT: Final = "count"

BEGIN_TURN: Final[StepName] = StepName("begin-turn")
PLANNED: Final[StepName] = StepName("planned")  # the step that makes a scheduled ruling


def _count_after_turn(state: State, name: str, upcoming: int) -> int | None:
    """After the turn of that creature or, with no name, of anyone."""
    awaited = state.named.get(name)
    gone = awaited is not None and not is_there(awaited) and not awaited.expected
    if awaited is not None and gone and name not in state.order[: state.position + 1]:
        return awaited.initiative if awaited.initiative >= upcoming else None
    if state.position < 0:
        return None
    last = state.get(state.order[state.position])
    has_acted = last is awaited and not last.delaying
    return last.initiative if has_acted or not name else None


def _count_of(state: State, waiting: Scheduled, upcoming: int) -> int | None:
    """The count at which it happens, if that is before the count `upcoming`."""
    if waiting.when == TURN_END:
        return _count_after_turn(state, waiting.step.target, upcoming)
    if waiting.round > state.round:
        return None
    if waiting.when == COUNT:
        return waiting.count if waiting.count > upcoming else None
    return END_OF_ROUND if upcoming == END_OF_ROUND else None


def push_due(state: State, upcoming: int) -> bool:
    """Between turns: push the earliest step whose moment has come, with its count."""
    first, highest = -1, 0
    for index, waiting in enumerate(state.scheduled):
        count = _count_of(state, waiting, upcoming)
        if count is not None and (first < 0 or count > highest):
            first, highest = index, count
    if first < 0:
        return False
    due = state.scheduled[first]
    state.push(replace(due.step, count=highest))
    cancel(state, first)
    if due.when == TURN_END and due.step.target:
        state.scheduled = tuple([_next_in_line(other, due) for other in state.scheduled])
    return True


def _next_in_line(waiting: Scheduled, due: Scheduled) -> Scheduled:
    """One that waited for the same turn now follows whichever comes next."""
    if waiting.when == TURN_END and waiting.step.target == due.step.target:
        return replace(waiting, step=replace(waiting.step, target=""))
    return waiting


def cancel(state: State, index: int) -> None:
    state.scheduled = (*state.scheduled[:index], *state.scheduled[index + 1 :])


def next_round_with(state: State, count: int) -> int:
    """This round, if the count is yet to come in it."""
    if state.position < 0 or count <= state.get(state.order[state.position]).initiative:
        return state.round
    return state.round + 1
