"""Withdrawing."""

from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.edition import Cost, Refusal
from tussle.engine.state import State
from tussle.model.action import Action
from tussle.rules.d20.actions.move import Move, hindrance_refusal
from tussle.rules.d20.actions.walking import SAFE_START
from tussle.rules.d20.body.conditions import (
    PRONE,
)
from tussle.rules.d20.body.speed import speed_of
from tussle.rules.d20.turns.costs import FULL_ROUND, STANDARD

_NO_WITHDRAWAL: Final = frozenset([PRONE, "blinded"])


class Withdraw(Move):
    """Double speed; or single speed, for a creature limited to one action."""

    kind: str = "withdraw"
    walk_flags: frozenset[str] = frozenset([SAFE_START])

    def candidates(self, state: State, actor: Combatant) -> list[Action]:
        return [] if state.grid else [Action(self.kind)]

    def cost(self, state: State, actor: Combatant, action: Action) -> Cost:
        return STANDARD if state.turn.single else FULL_ROUND

    def allowance(self, state: State, actor: Combatant) -> int:
        return speed_of(state, actor) * (1 if state.turn.single else 2)

    def refusal(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        return hindrance_refusal(actor, _NO_WITHDRAWAL) or super().refusal(state, actor, action)
