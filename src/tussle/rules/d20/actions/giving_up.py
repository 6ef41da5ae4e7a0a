"""core.morale: yielding, and getting clean away."""

from typing import Final

from tussle.engine.action_tags import Tag, tagged
from tussle.engine.combatant import Combatant
from tussle.engine.edition import ActionRule, Cost, Refusal
from tussle.engine.register import Note, Seen, rule
from tussle.engine.state import State
from tussle.engine.table import Table
from tussle.model.action import Action
from tussle.rules.d20.body.conditions import can_act
from tussle.rules.d20.hooks import edition
from tussle.rules.d20.space.grid import distance
from tussle.rules.d20.turns.costs import FREE

MORALE: Final = rule("core.morale")
YIELDS: Final = Note(MORALE, "yields", seen=Seen())
GETS_AWAY: Final = Note(MORALE, "gets-away", seen=Seen())

_OUT_OF_DANGER: Final = 100  # feet


def pursuers(state: State, actor: Combatant) -> list[Combatant]:
    return [foe for foe in state.combatants if foe.side != actor.side and can_act(foe)]


class Yield(ActionRule):
    """Listed only for one that is set to; the game master can dismiss anyone."""

    kind: str = "yield"
    rule: str = MORALE
    costs: Cost = FREE
    tags: frozenset[Tag] = tagged("mental")
    told: Note = YIELDS

    def candidates(self, state: State, actor: Combatant) -> list[Action]:
        return [Action(self.kind)] if actor.entry.yields_at else []

    def perform(self, table: Table, state: State, actor: Combatant, action: Action) -> None:
        table.note(self.told, actor)
        actor.present = False
        if state.holds:
            edition(state).review_holds(table, state)


class GetAway(Yield):
    kind: str = "get-away"
    tags: frozenset[Tag] = tagged("moves")
    told: Note = GETS_AWAY

    def candidates(self, state: State, actor: Combatant) -> list[Action]:
        return [Action(self.kind)] if actor.entry.flees_at else []

    def refusal(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        near = [
            foe for foe in pursuers(state, actor) if distance(state, actor, foe) < _OUT_OF_DANGER
        ]
        if state.turn.moved and (not state.grid or not near):
            return None
        return Refusal(MORALE, "not-clear-yet", actor=actor.name, feet=_OUT_OF_DANGER)
