"""Moving over foes, or landing on them: the way there, and who lies under the body."""

from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.edition import Refusal
from tussle.engine.state import State
from tussle.model.action import Action
from tussle.model.attacks import Attack
from tussle.model.scene import Square
from tussle.rules.d20.actions.walking import MOVEMENT, push_walk
from tussle.rules.d20.body.conditions import is_there
from tussle.rules.d20.body.holdable import is_swallowed
from tussle.rules.d20.body.speed import speed_of
from tussle.rules.d20.feature_triggers import push_after_move
from tussle.rules.d20.space.geometry import gap, squares_of
from tussle.rules.d20.space.grid import GRID, distance, distance_from
from tussle.rules.d20.space.paths import Field
from tussle.rules.d20.space.sight import walled_off_from

_BODY: Final = Attack("body", 0, reach=5)


def _way_to(state: State, mover: Combatant, target: Combatant) -> list[Square]:
    """To a square beside it, with 5 ft of speed left for the last step."""
    if not state.grid or distance(state, mover, target) <= 5:
        return []
    return Field(state, mover).approach(target, _BODY, speed_of(state, mover) - 5)


def way_refusal(state: State, mover: Combatant, target: Combatant) -> Refusal | None:
    feet = speed_of(state, mover)
    if not feet:
        return Refusal(MOVEMENT, "no-speed", actor=mover.name)
    x, y = [(mover.x, mover.y), *_way_to(state, mover, target)][-1]
    walled = state.grid and walled_off_from(state, x, y, mover.span, target)
    if walled or distance_from(state, x, y, mover, target) > 5:
        return Refusal(GRID, "no-way-there", actor=mover.name, feet=feet)
    return None


def push_approach(state: State, mover: Combatant, action: Action, flags: frozenset[str]) -> None:
    path = _way_to(state, mover, state.get(action.target))
    state.turn.moved = True
    if path:
        push_after_move(state, mover, action, 5 * len(path))
        push_walk(state, mover, action, path, flags)


def _under(state: State, mover: Combatant, square: Square) -> list[Combatant]:
    return [
        other
        for other in state.combatants
        if other is not mover and is_there(other) and not is_swallowed(state, other)
        if not gap(square[0], mover.span, other.x, other.span)
        and not gap(square[1], mover.span, other.y, other.span)
        and abs(other.height - mover.height) <= 5 * mover.span
    ]


def footprint(
    state: State, mover: Combatant, target: Combatant, action: Action, largest: int
) -> tuple[Square | None, list[Combatant]]:
    """Where its body covers the target and the most other foes of that size or less, and those.

    Without a map they are the action's `targets`.
    """
    if not state.grid:
        named = [state.get(name) for name in dict.fromkeys((target.name, *action.targets))]
        return None, [each for each in named if each.size <= largest and each is not mover]
    best: tuple[Square | None, list[Combatant]] = (None, [target])
    nearest_first = sorted(
        [
            (abs(x - mover.x) + abs(y - mover.y), x, y)
            for x in range(target.x - mover.span + 1, target.x + target.span)
            for y in range(target.y - mover.span + 1, target.y + target.span)
            if max(abs(x - mover.x), abs(y - mover.y)) <= mover.span
            and state.scene.walls.isdisjoint(squares_of(x, y, mover.span))
        ]
    )
    for _, x, y in nearest_first:
        under = _under(state, mover, (x, y))
        fair = all(c is target or (c.side != mover.side and c.size <= largest) for c in under)
        if fair and under and (best[0] is None or len(under) > len(best[1])):
            best = ((x, y), under)
    return best
