"""Where grapplers stand: in one another's space while they hold, and apart afterwards."""

from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.state import State
from tussle.engine.table import Table
from tussle.model.scene import Square
from tussle.rules.d20.harm.hazards import entering_hazards, hazards_under
from tussle.rules.d20.space.geometry import ring, straight_line
from tussle.rules.d20.space.grid import PLACED, can_stand, distance_from, square_of
from tussle.rules.dnd35.grapple.holds import linked

_NEARBY: Final = 8  # squares searched on this side of the walls before any square will do


def fits(state: State, group: list[Combatant], square: Square) -> bool:
    """Whether all can stand, as they are arranged, with the first of them on that square."""
    dx, dy = square[0] - group[0].x, square[1] - group[0].y
    return all(can_stand(state, member, (member.x + dx, member.y + dy)) for member in group)


def carry_to(state: State, group: list[Combatant], square: Square, height: int) -> None:
    were_on = hazards_under(state, group)
    dx, dy = square[0] - group[0].x, square[1] - group[0].y
    for member in group:
        member.x += dx
        member.y += dy
        member.height = height
    state.pending += entering_hazards(state, group, were_on)


def _is_open(state: State, start: Square, end: Square) -> bool:
    walls = state.scene.walls
    return not walls or walls.isdisjoint(straight_line(start, end))


def _apart(one: Square, other: Square) -> int:
    return (one[0] - other[0]) ** 2 + (one[1] - other[1]) ** 2


def squares_within(mover: Combatant, host: Combatant) -> list[Square]:
    """Where the smaller space lies wholly in the larger, the nearest to the mover first."""
    slack = host.span - mover.span
    offsets = range(min(0, slack), max(0, slack) + 1)
    squares = [(host.x + dx, host.y + dy) for dx in offsets for dy in offsets]
    here = square_of(mover)
    return sorted(squares, key=lambda square: _apart(square, here))


def way_into(state: State, group: list[Combatant], host: Combatant) -> Square | None:
    """Where the first of the group can enter the host's space. Their hold must exist already."""
    for square in squares_within(group[0], host):
        if fits(state, group, square):
            return square
    return None


def nearest_fit(state: State, group: list[Combatant], least: int = 0) -> Square:
    """At `least` so many squares away."""
    x, y = here = square_of(group[0])
    for radius in range(least, _NEARBY):
        for square in ring(x, y, radius):
            if fits(state, group, square) and _is_open(state, here, square):
                return square
    radius = 1
    while True:
        for square in ring(x, y, radius):
            if fits(state, group, square):
                return square
        radius += 1


def settle(table: Table, state: State, combatant: Combatant) -> None:
    """Move it, with all who are linked to it, if any of them may not stay."""
    if not state.grid or not combatant.present:
        return
    group = linked(state, combatant)
    if not fits(state, group, square_of(combatant)):
        carry_to(state, group, nearest_fit(state, group), combatant.height)
        table.note(PLACED, combatant, to=[combatant.x, combatant.y])


def set_apart(
    state: State, mover: Combatant, anchor: Combatant, wanted: Square | None, feet: int = 5
) -> None:
    """Out of the anchor's space by up to `feet`: nearest to `wanted`, or else the farthest."""
    if not state.grid:
        return
    here, reach = square_of(mover), feet // 5
    offsets = range(1 - mover.span - reach, anchor.span + reach)
    ranked: list[tuple[int, int, Square]] = []
    for x, y in [(anchor.x + dx, anchor.y + dy) for dx in offsets for dy in offsets]:
        away = distance_from(state, x, y, mover, anchor)
        if 0 < away <= feet:
            rank = -away if wanted is None else _apart((x, y), wanted)
            ranked.append((rank, _apart((x, y), here), (x, y)))
    group = linked(state, mover)
    for _, _, square in sorted(ranked):
        if fits(state, group, square) and _is_open(state, here, square):
            carry_to(state, group, square, mover.height)
            return
