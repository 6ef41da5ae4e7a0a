"""Ending the turn."""

from tussle.engine.action_tags import Tag, tagged
from tussle.engine.combatant import Combatant
from tussle.engine.edition import ActionRule, Cost
from tussle.engine.state import State
from tussle.engine.table import Table
from tussle.model.action import Action
from tussle.rules.d20.turns.costs import ACTIONS, FREE
from tussle.rules.d20.turns.rounds import FINISH_TURN


class EndTurn(ActionRule):
    kind: str = "end-turn"
    rule: str = ACTIONS
    costs: Cost = FREE
    tags: frozenset[Tag] = tagged("timing")

    def perform(self, table: Table, state: State, actor: Combatant, action: Action) -> None:
        state.push(FINISH_TURN)
