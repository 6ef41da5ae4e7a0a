"""Doors. A closed one is a wall."""

from dataclasses import replace
from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.edition import Refusal
from tussle.engine.register import Note, Seen
from tussle.engine.state import State
from tussle.engine.table import Table
from tussle.model.scene import Door
from tussle.rules.d20.space.geometry import gap
from tussle.rules.d20.space.grid import GRID

SWINGS: Final = Note(GRID, "door", seen=Seen("door", "open"))


def door_named(state: State, name: str) -> Door | None:
    """Where the scene has but one, it needs no name."""
    doors = state.scene.doors
    for door in doors:
        if door.name.casefold() == name.casefold() or (not name and len(doors) == 1):
            return door
    return None


def no_such_door(state: State) -> Refusal:
    doors = [door.name for door in state.scene.doors]
    return Refusal(GRID, "name-a-door" if doors else "no-doors", doors=doors)


def is_closed(state: State, door: Door) -> bool:
    return door.squares[0] in state.scene.walls


def squares_from(combatant: Combatant, door: Door) -> int:
    x, y, span = combatant.x, combatant.y, combatant.span
    return min([max(gap(x, span, at[0], 1), gap(y, span, at[1], 1)) for at in door.squares])


def doorway_refusal(state: State, door: Door) -> Refusal | None:
    for combatant in state.combatants:
        if state.grid and combatant.present and not squares_from(combatant, door):
            return Refusal(GRID, "doorway-taken", actor=combatant.name)
    return None


def swing(table: Table, state: State, actor: Combatant | None, door: Door) -> None:
    """Open it if it is closed, and close it if it is open."""
    opens, squares, walls = is_closed(state, door), frozenset(door.squares), state.scene.walls
    state.scene = replace(state.scene, walls=walls - squares if opens else walls | squares)
    table.note(SWINGS, actor, door=door.name, open=opens)
