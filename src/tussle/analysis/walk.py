"""Every future of a state, step by step, with equal states merged between the steps."""

from fractions import Fraction
from random import Random
from typing import Any, Final

from tussle.engine.branching import BranchingTable, OverBudgetError
from tussle.engine.state import State
from tussle.engine.steps import Step

BUDGET: Final = 200_000  # branches of a step
SAMPLES: Final = 4_000
ENDLESS: Final = 1 << 60


class Observer:
    """Sums up a walk. Its `tag` is what it remembers of a path; only equal tags are merged."""

    def table(self, state: State, budget: int, random: Random | None) -> BranchingTable:
        raise NotImplementedError

    def reset(self) -> None:
        """Forget all that was seen."""
        raise NotImplementedError

    def after(self, table: BranchingTable, step: Step, tag: Any, weight: Fraction) -> Any:
        """See one branch of a step. Returns the new tag, or None where the path ends."""
        raise NotImplementedError


class _Node:
    def __init__(self, state: State, tag: Any, weight: Fraction) -> None:
        self.state = state
        self.tag = tag
        self.weight = weight


def walk(state: State, observer: Observer, tag: Any, budget: int, samples: int) -> int:
    """Show the observer every path, or past the budget a sample. Returns its size; 0 is exact."""
    try:
        _enumerate(observer.table(state, budget, None), observer, _Node(state, tag, Fraction(1)))
    except OverBudgetError:
        _sample(observer.table(state, ENDLESS, Random(0)), observer, tag, samples)
        return samples
    return 0


def _enumerate(table: BranchingTable, observer: Observer, start: _Node) -> None:
    observer.reset()
    # The earliest turn and the deepest stack go first, so that the paths which meet again
    # after a detour (a grab, an attack of opportunity) are merged before they go on.
    waves: dict[tuple[int, int], dict[Any, _Node]] = {(0, 0): {None: start}}
    while waves:
        for node in waves.pop(min(waves)).values():
            step = node.state.pending[-1]
            above, below = node.weight.numerator, node.weight.denominator
            path: list[int] | None = []
            while path is not None:
                table.run(node.state, path)
                path = table.next_path()
                weight = Fraction(above * table.weight, below * table.out_of)
                tag = observer.after(table, step, node.tag, weight)
                if tag is not None:
                    state = table.state
                    wave = waves.setdefault((state.turn_number, -len(state.pending)), {})
                    new = _Node(state, tag, weight)
                    met = wave.setdefault((state.key(), tag), new)
                    if met is not new:
                        met.weight += weight


def _sample(table: BranchingTable, observer: Observer, first_tag: Any, samples: int) -> None:
    observer.reset()
    start, weight = table.state, Fraction(1, samples)
    for _ in range(samples):
        state, tag = start, first_tag
        while tag is not None:
            table.run(state, [])
            tag = observer.after(table, state.pending[-1], tag, weight)
            state = table.state
