"""A monk's ki pool. Its Hit Dice stand for its monk level."""

from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.edition import Refusal
from tussle.engine.table import Table
from tussle.rules.d20.features.feat_actions import spend, spent, used_up

_KI: Final = "ki pool"


def _pool(monk: Combatant) -> int:
    return max(1, monk.creature.hit_dice // 2 + monk.creature.modifier("wis"))


def has_ki_pool(who: Combatant) -> bool:
    return "monk" in who.creature.traits and who.creature.hit_dice >= 4


def ki_left(monk: Combatant) -> int:
    return _pool(monk) - spent(monk, _KI)


def lacks_ki(monk: Combatant, points: int, because: str) -> Refusal | None:
    return used_up(monk, _KI, _pool(monk), because, points)


def spend_ki(table: Table, monk: Combatant, points: int) -> None:
    spend(table, monk, _KI, _pool(monk), points)
