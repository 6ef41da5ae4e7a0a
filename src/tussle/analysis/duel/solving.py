"""A solved duel: its chances, the worth of each action, and a player that follows it."""

from dataclasses import replace
from typing import Any, Final

import numpy as np

from tussle.analysis.duel.graph import Graph, Node
from tussle.analysis.duel.values import Values
from tussle.analysis.tactics import tactic_for
from tussle.engine.combatant import Combatant
from tussle.engine.state import State
from tussle.engine.steps import NO_FLAGS
from tussle.engine.weights import contest_chance
from tussle.model.action import Action
from tussle.model.encounter import Encounter
from tussle.rules.d20.turns.initiative import initiative_bonus
from tussle.rules.d20.turns.legality import END_TURN
from tussle.rules.d20.turns.setup import new_state
from tussle.rules.editions import edition_named

BUDGET: Final = 30_000  # positions
BOTH: Final = (True, True)
NEITHER: Final = (False, False)

Chances = tuple[float, float]  # of each duellist to win
# An action, and the best that follow it up to the first die: a stance alone says little.
Line = tuple[Action, ...]

# Rounding may put one of two equal actions ahead by less. The earlier then stays the best.
_TIE: Final = 2e-5


def is_duel(state: State) -> bool:
    two = state.combatants
    return not state.grid and len(two) == 2 and two[0].side != two[1].side and len(state.order) == 2


def particulars(state: State) -> Any:
    """Equal for any two states that one solution covers."""
    return state.settings, state.scene, [(c.name, c.side, c.creature) for c in state.combatants]


def openings(encounter: Encounter) -> list[tuple[float, State]]:
    """The fight as it opens with each of the two first, and the chance of that."""
    rules = edition_named(encounter.rules)
    state = new_state(rules, encounter)
    one, other = [initiative_bonus(state, who, False).total for who in state.combatants]
    first = float(contest_chance(one, (other,)))

    def with_counts(*counts: int) -> State:
        entries = [replace(e, initiative=n) for e, n in zip(encounter.entries, counts, strict=True)]
        return new_state(rules, replace(encounter, entries=tuple(entries)))

    both = [(first, with_counts(2, 1)), (1 - first, with_counts(1, 2))]
    return [(chance, opened) for chance, opened in both if chance]


class Duel:
    """Each answer raises CannotCarryError or OverBudgetError where the duel cannot be solved."""

    def __init__(self, state: State, also: frozenset[str] = NO_FLAGS, budget: int = BUDGET) -> None:
        self.graph = Graph(state, tactic_for(state.edition.name), also, budget)
        self._values: dict[tuple[bool, bool], Values] = {}

    def values(self, free: tuple[bool, bool]) -> Values:
        if free not in self._values:
            self._values[free] = Values(self.graph, free)
        return self._values[free]

    def chances(self, starts: list[tuple[float, State]], free: tuple[bool, bool]) -> Chances:
        total = np.zeros(2)
        for weight, state in starts:
            node, row, column = self.graph.node_of(state)
            total += weight * self.values(free).at(node)[row, :, column]
        return _chances(total)

    def ranked(self, state: State, free: tuple[bool, bool] = BOTH) -> list[tuple[Action, Chances]]:
        """The menu of the creature whose turn it is, the best first."""
        node, row, column = self.graph.node_of(state)
        return self._ranked(node, row, column, free)

    def after(self, state: State, action: Action) -> Chances:
        """With best play once it is taken, whether or not the menu has it."""
        node, row, column = self.graph.node_of(state)
        return _chances(self.values(BOTH).of_choice(node, action)[row, :, column])

    def best_by_hit_points(
        self, state: State, rows: list[int], columns: list[int]
    ) -> list[list[Line]]:
        """Its best line at each pair of the two duellists' hit points."""
        node = self.graph.node_of(state)[0]
        first, second = (band.cells for band in node.bands)
        places = [
            [(first.index((a, False)), second.index((b, False))) for b in columns] for a in rows
        ]
        return [[self._line(node, *place, None) for place in row] for row in places]

    def line(self, state: State, action: Action) -> Line:
        return self._line(*self.graph.node_of(state), action)

    def _line(self, node: Node, row: int, column: int, first: Action | None) -> Line:
        line: Line = ()
        action = first or self._ranked(node, row, column, BOTH)[0][0]
        while not line or (action != END_TURN and action not in line):
            line += (action,)
            after = self.graph.way(node, action)[0].node
            if action == END_TURN or after.decider != node.decider or after.bands != node.bands:
                break
            node, action = after, self._ranked(after, row, column, BOTH)[0][0]
        return line

    def reaction(
        self, state: State, purpose: str, who: Combatant, free: tuple[bool, bool]
    ) -> str | None:
        """The best option, in mid-step. None where the solution has no such question."""
        graph = self.graph
        node = graph.reactions.get(graph.reaction_key(state, purpose, who))
        if node is None:
            return None
        row, column = [
            ladder.place_of(each, band is ladder.waiting)[1]
            for ladder, band, each in zip(graph.ladders, node.bands, state.combatants, strict=True)
        ]
        best: str = self._ranked(node, row, column, free)[0][0]
        return best

    def _ranked(
        self, node: Node, row: int, column: int, free: tuple[bool, bool]
    ) -> list[tuple[Any, Chances]]:
        values, own = self.values(free), node.decider
        found = [
            (choice, _chances(values.of_choice(node, choice)[row, :, column]))
            for choice in values.choices(node)
        ]
        leads = [chances[own] - chances[1 - own] for _, chances in found]
        capped = [min(lead, max(leads) - _TIE) for lead in leads]
        return [found[n] for n in sorted(range(len(found)), key=lambda n: -capped[n])]


def _chances(pair: Any) -> Chances:
    first, second = [round(min(1.0, max(0.0, float(each))), 6) for each in pair]
    return first, second


class SolvedPlay:
    """A tactic for the real engine. Those who are `free` do what the solution says."""

    def __init__(self, duel: Duel, free: tuple[bool, bool] = BOTH) -> None:
        self.duel = duel
        self.free = free

    def act(self, state: State, actor: Combatant) -> Action:
        return self.duel.ranked(state, self.free)[0][0]

    def decide(
        self, state: State, purpose: str, who: Combatant, options: list[str], about: str
    ) -> str:
        best = self.duel.reaction(state, purpose, who, self.free)
        return best or self.duel.graph.tactic.decide(state, purpose, who, options, about)
