"""core.effect: who is caught in an area."""

from tussle.engine.combatant import Combatant
from tussle.engine.state import State
from tussle.model.scene import Square
from tussle.rules.d20.body.conditions import is_there
from tussle.rules.d20.body.holdable import is_swallowed
from tussle.rules.d20.hooks import edition
from tussle.rules.d20.space.geometry import feet, gap
from tussle.rules.d20.space.sight import walled_off_from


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
