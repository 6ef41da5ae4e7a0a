"""core.spell-wall: where a spell's wall stands, and what it screens."""

from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.register import rule
from tussle.engine.state import State
from tussle.model.effects import SOLID, Effect
from tussle.model.scene import Square
from tussle.rules.d20.body.conditions import is_there
from tussle.rules.d20.space.geometry import squares_of, straight_line
from tussle.rules.d20.space.grid import square_of

SPELL_WALL: Final = rule("core.spell-wall")


def wall_squares(
    state: State, maker: Combatant | None, at: Square, effect: Effect
) -> frozenset[Square]:
    """Across its maker's view, to each side as far as its radius or until something stops it."""
    assert effect.zone is not None
    stops = set(state.scene.walls)
    for each in state.combatants if effect.zone.wall == SOLID else []:
        if is_there(each):
            stops.update(squares_of(each.x, each.y, each.span))
    upright = maker is None or abs(at[0] - maker.x) >= abs(at[1] - maker.y)
    if at in stops and maker is not None:  # aimed at a creature, it rises just before it
        nearer = [each for each in straight_line(at, square_of(maker)) if each not in stops]
        at = nearer[0] if nearer else at
    squares: set[Square] = set()
    for way in (1, -1):
        for steps in range(effect.radius // 5 + 1):
            square = (at[0], at[1] + way * steps) if upright else (at[0] + way * steps, at[1])
            if square in stops:
                break
            squares.add(square)
    return frozenset(squares)


def standing_in(state: State, squares: frozenset[Square]) -> list[Combatant]:
    return [
        each
        for each in state.combatants
        if is_there(each) and not squares.isdisjoint(squares_of(each.x, each.y, each.span))
    ]


def is_screened_by(state: State, kind: str, one: Combatant, other: Combatant) -> bool:
    """Whether such a wall stands between the two, neither of whom is in it."""
    for zone in state.zones:
        shape = zone.timer.effect.zone
        if shape is not None and shape.wall == kind:
            line = [square_of(one), *straight_line(square_of(one), square_of(other))]
            ends = line[0] in zone.squares or line[-1] in zone.squares
            if not ends and not zone.squares.isdisjoint(line):
                return True
    return False
