"""The chance of success alone, which is quick: no path is followed past the goal."""

from fractions import Fraction
from random import Random
from typing import Any, Final

from tussle.analysis.attempt import Attempt
from tussle.analysis.walk import ENDLESS
from tussle.engine.branching import BranchingTable, Fork, OverBudgetError
from tussle.engine.state import State

QUICK_BUDGET: Final = 20_000
QUICK_SAMPLES: Final = 1_000
NEVER: Final = Fraction(0)
ALWAYS: Final = Fraction(1)


class _Verdict:
    """The chance of success down one branch, and everyone's health and conditions after it."""

    def __init__(self, chance: Fraction, health: Any) -> None:
        self.chance = chance
        self.health = health

    def equals(self, other: "_Verdict") -> bool:
        return self.chance == other.chance and bool(self.health == other.health)


class _Solver:
    def __init__(self, attempt: Attempt, budget: int) -> None:
        self.attempt = attempt
        self.table = attempt.table(budget)
        self.known: dict[Any, Fraction] = {}

    def chance(self, state: State) -> Fraction:
        key = state.key()
        chance = self.known.get(key)
        if chance is None:
            chance = self.known[key] = self._branch(state, []).chance
        return chance

    def _branch(self, state: State, path: list[int]) -> _Verdict:
        table = self.table
        table.run(state, path)
        success = self.attempt.success(table)
        if success is not None:
            forks = table.forks[:success]
            verdict = _Verdict(ALWAYS, None)
        else:
            forks, after = table.forks, table.state
            health = [(each.health, each.conditions) for each in after.combatants]
            verdict = _Verdict(NEVER if self.attempt.is_over(after) else self.chance(after), health)
        # That run took the first outcome of each fork beyond the path: now the others.
        for depth in reversed(range(len(path), len(forks))):
            verdict = self._fork(state, path + [0] * (depth - len(path)), forks[depth], verdict)
        return verdict

    def _fork(self, state: State, path: list[int], fork: Fork, first: _Verdict) -> _Verdict:
        last = len(fork.spread) - 1
        if fork.is_damage:
            verdicts = [first, *self._up_to(state, path, 0, first, last, None)]
        else:
            verdicts = [first] + [self._branch(state, [*path, n + 1]) for n in range(last)]
        if all(verdict is first or verdict.equals(first) for verdict in verdicts):
            return first
        chance = NEVER
        for index, verdict in enumerate(verdicts):
            if verdict.chance:
                chance += verdict.chance * fork.spread[index][1]
        return _Verdict(chance / fork.out_of, [verdict.health for verdict in verdicts])

    def _up_to(
        self,
        state: State,
        path: list[int],
        low: int,
        at_low: _Verdict,
        high: int,
        at_high: _Verdict | None,
    ) -> list[_Verdict]:
        """The verdicts on the damage rolls above `low`, up to `high`.

        While nobody's health or conditions change, more damage moves a chance one way only.
        So where two rolls agree on both, those between them agree too, and are skipped.
        """
        at_high = at_high or self._branch(state, [*path, high])
        if high == low + 1 or at_low.equals(at_high):
            return [at_high] * (high - low)
        middle = (low + high) // 2
        lower = self._up_to(state, path, low, at_low, middle, None)
        return lower + self._up_to(state, path, middle, lower[-1], high, at_high)


def chance_of(attempt: Attempt, budget: int = QUICK_BUDGET) -> tuple[Fraction, int]:
    """The chance, and the size of the sample that gave it; 0 where it is exact."""
    try:
        return _Solver(attempt, budget).chance(attempt.state), 0
    except (OverBudgetError, RecursionError):
        table = attempt.table(ENDLESS, Random(0))
        successes = sum([_tries(attempt, table) for _ in range(QUICK_SAMPLES)])
        return Fraction(successes, QUICK_SAMPLES), QUICK_SAMPLES


def _tries(attempt: Attempt, table: BranchingTable) -> int:
    state = attempt.state
    while not attempt.is_over(state):
        table.run(state, [])
        if attempt.success(table) is not None:
            return 1
        state = table.state
    return 0
