"""The 5-ft step."""

from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.edition import Cost, Refusal
from tussle.engine.state import State
from tussle.engine.table import Table
from tussle.model.action import Action
from tussle.rules.d20.actions.move import Move, hindrance_refusal
from tussle.rules.d20.actions.walking import MOVEMENT, SAFE
from tussle.rules.d20.body.conditions import (
    PRONE,
)
from tussle.rules.d20.body.speed import speed_of
from tussle.rules.d20.space.grid import distance
from tussle.rules.d20.turns.costs import FREE

_LYING: Final = frozenset([PRONE])


class FiveFootStep(Move):
    kind: str = "step"
    costs: Cost = FREE
    accepts: tuple[str, ...] = ()
    walk_flags: frozenset[str] = frozenset([SAFE])

    def candidates(self, state: State, actor: Combatant) -> list[Action]:
        near = super().candidates(state, actor)
        return [
            a for a in near if not a.target or distance(state, actor, state.get(a.target)) <= 15
        ]

    def allowance(self, state: State, actor: Combatant) -> int:
        return 5 if speed_of(state, actor) > 5 else 0

    def refusal(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        if state.turn.moved:
            return Refusal(MOVEMENT, "already-moved", actor=actor.name)
        return hindrance_refusal(actor, _LYING) or super().refusal(state, actor, action)

    def perform(self, table: Table, state: State, actor: Combatant, action: Action) -> None:
        super().perform(table, state, actor, action)
        state.turn.stepped = True
