"""Opening and closing a door."""

from tussle.engine.action_tags import Tag, tagged
from tussle.engine.combatant import Combatant
from tussle.engine.edition import ActionRule, Cost, Refusal
from tussle.engine.state import State
from tussle.engine.table import Table
from tussle.model.action import Action
from tussle.rules.d20.space.doors import (
    door_named,
    doorway_refusal,
    is_closed,
    no_such_door,
    squares_from,
    swing,
)
from tussle.rules.d20.space.grid import GRID
from tussle.rules.d20.turns.costs import MOVE


class OpenDoor(ActionRule):
    """`name` is the door's."""

    kind: str = "open-door"
    rule: str = GRID
    costs: Cost = MOVE
    opens: bool = True
    tags: frozenset[Tag] = tagged("needs-hands")

    def candidates(self, state: State, actor: Combatant) -> list[Action]:
        return [
            Action(self.kind, name=door.name)
            for door in state.scene.doors
            if is_closed(state, door) == self.opens
        ]

    def impossible(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        door = door_named(state, action.name)
        if door is None:
            return no_such_door(state)
        if is_closed(state, door) != self.opens:
            return Refusal(GRID, "door-is-open" if self.opens else "door-is-closed")
        return None if self.opens else doorway_refusal(state, door)

    def refusal(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        door = door_named(state, action.name)
        if door is not None and state.grid and squares_from(actor, door) > 1:
            return Refusal(GRID, "door-too-far", actor=actor.name)
        return None

    def perform(self, table: Table, state: State, actor: Combatant, action: Action) -> None:
        door = door_named(state, action.name)
        assert door is not None
        swing(table, state, actor, door)


class CloseDoor(OpenDoor):
    kind: str = "close-door"
    opens: bool = False
