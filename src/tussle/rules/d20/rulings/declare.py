"""An action that Tussle has no rule for, which the game master declares."""

from typing import Final

from tussle.engine.action_tags import Tag, tagged
from tussle.engine.combatant import Combatant
from tussle.engine.edition import ActionRule, Cost
from tussle.engine.register import OWN_SIDE, Note
from tussle.engine.state import State
from tussle.engine.table import Table
from tussle.model.action import Action
from tussle.rules.d20.attack.opportunity import provoke, threateners
from tussle.rules.d20.rulings.ruling import OVERRIDE
from tussle.rules.d20.turns.costs import COSTS

DECLARES: Final = Note(OVERRIDE, "declares", seen=OWN_SIDE)


class Declare(ActionRule):
    """Any other action: `name` says what it is, and one option what it costs."""

    kind: str = "declare"
    rule: str = OVERRIDE
    accepts: tuple[str, ...] = (*COSTS, "provokes")
    tags: frozenset[Tag] = tagged("special-ability", "mental")

    def candidates(self, state: State, actor: Combatant) -> list[Action]:
        return []

    def cost(self, state: State, actor: Combatant, action: Action) -> Cost:
        return next((cost for cost in COSTS if cost in action.options), self.costs)

    def perform(self, table: Table, state: State, actor: Combatant, action: Action) -> None:
        cost = self.cost(state, actor, action)
        table.note(DECLARES, actor, state.named.get(action.target), what=action.name, cost=cost)
        if "provokes" in action.options or action.threats:
            provoke(state, actor, threateners(state, actor, action.threats))
