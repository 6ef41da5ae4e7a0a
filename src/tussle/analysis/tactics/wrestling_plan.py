"""Strike, hold or get out? A duel cut down to five positions and average damage, and solved.

It is quick enough to ask every turn. benchmarks/solving.py measures it against the exact solver.
"""

from functools import lru_cache
from typing import Final

APART: Final = 0
HOLDING: Final = 1
HELD: Final = 2
PINNING: Final = 3
PINNED: Final = 4
_AS_THE_FOE_SEES_IT: Final = (APART, HELD, HOLDING, PINNED, PINNING)

# Where it is made; its name; the share of the foe's hit points that it can expect to take;
# its chance; and where it leads on a success and on a failure.
Move = tuple[int, str, float, float, int, int]
Moves = tuple[Move, ...]

_TURNS_AHEAD: Final = 16
_IMPATIENCE: Final = 0.35  # how fast the future fades, for each share of hit points lost in a round
_LEAST_FADING: Final = 0.03


def _worth(move: Move, after: list[float], fading: float) -> float:
    _, _, dealt, chance, won, lost = move
    foes = (
        chance * after[_AS_THE_FOE_SEES_IT[won]] + (1 - chance) * after[_AS_THE_FOE_SEES_IT[lost]]
    )
    return dealt - fading * foes


def _values(moves: Moves, after: list[float], fading: float) -> list[float]:
    best = [-1000.0] * len(_AS_THE_FOE_SEES_IT)
    for move in moves:
        best[move[0]] = max(best[move[0]], _worth(move, after, fading))
    return best


def _plan(own: Moves, foes: Moves) -> tuple[str, ...]:
    pace = max([move[2] for move in own]) + max([move[2] for move in foes])
    fading = 1 - min(0.5, max(_LEAST_FADING, _IMPATIENCE * pace))
    after = [0.0] * len(_AS_THE_FOE_SEES_IT)
    for _ in range(_TURNS_AHEAD):
        after = _values(foes, _values(own, after, fading), fading)
    ranked = sorted(own, key=lambda move: -_worth(move, after, fading))
    return tuple([next(m[1] for m in ranked if m[0] == at) for at in range(len(after))])


# The name of its best move in each position. The earlier of two equal moves is taken.
plan: Final = lru_cache(maxsize=1024)(_plan)
