"""core.effect: who is caught in an area."""

from tussle.engine.combatant import Combatant
from tussle.engine.state import State
from tussle.model.action import Action
from tussle.model.effects import BURST, Effect
from tussle.model.scene import Square
from tussle.rules.d20.body.conditions import is_there
from tussle.rules.d20.body.holdable import is_swallowed
from tussle.rules.d20.hooks import edition
from tussle.rules.d20.space.geometry import feet, gap
from tussle.rules.d20.space.grid import distance
from tussle.rules.d20.space.sight import walled_off, walled_off_from


def feet_to_square(state: State, combatant: Combatant, square: Square) -> int:
    """Over the ground."""
    across = gap(square[0], 1, combatant.x, combatant.span)
    along = gap(square[1], 1, combatant.y, combatant.span)
    return feet(across, along, edition(state).cheap_diagonals)


def in_area(state: State, centre: Square, radius: int) -> list[Combatant]:
    """It bursts at the height of whoever is on that square, and walls stop it."""
    exposed = [c for c in state.combatants if is_there(c) and not is_swallowed(state, c)]
    height = min([c.height for c in exposed if not feet_to_square(state, c, centre)], default=0)
    cheap = edition(state).cheap_diagonals
    return [
        c
        for c in exposed
        if feet(feet_to_square(state, c, centre) // 5, abs(c.height - height) // 5, cheap) <= radius
        and not walled_off_from(state, centre[0], centre[1], 1, c)
    ]


def squares_in_burst(state: State, centre: Square, radius: int) -> frozenset[Square]:
    reach, cheap = range(-(radius // 5), radius // 5 + 1), edition(state).cheap_diagonals
    return frozenset(
        [
            (centre[0] + dx, centre[1] + dy)
            for dx in reach
            for dy in reach
            if feet(abs(dx), abs(dy), cheap) <= radius
        ]
    )


def _towards(origin: Combatant, other: Combatant) -> tuple[int, int]:
    """From centre to centre, in half squares."""
    spans = other.span - origin.span
    return (2 * (other.x - origin.x) + spans, 2 * (other.y - origin.y) + spans)


def _in_shape(shape: str, origin: Combatant, aim: Combatant, other: Combatant) -> bool:
    if shape == BURST or other is aim:
        return True
    ax, ay = _towards(origin, aim)
    bx, by = _towards(origin, other)
    along, across = ax * bx + ay * by, ax * by - ay * bx
    if shape == "half-circle":
        return along >= 0
    if shape == "cone":
        return along > 0 and abs(across) <= along
    return along > 0 and across * across <= other.span * other.span * (ax * ax + ay * ay)


def caught_from(state: State, origin: Combatant, effect: Effect, action: Action) -> list[Combatant]:
    """Whom an effect catches that spreads from a creature, towards the action's target.

    Those that the action names stand in for the map.
    """
    aim = state.get(action.target or action.targets[0])
    if action.targets or not state.grid or not effect.radius:
        caught = [state.get(name) for name in dict.fromkeys([aim.name, *action.targets])]
    else:
        caught = [
            other
            for other in state.combatants
            if _in_shape(effect.shape, origin, aim, other)
            and distance(state, origin, other) <= effect.radius
            and not walled_off(state, origin, other)
        ]
    return [c for c in caught if c is not origin and is_there(c) and not is_swallowed(state, c)]
