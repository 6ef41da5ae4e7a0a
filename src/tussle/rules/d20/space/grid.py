"""Distance, reach and who may stand where, on the grid or without a map."""

from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.register import Note, Seen, rule
from tussle.engine.state import State
from tussle.engine.table import Table
from tussle.model.attacks import Attack
from tussle.model.scene import Square
from tussle.model.sizes import TINY, usual_reach, usual_space
from tussle.rules.d20.body.conditions import is_helpless
from tussle.rules.d20.hooks import edition
from tussle.rules.d20.space.geometry import feet, gap, overlap, ring, squares_apart, squares_of

GRID: Final = rule("core.grid")
NO_MAP: Final = rule("core.no-map")
PLACED: Final = Note(GRID, "placed", seen=Seen("to"))
LUNGING: Final = "lunge"  # marks one whose attacks reach 5 ft farther in its own turn


def span_of(space: int, size: int, printed_size: int) -> int:
    return max(1, (space if size == printed_size else usual_space(size)) // 5)


def square_of(combatant: Combatant) -> Square:
    return (combatant.x, combatant.y)


def distance(state: State, one: Combatant, other: Combatant) -> int:
    """In feet. Without a map everyone is adjacent."""
    return distance_from(state, one.x, one.y, one, other)


def distance_from(state: State, x: int, y: int, one: Combatant, other: Combatant) -> int:
    """The distance if `one` stood at x, y."""
    if not state.grid:
        return 5
    cheap = edition(state).cheap_diagonals
    level = feet(
        gap(x, one.span, other.x, other.span), gap(y, one.span, other.y, other.span), cheap
    )
    if one.height == other.height:
        return level
    return feet(level // 5, gap(one.height // 5, one.span, other.height // 5, other.span), cheap)


def natural_reach(combatant: Combatant) -> int:
    creature = combatant.creature
    if combatant.size == creature.size:
        return creature.reach
    return max(0, creature.reach + usual_reach(combatant.size) - usual_reach(creature.size))


def reach_of(combatant: Combatant, attack: Attack) -> int:
    if attack.reach:
        return attack.reach
    reach = natural_reach(combatant)
    return max(5, 2 * reach) if attack.reach_weapon else reach


def could_reach(attacker: Combatant, target: Combatant, more: int = 0) -> bool:
    """A quick test that rules out those too far off for any attack, even `more` squares nearer."""
    apart = 5 * (squares_apart(attacker, target) - more)
    creature = attacker.creature
    if apart <= 2 * natural_reach(attacker) + 5:
        return True
    for attack in creature.attacks:
        if attack.reach >= apart:
            return True
    for routine in creature.routines:
        for attack in routine:
            if attack.reach >= apart:
                return True
    return False


def in_reach(state: State, attacker: Combatant, target: Combatant, attack: Attack) -> bool:
    return reaches_from(state, attacker.x, attacker.y, attacker, target, attack)


def reaches_from(
    state: State, x: int, y: int, attacker: Combatant, target: Combatant, attack: Attack
) -> bool:
    if not state.grid:
        return True
    apart = distance_from(state, x, y, attacker, target)
    if attack.reach_weapon and apart <= natural_reach(attacker):
        return attack.name.endswith("whip")  # which alone strikes anywhere within its reach
    reach = reach_of(attacker, attack)
    if attacker.marks and LUNGING in attacker.marks and attacker.name == state.turn.actor:
        reach += 5
    if apart == 15 and reach == 10 and attacker.height == target.height:
        # Ten feet of reach takes in the second diagonal.
        across = gap(x, attacker.span, target.x, target.span)
        return across == 2 and gap(y, attacker.span, target.y, target.span) == 2
    return apart <= reach


def takes_up_room(combatant: Combatant) -> bool:
    return (
        combatant.present
        and combatant.size > TINY
        and not is_helpless(combatant)
        and "swarm" not in combatant.creature.subtypes
    )


def crowds(state: State, one: Combatant, other: Combatant) -> bool:
    """Whether the two may not stand in one square."""
    if one is other or not takes_up_room(one) or not takes_up_room(other):
        return False
    return not (state.holds and edition(state).shares_space(state, one, other))


def can_stand(state: State, combatant: Combatant, square: Square) -> bool:
    if not state.grid:
        return True
    x, y = square
    span = combatant.span
    walls = state.scene.walls
    if walls and not walls.isdisjoint(squares_of(x, y, span)):
        return False
    for other in state.combatants:
        if (
            gap(x, span, other.x, other.span) == 0
            and gap(y, span, other.y, other.span) == 0
            and other.height == combatant.height
            and crowds(state, combatant, other)
        ):
            return False
    return True


def nearest_room(state: State, combatant: Combatant, around: Square) -> Square:
    """The nearest square where it can stand; on this side of the walls, where there is one."""
    walls = state.scene.walls
    seen = {around}
    frontier = [around]
    while frontier:
        for square in frontier:
            if can_stand(state, combatant, square):
                return square
        beside = [square for x, y in frontier for square in ring(x, y, 1) if square not in walls]
        frontier = [square for square in dict.fromkeys(beside) if square not in seen]
        seen.update(frontier)
    radius = 1
    while True:
        for square in ring(around[0], around[1], radius):
            if can_stand(state, combatant, square):
                return square
        radius += 1


def put(state: State, combatant: Combatant, square: Square) -> None:
    """Set it down, with whomever it carries."""
    dx, dy = square[0] - combatant.x, square[1] - combatant.y
    combatant.x, combatant.y = square
    if state.holds:
        for carried in edition(state).carried(state, combatant):
            carried.x += dx
            carried.y += dy
            carried.height = combatant.height


def _room_in_its_holds(state: State, combatant: Combatant) -> Square | None:
    """The nearest free square that keeps it next to all whom it grapples side by side."""
    names = [hold.other(combatant.name) for hold in state.holds_of(combatant)]
    others = [state.get(name) for name in names if name != combatant.name]
    beside = [other for other in others if not edition(state).shares_space(state, combatant, other)]
    for radius in range(1, 2 * combatant.span + 3) if beside else range(0):
        for x, y in ring(combatant.x, combatant.y, radius):
            close = all(distance_from(state, x, y, combatant, other) <= 5 for other in beside)
            if close and can_stand(state, combatant, (x, y)):
                return (x, y)
    return None


def make_room(table: Table, state: State, combatant: Combatant) -> None:
    """Move it to the nearest free square if it may not stay where it is."""
    if state.grid and combatant.present and not can_stand(state, combatant, square_of(combatant)):
        near = _room_in_its_holds(state, combatant) if state.holds else None
        put(state, combatant, near or nearest_room(state, combatant, square_of(combatant)))
        table.note(PLACED, combatant, to=[combatant.x, combatant.y])
        if state.holds:
            edition(state).review_holds(table, state)


def sharing_with(state: State, combatant: Combatant) -> list[Combatant]:
    """The others who stand in its space."""
    return [
        other
        for other in state.combatants
        if other is not combatant and other.present and overlap(combatant, other)
    ]
