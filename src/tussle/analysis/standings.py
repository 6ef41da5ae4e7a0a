"""Where one creature stands with another in a grapple, from the worst to the best."""

from typing import Final

from tussle.engine.state import State
from tussle.rules.d20.body.conditions import is_conscious
from tussle.rules.d20.body.holdable import SWALLOWED

PINNED: Final = "pinned"
HELD: Final = "held"
FREE: Final = "free"
HOLDING: Final = "holding"
PINNING: Final = "pinning"
SWALLOWING: Final = "swallowing"
LADDER: Final = [SWALLOWED, PINNED, HELD, FREE, HOLDING, PINNING, SWALLOWING]
# These two end the duel.
DOWN: Final = "down"
FOE_DOWN: Final = "foe-down"


def standing_of(state: State, actor: str, foe: str) -> str:
    one, other = state.get(actor), state.get(foe)
    if not is_conscious(one):
        return DOWN
    if not is_conscious(other):
        return FOE_DOWN
    hold = state.hold_between(one, other)
    if hold is None:
        return FREE
    if hold.kind == SWALLOWED:
        return SWALLOWING if hold.holder == actor else SWALLOWED
    if hold.pinner:
        return PINNING if hold.pinner == actor else PINNED
    return HOLDING if hold.holder == actor else HELD


def mirrored(standing: str) -> str:
    """As the foe has it."""
    return LADDER[-1 - LADDER.index(standing)]


def is_better(after: str, before: str) -> bool:
    return after in LADDER and before in LADDER and LADDER.index(after) > LADDER.index(before)
