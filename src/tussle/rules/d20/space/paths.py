"""core.grid: ways across the map. Paths are found on demand."""

from heapq import heappop, heappush
from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.state import State
from tussle.model.attacks import Attack
from tussle.model.scene import Square
from tussle.rules.d20.body.conditions import can_act
from tussle.rules.d20.body.flying import fly_speed
from tussle.rules.d20.feature_rule import has_feature, is_granted
from tussle.rules.d20.hooks import edition
from tussle.rules.d20.space.geometry import feet, ring, squares_apart, squares_of, straight_line
from tussle.rules.d20.space.grid import crowds, distance_from, reach_of, reaches_from, square_of
from tussle.rules.d20.space.sight import walled_off_from
from tussle.rules.d20.space.wall_map import DIAGONAL, UNREACHED, WallMap, distances_to, wall_map
from tussle.rules.d20.space.zones import difficult_ground

BLOCKED: Final = -1
_SEARCH_LIMIT: Final = 4_000  # squares; the map has no edge, so a hopeless search must stop
_SPOTS_TRIED: Final = 3
_CLOSE_BY: Final = 10  # feet from a target that has no free square beside it
_SURVEY_AHEAD: Final = 5
_LOOK_AHEAD: Final = 30  # feet past the end of a move, so that it does not end in a blind alley


def bars_the_way(state: State, mover: Combatant, other: Combatant) -> bool:
    """Only a tumble gets the mover through its space."""
    hostile = other.side != mover.side and abs(other.size - mover.size) < 3
    return hostile and other.height == mover.height and crowds(state, mover, other)


def is_walked_into(mover: Combatant, other: Combatant) -> bool:
    """A transparent creature that the mover has not noticed is no part of the map that it sees."""
    if not other.unnoticed_by or mover.name not in other.unnoticed_by:
        return False
    return other.height == mover.height and can_act(other) and has_feature(other, "transparent")


def _strides(state: State, mover: Combatant) -> bool:
    """Whether no ground here is difficult for it."""
    if not mover.creature.traits:
        return False
    terrain = state.scene.terrain
    return (
        is_granted(mover, "glides-through-walls")
        or (terrain.endswith("forest") and is_granted(mover, "strides-in-forest"))
        or (terrain in ("swamp", "moor") and is_granted(mover, "strides-in-swamp"))
    )


class Field:
    """The map as one mover finds it. A path lists the squares that its corner passes through."""

    def __init__(self, state: State, mover: Combatant, through_foes: bool = False) -> None:
        self.state = state
        self.mover = mover
        self.through_foes = through_foes
        self.start = square_of(mover)
        self.cheap = edition(state).cheap_diagonals
        self.walls = state.scene.walls
        flies = fly_speed(mover) > 0 or _strides(state, mover)
        if self.walls and is_granted(mover, "glides-through-walls"):
            self.walls = self.walls.intersection([s for d in state.scene.doors for s in d.squares])
        self.difficult: frozenset[Square] = frozenset() if flies else difficult_ground(state)
        self.occupied: set[Square] = set()
        self.barred: set[Square] = set()  # not even to pass through
        self._surveyed = -1  # how many squares from the mover those two are filled in

    def _survey(self, square: Square) -> None:
        """In a large fight most creatures are too far off to matter."""
        needed = max(abs(square[0] - self.start[0]), abs(square[1] - self.start[1]))
        known = self._surveyed
        if needed <= known:
            return
        mover = self.mover
        self._surveyed = needed + _SURVEY_AHEAD if known >= 0 or needed > 1 else 1
        for other in self.state.combatants:
            if not known < squares_apart(mover, other) <= self._surveyed:
                continue
            if is_walked_into(mover, other):
                continue
            if other.height == mover.height and crowds(self.state, mover, other):
                squares = squares_of(other.x, other.y, other.span)
                self.occupied.update(squares)
                if not self.through_foes and bars_the_way(self.state, mover, other):
                    self.barred.update(squares)

    def can_stop(self, square: Square) -> bool:
        self._survey(square)
        for part in squares_of(square[0], square[1], self.mover.span):
            if part in self.occupied or part in self.state.scene.walls:
                return False
        return True

    def step_cost(self, start: Square, end: Square, diagonals: int) -> int:
        """In feet, after that many diagonals; or BLOCKED."""
        span = self.mover.span
        hard = False
        self._survey(end)
        for part in squares_of(end[0], end[1], span):
            if part in self.barred or part in self.walls:
                return BLOCKED
            hard = hard or part in self.difficult
        if start[0] == end[0] or start[1] == end[1]:
            return 10 if hard else 5
        if self.walls:
            beside = squares_of(start[0], end[1], span) + squares_of(end[0], start[1], span)
            if not self.walls.isdisjoint(beside):
                return BLOCKED
        if self.cheap:
            return 10 if hard else 5
        return 15 if hard else 5 + 5 * (diagonals % 2)

    def costs(self, path: list[Square]) -> list[int]:
        """The running cost at each square, as far as the path can be walked."""
        running: list[int] = []
        here, spent, diagonals = self.start, 0, 0
        for square in path:
            adjacent = max(abs(square[0] - here[0]), abs(square[1] - here[1])) == 1
            cost = self.step_cost(here, square, diagonals) if adjacent else BLOCKED
            if cost == BLOCKED:
                break
            diagonals += _counts_as_diagonal(here, square, cost)
            spent += cost
            running.append(spent)
            here = square
        return running

    def cost(self, path: list[Square]) -> int:
        running = self.costs(path)
        return running[-1] if path and len(running) == len(path) else BLOCKED

    def is_clear(self, path: list[Square]) -> bool:
        """Free of creatures and difficult ground, as a charge and a run need."""
        for x, y in path:
            self._survey((x, y))
            for part in squares_of(x, y, self.mover.span):
                if part in self.occupied or part in self.difficult:
                    return False
        return self.cost(path) != BLOCKED

    def as_the_crow_flies(self, start: Square, end: Square) -> int:
        return feet(abs(end[0] - start[0]), abs(end[1] - start[1]), self.cheap)

    def route(self, end: Square, budget: int) -> list[Square]:
        """The cheapest path, or an empty one where there is none within the budget."""
        direct = self.as_the_crow_flies(self.start, end)
        if direct > budget or end == self.start:
            return []
        line = straight_line(self.start, end)
        return line if self.cost(line) == direct else self._search(end, budget)

    def within(self, path: list[Square], budget: int) -> list[Square]:
        """As much of a path as the budget pays for, back to where it may stop."""
        length = len([cost for cost in self.costs(path) if cost <= budget])
        while length and not self.can_stop(path[length - 1]):
            length -= 1
        return path[:length]

    def spots(self, target: Combatant, attack: Attack) -> list[Square]:
        """Every square, free or not, from which the attack reaches the target; nearest first."""
        mover = self.mover
        margin = reach_of(mover, attack) // 5
        ranked = [
            (self.as_the_crow_flies(self.start, (x, y)), abs(x - mover.x) + abs(y - mover.y), x, y)
            for x in range(target.x - margin - mover.span + 1, target.x + target.span + margin)
            for y in range(target.y - margin - mover.span + 1, target.y + target.span + margin)
            if reaches_from(self.state, x, y, mover, target, attack)
        ]
        ranked.sort()
        return [
            (x, y)
            for _, _, x, y in ranked
            if not walled_off_from(self.state, x, y, mover.span, target)
        ]

    def approach(self, target: Combatant, attack: Attack, budget: int) -> list[Square]:
        """As far as the budget goes towards striking the target; empty if it can get no nearer."""
        free = [spot for spot in self.spots(target, attack) if self.can_stop(spot)]
        for spot in free[: 1 if self.walls else _SPOTS_TRIED]:
            direct = self.as_the_crow_flies(self.start, spot)
            path = straight_line(self.start, spot) if self.walls else self.route(spot, direct + 20)
            if path and (not self.walls or self.cost(path) == direct):
                return self.within(path, budget)
        if self.walls:
            return self.within(self._way_round(target, frozenset(free), budget), budget)
        return self.within(straight_line(self.start, square_of(target)), budget)

    def _way_round(self, target: Combatant, goals: frozenset[Square], budget: int) -> list[Square]:
        """A short way past the walls to any of the goals; failing that, as near as it can get.

        Where the walls leave a way, only as much of it is searched as the budget could pay for.
        """
        mover = self.mover
        walls = wall_map(self.walls, mover.span)
        guide = distances_to(walls, target.x, target.y, target.span)
        guided = _guided(walls, guide, self.start) != UNREACHED
        corners = [(walls.left, walls.top), (walls.left + walls.width, walls.top + walls.height)]
        corners = [*(corners if guided else self.walls), self.start, square_of(target)]
        margin = mover.span + target.span + 1
        left, right = min([x for x, _ in corners]) - margin, max([x for x, _ in corners]) + margin
        top, bottom = min([y for _, y in corners]) - margin, max([y for _, y in corners]) + margin
        best = {self.start: 0}
        came_from: dict[Square, Square] = {}
        done: set[Square] = set()
        end, nearest = self.start, distance_from(self.state, mover.x, mover.y, mover, target)
        queue = [(0, nearest, self.start)]
        while queue and len(done) < _SEARCH_LIMIT:
            _, away, here = heappop(queue)
            if here in done:
                continue
            done.add(here)
            if guided and best[here] > 2 * (budget + _LOOK_AHEAD):
                end = here
                break
            if here in goals or (away < nearest and self.can_stop(here)):
                end, nearest = here, away
                if here in goals or (not goals and away <= _CLOSE_BY):
                    break
            for square in ring(here[0], here[1], 1):
                x, y = square
                if square in done or not (left <= x <= right and top <= y <= bottom):
                    continue
                cost = self.step_cost(here, square, 0)
                diagonal = cost == 5 and not self.cheap and x != here[0] and y != here[1]
                spent = best[here] + (DIAGONAL if diagonal else 2 * cost)
                if cost != BLOCKED and spent < best.get(square, spent + 1):
                    best[square] = spent
                    came_from[square] = here
                    away = distance_from(self.state, x, y, mover, target)
                    ahead = _guided(walls, guide, square) if guided else UNREACHED
                    if guided and ahead == UNREACHED:
                        continue
                    ahead = ahead if guided else 2 * away
                    # Leaning towards the target spares most of the search, for a few feet at most.
                    heappush(queue, (spent + 5 * ahead // 4, away, square))
        path = []
        while end != self.start:
            path.append(end)
            end = came_from[end]
        return path[::-1]

    def _search(self, end: Square, budget: int) -> list[Square]:
        """A*, where a square reached after an odd and an even number of diagonals is two nodes."""
        first = (self.start[0], self.start[1], 0)
        best = {first: 0}
        came_from: dict[tuple[int, int, int], tuple[int, int, int]] = {}
        queue = [(0, 0, first)]
        while queue and len(best) < _SEARCH_LIMIT:
            _, _, node = heappop(queue)
            here = (node[0], node[1])
            if here == end:
                path = []
                while node != first:
                    path.append((node[0], node[1]))
                    node = came_from[node]
                return path[::-1]
            for square in ring(here[0], here[1], 1):
                cost = self.step_cost(here, square, node[2])
                if cost == BLOCKED:
                    continue
                spent = best[node] + cost
                left = self.as_the_crow_flies(square, end)
                odd = (node[2] + _counts_as_diagonal(here, square, cost)) % 2
                beside = (square[0], square[1], odd)
                if spent + left <= budget and spent < best.get(beside, budget + 1):
                    best[beside] = spent
                    came_from[beside] = node
                    heappush(queue, (spent + left, left, beside))
        return []


def _counts_as_diagonal(start: Square, end: Square, cost: int) -> int:
    """A diagonal of difficult ground is two diagonals, so it leaves the count as it was."""
    return int(start[0] != end[0] and start[1] != end[1] and cost != 15)


def _guided(walls: WallMap, guide: list[int], square: Square) -> int:
    index = walls.index(square[0], square[1])
    return UNREACHED if index == UNREACHED else guide[index]
