"""A change in the space that a creature takes, which ends none of its holds."""

from tussle.engine.combatant import Combatant
from tussle.engine.state import State
from tussle.rules.d20.hooks import edition
from tussle.rules.d20.space.geometry import squares_of
from tussle.rules.d20.space.grid import distance, distance_from


def resize(state: State, combatant: Combatant, span: int) -> None:
    """One that shrinks keeps the part of its space that is nearest to those in a hold with it."""
    lost = combatant.span - span
    if lost <= 0 or not state.grid or not state.holds:
        combatant.span = span
        return
    others = [state.get(hold.other(combatant.name)) for hold in state.holds_of(combatant)]
    others += edition(state).carried(state, combatant)
    were = [
        (other, distance(state, combatant, other)) for other in others if other is not combatant
    ]
    combatant.span = span
    ranked = [
        (sum([distance_from(state, x, y, combatant, other) for other, _ in were]), x, y)
        for x, y in squares_of(combatant.x, combatant.y, lost + 1)
    ]
    _, combatant.x, combatant.y = min(ranked)
    for other, feet in were:
        if feet <= 5 and distance(state, combatant, other) > feet:
            _draw_in(other, combatant, feet // 5)


def _draw_in(other: Combatant, shrunk: Combatant, squares: int) -> None:
    """Bring it within so many squares."""
    before, after = other.span - 1 + squares, shrunk.span - 1 + squares
    other.x = max(shrunk.x - before, min(other.x, shrunk.x + after))
    other.y = max(shrunk.y - before, min(other.y, shrunk.y + after))
