"""core.override: the way of a move that the game master has allowed, however long it is."""

from typing import Final

from tussle.engine.edition import ALLOWED
from tussle.model.action import Action
from tussle.model.scene import Square
from tussle.rules.d20.space.geometry import straight_line
from tussle.rules.d20.space.grid import square_of
from tussle.rules.d20.space.paths import BLOCKED, Field

_FARTHEST_ROUND: Final = 300  # feet; past that, or with no way round, it goes straight


def forced_path(field: Field, action: Action) -> list[Square]:
    """Empty unless the action was allowed as a ruling."""
    if ALLOWED not in action.options:
        return []
    if action.path or action.to is None:
        return list(action.path)
    round_about = field.route(action.to, _FARTHEST_ROUND)
    return round_about or straight_line(square_of(field.mover), action.to)


def feet_along(field: Field, path: list[Square]) -> int:
    cost = field.cost(path)
    return 5 * len(path) if cost == BLOCKED else cost
