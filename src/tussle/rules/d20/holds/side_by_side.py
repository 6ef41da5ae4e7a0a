"""Holds in which each keeps a square of its own: the squares beside a holder, and dragging."""

from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.edition import ALLOWED, Refusal
from tussle.engine.holds import Hold
from tussle.engine.register import Note
from tussle.engine.state import State
from tussle.engine.table import Table
from tussle.model.action import Action
from tussle.model.scene import Square
from tussle.rules.d20.actions.walking import push_walk
from tussle.rules.d20.body.conditions import CONDITIONS, PRONE
from tussle.rules.d20.body.speed import speed_of
from tussle.rules.d20.space.forced_paths import feet_along, forced_path
from tussle.rules.d20.space.geometry import gap
from tussle.rules.d20.space.grid import GRID, can_stand, square_of
from tussle.rules.d20.space.paths import BLOCKED, Field
from tussle.rules.d20.space.sight import walled_off_from

# Marks a hold while its holder is on the move; the edition lets the two share a space meanwhile.
DRAGGING: Final = "dragging"


def squares_beside(state: State, holder: Combatant, victim: Combatant) -> list[Square]:
    """The open squares adjacent to the holder, the nearest to the victim first."""
    ranked = [
        (abs(x - victim.x) + abs(y - victim.y), x, y)
        for x in range(holder.x - victim.span, holder.x + holder.span + 1)
        for y in range(holder.y - victim.span, holder.y + holder.span + 1)
        if gap(x, victim.span, holder.x, holder.span) or gap(y, victim.span, holder.y, holder.span)
    ]
    ranked.sort()
    return [
        (x, y)
        for _, x, y in ranked
        if can_stand(state, victim, (x, y))
        and not walled_off_from(state, x, y, victim.span, holder)
    ]


def _field(state: State, holder: Combatant, victim: str) -> Field:
    """The map once the drag has begun: the victim comes along, so it is not in the way."""
    begun = state.copy()
    for hold in state.holds:
        if hold.holder == holder.name and hold.victim == victim:
            begun.change_hold(hold, marks=hold.marks | {DRAGGING})
    return Field(begun, begun.get(holder.name))


def _half_speed(state: State, holder: Combatant) -> int:
    return speed_of(state, holder) // 10 * 5


def _path(state: State, field: Field, action: Action) -> list[Square]:
    if action.path or action.to is None:
        return list(action.path)
    return field.route(action.to, _half_speed(state, field.mover))


def drag_refusal(state: State, holder: Combatant, action: Action) -> Refusal | None:
    """Why it cannot take the action's target to `to`, or along `path`, at half speed."""
    if PRONE in holder.conditions:
        return Refusal(CONDITIONS, "barred-by", actor=holder.name, condition=PRONE)
    if not state.grid or (not action.path and action.to in (None, square_of(holder))):
        return None
    field, budget = _field(state, holder, action.target), _half_speed(state, holder)
    path = _path(state, field, action)
    cost = field.cost(path)
    if cost == BLOCKED or cost > budget or not field.can_stop(path[-1]):
        return Refusal(GRID, "no-way-there", actor=holder.name, feet=budget)
    return None


def push_drag(table: Table, state: State, hold: Hold, action: Action, told_as: Note) -> None:
    """The holder's walk. Push the step that ends with `stop_dragging` first."""
    holder, victim = state.get(hold.holder), state.get(hold.victim)
    path: list[Square] = []
    feet = 0
    if state.grid:
        field = _field(state, holder, victim.name)
        path = forced_path(field, action) or _path(state, field, action)
        feet = feet_along(field, path)
    state.change_hold(hold, marks=hold.marks | {DRAGGING})
    table.note(told_as, holder, victim, feet=feet, to=list(path[-1]) if path else None)
    if path or not state.grid:
        state.turn.moved = True
        # ALLOWED, since the hold may bar every other way of walking.
        push_walk(state, holder, action, path, frozenset([ALLOWED]))


def stop_dragging(state: State, hold: Hold) -> Hold:
    return state.change_hold(hold, marks=hold.marks - {DRAGGING})
