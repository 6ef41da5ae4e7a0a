"""Rulings for later: scheduled ones, and initiative rolled ahead."""

from dataclasses import replace
from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.driver import step
from tussle.engine.edition import Refusal
from tussle.engine.register import Note
from tussle.engine.state import Scheduled, State
from tussle.engine.steps import Step
from tussle.engine.table import Table
from tussle.model.action import Action
from tussle.model.encounter import MOMENTS
from tussle.rules.d20.harm.lasting import START_OF_ROUND
from tussle.rules.d20.rulings.ruling import Ruling, SideRuling
from tussle.rules.d20.turns import initiative, schedule

SCHEDULED: Final = Note(schedule.SIMULTANEOUS, "scheduled", secret=True)
COMES_DUE: Final = Note(schedule.SIMULTANEOUS, "comes-due", secret=True)


class Schedule(Ruling):
    """The ruling `then` waits for the moment `name`; `amount` is the count, where it is one.

    For the end of a round, `amount` says how many rounds after this one.
    """

    kind: str = "schedule"
    rule: str = schedule.SIMULTANEOUS
    names: tuple[str, ...] = tuple(MOMENTS)
    needs_anyone: bool = False

    def impossible(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        later = action.then
        if later is None or not state.edition.actions[later.kind].ruling or later.then is not None:
            return Refusal(self.rule, "schedule-needs-ruling")
        # An area may be empty now and not by then.
        on_area = later.to is not None and later.value is not None
        refused = (
            None if on_area else state.edition.actions[later.kind].impossible(state, actor, later)
        )
        return super().impossible(state, actor, action) or refused

    def perform(self, table: Table, state: State, actor: Combatant, action: Action) -> None:
        planned = Step(schedule.PLANNED, action=action.then, count=START_OF_ROUND)
        if action.name == schedule.NOW:
            state.push(planned)
            return
        due = state.round + (max(0, action.amount) if action.name == "round-end" else 0)
        if action.name == schedule.COUNT:
            due = schedule.next_round_with(state, action.amount)
        state.scheduled = (*state.scheduled, Scheduled(action.name, planned, due, action.amount))
        table.note(SCHEDULED, when=action.name, count=action.amount, round=due)


@step(schedule.PLANNED)
def _planned(table: Table, state: State, step: Step) -> None:
    """Make a scheduled ruling. An effect that it begins counts down on the step's count."""
    assert step.action is not None
    ruling, anyone = state.edition.actions[step.action.kind], state.combatants[0]
    possible = ruling.impossible(state, anyone, step.action) is None
    table.note(COMES_DUE, possible=possible)
    if not possible:
        return
    older = {id(active): active for c in state.combatants for active in c.effects}
    ruling.perform(table, state, anyone, step.action)
    for combatant in [] if state.turn.actor else state.combatants:
        combatant.effects = tuple(
            [a if id(a) in older else replace(a, count=step.count) for a in combatant.effects]
        )


class Unschedule(Ruling):
    """`amount` is its place among those that wait, from 0."""

    kind: str = "unschedule"
    rule: str = schedule.SIMULTANEOUS
    needs_anyone: bool = False

    def impossible(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        if not 0 <= action.amount < len(state.scheduled):
            return Refusal(self.rule, "nothing-scheduled")
        return None

    def perform(self, table: Table, state: State, actor: Combatant, action: Action) -> None:
        schedule.cancel(state, action.amount)
        table.note(SCHEDULED, when="never", count=0)


class RollAhead(SideRuling):
    """Rolls their initiative for the next fight."""

    kind: str = "roll-ahead"
    rule: str = initiative.PRE_ROLLED

    def perform(self, table: Table, state: State, actor: Combatant, action: Action) -> None:
        for subject in self.subjects(state, action):
            initiative.roll_ahead(table, state, subject)
