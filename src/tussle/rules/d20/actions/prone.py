"""Dropping prone, and standing up."""

from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.driver import step
from tussle.engine.edition import ActionRule, Cost, Refusal
from tussle.engine.state import State
from tussle.engine.steps import Step, StepName
from tussle.engine.table import Table
from tussle.model.action import Action
from tussle.rules.d20.actions.walking import MOVEMENT
from tussle.rules.d20.attack.opportunity import provoke, threateners
from tussle.rules.d20.body.conditions import PRONE, add_condition, remove_condition
from tussle.rules.d20.turns.costs import FREE, MOVE
from tussle.rules.d20.turns.legality import may_finish

STAND_UP_STEP: Final = StepName("stand-up")


class DropProne(ActionRule):
    kind: str = "drop-prone"
    rule: str = MOVEMENT
    costs: Cost = FREE

    def candidates(self, state: State, actor: Combatant) -> list[Action]:
        return [] if PRONE in actor.conditions or actor.height else [Action(self.kind)]

    def perform(self, table: Table, state: State, actor: Combatant, action: Action) -> None:
        add_condition(table, state, actor, PRONE)


class StandUp(ActionRule):
    kind: str = "stand-up"
    rule: str = MOVEMENT
    costs: Cost = MOVE

    def candidates(self, state: State, actor: Combatant) -> list[Action]:
        return [Action(self.kind)] if PRONE in actor.conditions else []

    def impossible(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        return (
            None if PRONE in actor.conditions else Refusal(MOVEMENT, "not-prone", actor=actor.name)
        )

    def perform(self, table: Table, state: State, actor: Combatant, action: Action) -> None:
        state.push(Step(STAND_UP_STEP, actor.name, action=action))
        provoke(state, actor, threateners(state, actor, action.threats))


@step(STAND_UP_STEP)
def _stand_up(table: Table, state: State, step: Step) -> None:
    actor = state.get(step.actor)
    if may_finish(table, state, actor, step.action or Action(StandUp().kind)):
        remove_condition(table, actor, PRONE)
