"""core.teleport: going elsewhere at once, out of any hold."""

from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.register import Note, Seen, rule
from tussle.engine.state import State
from tussle.engine.table import Table
from tussle.model.effects import ANCHORING
from tussle.model.scene import Square
from tussle.rules.d20.body.bonds import bonds_on
from tussle.rules.d20.body.conditions import is_there
from tussle.rules.d20.body.flying import fly_speed
from tussle.rules.d20.body.holdable import SWALLOWED
from tussle.rules.d20.harm.binding import unbind
from tussle.rules.d20.harm.hazards import entering_hazards, hazards_under
from tussle.rules.d20.hooks import edition
from tussle.rules.d20.space.grid import distance_from, make_room, nearest_room, put, square_of
from tussle.rules.d20.space.sight import walled_off_from

TELEPORT: Final = rule("core.teleport")
TELEPORTS: Final = Note(TELEPORT, "teleports", seen=Seen("freed", without=["to"]))
ANCHORED: Final = Note(TELEPORT, "anchored", seen=Seen())

_SQUARES_TO_SAFETY: Final = 8


def teleport(table: Table, state: State, who: Combatant, to: Square | None, feet: int) -> None:
    """To that square, or else away from its foes. Only what it has swallowed goes along."""
    if any(ANCHORING in active.effect.tags for active in who.effects):
        table.note(ANCHORED, who)
        return
    bonds = bonds_on(who)
    for bond in bonds:
        unbind(table, state, who, bond.effect.name)
    left = [h for h in state.holds_of(who) if h.kind != SWALLOWED or h.victim == who.name]
    for hold in left:
        state.remove_hold(hold)
    were_on = hazards_under(state, [who])
    if state.grid:
        who.height = 0
        put(state, who, nearest_room(state, who, to or _away_from_foes(state, who, feet)))
    table.note(TELEPORTS, who, to=[who.x, who.y] if state.grid else None, freed=bool(left or bonds))
    for hold in left:
        other = state.get(hold.other(who.name))
        if not fly_speed(other) and hold.victim == other.name:
            other.height = 0
        make_room(table, state, other)
    if state.holds:
        edition(state).review_holds(table, state)
    state.pending += entering_hazards(state, [who], were_on)


def _away_from_foes(state: State, who: Combatant, feet: int) -> Square:
    """The square in its sight, 40 ft off at most, that is farthest from the nearest foe."""
    foes = [c for c in state.combatants if c.side != who.side and is_there(c)]
    best, room = square_of(who), -1
    for squares in range(min(_SQUARES_TO_SAFETY, feet // 5), 0, -1):
        for dx, dy in ((-1, 0), (1, 0), (0, -1), (0, 1)):
            x, y = who.x + dx * squares, who.y + dy * squares
            if (x, y) in state.scene.walls or walled_off_from(state, x, y, 1, who):
                continue
            nearest = min([distance_from(state, x, y, who, foe) for foe in foes], default=0)
            if nearest > room:
                best, room = (x, y), nearest
    return best
