"""Distances and lines between boxes of squares. Whole numbers only, so every build agrees."""

from typing import Final

from tussle.engine.combatant import Combatant
from tussle.model.scene import Square

# Lines are drawn between points just inside the corners, on a finer lattice, so that one which
# grazes an edge, or runs along the seam between two walls, falls clearly on one side.
FINE: Final = 16


def gap(one: int, one_span: int, other: int, other_span: int) -> int:
    """Squares to step along one axis to get from one box into the other."""
    if other >= one + one_span:
        return other - one - one_span + 1
    if one >= other + other_span:
        return one - other - other_span + 1
    return 0


def squares_apart(one: Combatant, other: Combatant) -> int:
    """In king's moves: a quick bound below any distance."""
    return max(gap(one.x, one.span, other.x, other.span), gap(one.y, one.span, other.y, other.span))


def feet(across: int, along: int, cheap_diagonals: bool) -> int:
    """Every second diagonal is 10 ft."""
    longer, shorter = (across, along) if across > along else (along, across)
    return 5 * (longer if cheap_diagonals else longer + shorter // 2)


def squares_of(x: int, y: int, span: int) -> list[Square]:
    if span == 1:
        return [(x, y)]
    return [(x + dx, y + dy) for dx in range(span) for dy in range(span)]


def overlap(one: Combatant, other: Combatant) -> bool:
    return (
        gap(one.x, one.span, other.x, other.span) == 0
        and gap(one.y, one.span, other.y, other.span) == 0
        and one.height == other.height
    )


def straight_line(start: Square, end: Square) -> list[Square]:
    """The squares after `start`, up to `end`."""
    dx, dy = end[0] - start[0], end[1] - start[1]
    steps = max(abs(dx), abs(dy))
    return [
        (
            start[0] + (2 * dx * n + steps) // (2 * steps),
            start[1] + (2 * dy * n + steps) // (2 * steps),
        )
        for n in range(1, steps + 1)
    ]


def ring(x: int, y: int, radius: int) -> list[Square]:
    """The squares exactly `radius` king's moves away, the straightest first."""
    if not radius:
        return [(x, y)]
    squares: list[Square] = []
    for offset in range(radius + 1):
        for side in [offset, -offset] if offset else [0]:
            squares += [(x + radius, y + side), (x - radius, y + side)]
            if offset < radius:
                squares += [(x + side, y + radius), (x + side, y - radius)]
    return squares


def corners(x: int, y: int, span: int) -> list[Square]:
    left, top, side = x * FINE + 1, y * FINE + 1, span * FINE - 2
    return [(left, top), (left + side, top), (left, top + side), (left + side, top + side)]


def crosses(start: Square, end: Square, x: int, y: int, span: int) -> bool:
    """Whether the line between two points from `corners` touches a box."""
    left, top, right, bottom = x * FINE, y * FINE, (x + span) * FINE, (y + span) * FINE
    if max(start[0], end[0]) < left or min(start[0], end[0]) > right:
        return False
    if max(start[1], end[1]) < top or min(start[1], end[1]) > bottom:
        return False
    dx, dy = end[0] - start[0], end[1] - start[1]
    # The corners' cross products with the line are one of each pair, subtracted.
    upper, lower = dx * (top - start[1]), dx * (bottom - start[1])
    near, far = dy * (left - start[0]), dy * (right - start[0])
    return min(upper, lower) <= max(near, far) and min(near, far) <= max(upper, lower)


def on_opposite_sides(one: Square, other: Square, target: Combatant) -> bool:
    """Whether the line between two squares' centres passes through opposite borders."""
    ax, ay, bx, by = 2 * one[0] + 1, 2 * one[1] + 1, 2 * other[0] + 1, 2 * other[1] + 1
    left, top, side = 2 * target.x, 2 * target.y, 2 * target.span
    return _through(ax, ay, bx, by, left, top, side) or _through(ay, ax, by, bx, top, left, side)


def _through(ax: int, ay: int, bx: int, by: int, left: int, top: int, side: int) -> bool:
    if ax > bx:
        ax, ay, bx, by = bx, by, ax, ay
    if not (ax < left and bx > left + side):
        return False
    run = bx - ax
    for border in (left, left + side):
        height = ay * run + (by - ay) * (border - ax)
        if not top * run <= height <= (top + side) * run:
            return False
    return True
