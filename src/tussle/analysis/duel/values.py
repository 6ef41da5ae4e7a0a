"""Each duellist's chance to win at every node, over the whole grid of their hit points."""

from collections.abc import Iterator
from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from tussle.analysis.duel.graph import NOBODY, Graph, Node, Term
from tussle.analysis.duel.hit_points import Harm
from tussle.engine.branching import OverBudgetError
from tussle.model.limits import MAX_ROUNDS

# By the first duellist's cell, the winner, and the second duellist's cell.
Grid = NDArray[np.float32]

TOLERANCE: Final = 1e-6
MOST_CELLS: Final = 60_000_000  # over all nodes: 8 bytes each


class Values:
    """Those who are `free` choose the best from the menu, and the others follow their tactic.

    The best is what gives the most wins less losses.
    """

    def __init__(self, graph: Graph, free: tuple[bool, bool]) -> None:
        self.graph = graph
        self.free = free
        self._grids: dict[Node, Grid] = {}
        self._matrices: dict[Harm, Grid] = {}
        self._of_choices: dict[tuple[Node, Any], Grid] = {}
        self._cells = 0

    def at(self, node: Node) -> Grid:
        node = self._past_forced(node)
        if node not in self._grids:
            for component in self._components(node):
                self._solve(component)
        return self._grids[node]

    def of_choice(self, node: Node, choice: Any) -> Grid:
        if (node, choice) not in self._of_choices:
            terms = self.graph.way(node, choice)
            for term in terms:
                self.at(term.node)
            self._of_choices[node, choice] = self._sum(self._bound(terms))
        return self._of_choices[node, choice]

    def choices(self, node: Node) -> list[Any]:
        free = self.free[node.decider]
        return self.graph.menu_of(node) if free else [self.graph.default_of(node)]

    def _branches(self, node: Node) -> list[list[Term]]:
        if node.decider != NOBODY:
            return [self.graph.way(node, choice) for choice in self.choices(node)]
        return [] if node.state.over else [self.graph.rolled(node)]

    def _past_forced(self, node: Node) -> Node:
        """A decision with one choice has the value of what follows it."""
        seen = set()
        while node.decider != NOBODY and node not in seen:
            seen.add(node)
            first, *others = self._branches(node)
            if others or len(first) > 1 or first[0].first or first[0].second:
                break
            node = first[0].node
        return node

    def _next(self, node: Node) -> list[Node]:
        following = (term.node for terms in self._branches(node) for term in terms)
        return list(dict.fromkeys(map(self._past_forced, following)))

    def _components(self, root: Node) -> Iterator[list[Node]]:
        """Each set of nodes that lead to one another, after those that it leads to (Tarjan)."""
        number, lowest = {root: 0}, {root: 0}
        walk, finished = [(root, iter(self._next(root)))], []
        while walk:
            node, following = walk[-1]
            for other in following:
                if other in self._grids:
                    continue
                if other not in number:
                    number[other] = lowest[other] = len(number)
                    walk.append((other, iter(self._next(other))))
                    break
                lowest[node] = min(lowest[node], number[other])
            else:
                walk.pop()
                finished.append(node)
                if lowest[node] < number[node]:
                    lowest[walk[-1][0]] = min(lowest[walk[-1][0]], lowest[node])
                    continue
                start = len(finished)
                while start and number[finished[start - 1]] >= number[node]:
                    start -= 1
                yield finished[start:]
                del finished[start:]

    def _matrix(self, harm: Harm | None) -> Grid | None:
        if harm is not None and harm not in self._matrices:
            matrix = np.zeros((len(harm.source.cells), len(harm.target.cells)))
            np.add.at(matrix, (harm.rows, harm.columns), harm.weights)
            self._matrices[harm] = matrix.astype(np.float32)
        return None if harm is None else self._matrices[harm]

    def _bound(self, terms: list[Term]) -> list["_Bound"]:
        return [
            _Bound(
                self._grids[self._past_forced(term.node)],
                term.weight,
                self._matrix(term.first),
                self._matrix(term.second),
            )
            for term in terms
        ]

    def _sum(self, terms: list["_Bound"]) -> Grid:
        total = terms[0].value()
        for term in terms[1:]:
            total = total + term.value()
        return total

    def _solve(self, component: list[Node]) -> None:
        """Each sweep adds about a round. What is still open after the last round is a draw."""
        for node in component:
            self._grids[node] = self._start(node)
        inside = {id(self._grids[node]): n for n, node in enumerate(component)}
        users: list[list[int]] = [[] for _ in component]
        plans = []
        for index, node in enumerate(component):
            plan = []
            for terms in self._branches(node):
                bound = self._bound(terms)
                varying = [term for term in bound if id(term.grid) in inside]
                settled = [term for term in bound if id(term.grid) not in inside]
                if len(settled) > 1 or (settled and not settled[0].is_plain()):
                    settled = [_Bound(self._sum(settled), 1.0, None, None)]
                for term in varying:
                    users[inside[id(term.grid)]].append(index)
                plan.append(settled + varying)
            plans.append(plan)
        stale = [bool(plan) for plan in plans]
        for _ in range(MAX_ROUNDS):
            if not any(stale):
                break
            for index, node in enumerate(component):
                if stale[index]:
                    stale[index] = False
                    grid, new = self._grids[node], self._best(node, plans[index])
                    if np.abs(new - grid).max() > TOLERANCE:
                        grid[...] = new
                        for user in users[index]:
                            stale[user] = True

    def _start(self, node: Node) -> Grid:
        rows, columns = (len(band.cells) for band in node.bands)
        self._cells += rows * columns
        if self._cells > MOST_CELLS:
            raise OverBudgetError
        grid = np.zeros((rows, 2, columns), np.float32)
        for index, who in enumerate(node.state.combatants):
            if node.state.over and node.state.winner == who.side:
                grid[:, index] = 1
        return grid

    def _best(self, node: Node, plan: list[list["_Bound"]]) -> Grid:
        best = self._sum(plan[0])
        if len(plan) > 1:
            lead = lead_of(best, node.decider)
            for terms in plan[1:]:
                other = self._sum(terms)
                other_lead = lead_of(other, node.decider)
                best = np.where((other_lead > lead)[:, None], other, best)
                lead = np.maximum(lead, other_lead)
        return best


def lead_of(grid: Grid, who: int) -> Grid:
    """That duellist's chance to win, less the other's."""
    return grid[:, who] - grid[:, 1 - who]


class _Bound:
    """A term with the grid that it leads to, and its harms as matrices."""

    def __init__(self, grid: Grid, weight: float, first: Grid | None, second: Grid | None) -> None:
        self.grid = grid
        self.weight = np.float32(weight)
        self.first = first
        self.second = None if second is None else second.T

    def is_plain(self) -> bool:
        return self.first is None and self.second is None and self.weight == 1

    def value(self) -> Grid:
        value = self.grid
        if self.second is not None:
            value = value.reshape(-1, value.shape[2]).dot(self.second).reshape(len(value), 2, -1)
        if self.first is not None:
            value = self.first.dot(value.reshape(len(value), -1)).reshape(len(self.first), 2, -1)
        return value if self.weight == 1 else value * self.weight
