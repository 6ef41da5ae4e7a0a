"""Dropping or sheathing a weapon."""

from typing import Final

from tussle.engine.action_tags import Tag, tagged
from tussle.engine.combatant import Combatant
from tussle.engine.driver import step
from tussle.engine.edition import ActionRule, Cost, Refusal
from tussle.engine.register import Note, Seen
from tussle.engine.state import State
from tussle.engine.steps import Step, StepName
from tussle.engine.table import Table
from tussle.model.action import Action
from tussle.rules.d20.attack.opportunity import provoke, threateners
from tussle.rules.d20.body.weapons import (
    WEAPONS,
    drop,
)
from tussle.rules.d20.turns.costs import FREE, MOVE
from tussle.rules.d20.turns.legality import may_finish

SHEATHES: Final = Note(WEAPONS, "sheathes", seen=Seen("weapon"))


SHEATHE_STEP: Final = StepName("sheathe")


class Drop(ActionRule):
    """Lets a weapon fall, which is free; or with "sheathe" puts it away, which provokes."""

    kind: str = "drop"
    rule: str = WEAPONS
    accepts: tuple[str, ...] = ("sheathe",)
    tags: frozenset[Tag] = tagged("handles-item")

    def candidates(self, state: State, actor: Combatant) -> list[Action]:
        return [Action(self.kind, name=name) for name in actor.wielding]

    def cost(self, state: State, actor: Combatant, action: Action) -> Cost:
        return MOVE if "sheathe" in action.options else FREE

    def impossible(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        if action.name not in actor.wielding:
            return Refusal(WEAPONS, "not-in-hand", actor=actor.name, weapon=action.name)
        return None

    def perform(self, table: Table, state: State, actor: Combatant, action: Action) -> None:
        if "sheathe" in action.options:
            state.push(Step(SHEATHE_STEP, actor.name, action=action))
            provoke(state, actor, threateners(state, actor, action.threats))
        else:
            drop(table, state, actor, action.name)


@step(SHEATHE_STEP)
def _sheathe(table: Table, state: State, step: Step) -> None:
    actor, action = state.get(step.actor), step.action
    assert action is not None
    if action.name in actor.wielding and may_finish(table, state, actor, action):
        actor.wielding = tuple([held for held in actor.wielding if held != action.name])
        table.note(SHEATHES, actor, weapon=action.name)
