"""Runs pending steps, and whole unattended fights."""

from collections.abc import Callable
from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.edition import Tactic
from tussle.engine.state import State
from tussle.engine.steps import Step, StepName
from tussle.engine.table import Table
from tussle.model.action import Action

StepFunction = Callable[[Table, State, Step], None]

STEPS: Final[dict[str, StepFunction]] = {}

# Every edition runs these two: one takes an action; the other, which asks nothing, follows
# whenever no work is left, to end a turn or the fight.
ACT: Final = StepName("act")
SETTLE: Final = Step(StepName("settle"))


def step(name: StepName) -> Callable[[StepFunction], StepFunction]:
    """Declare the function that runs the steps of this name."""

    def declare(function: StepFunction) -> StepFunction:
        assert name not in STEPS, f"the step {name} is declared twice"
        STEPS[name] = function
        return function

    return declare


def push_action(state: State, actor: Combatant, action: Action) -> None:
    """Queue an action that has been found legal."""
    state.push(Step(ACT, actor.name, action=action))


def run_step(table: Table, state: State) -> None:
    if len(state.pending) == 1:
        # Popping a list's last item reallocates it, which costs more than a new list.
        pending = state.pending[0]
        state.pending = []
    else:
        pending = state.pending.pop()
    STEPS[pending.name](table, state, pending)
    if not state.pending:
        STEPS[SETTLE.name](table, state, SETTLE)


def run_pending(table: Table, state: State) -> None:
    """Go on until someone must choose an action, or the fight is over."""
    while state.pending:
        run_step(table, state)


def play_out(table: Table, state: State, tactic: Tactic) -> None:
    run_pending(table, state)
    while not state.over:
        actor = state.get(state.turn.actor)
        push_action(state, actor, tactic.act(state, actor))
        run_pending(table, state)
