"""Attacks of opportunity that hit the wrong one of two who are locked in a bull rush."""

from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.register import Roll
from tussle.engine.state import State
from tussle.engine.table import Table
from tussle.rules.d20.body.conditions import is_there

ASTRAY: Final = Roll("core.bull-rush", "astray")


def may_stray_to(other: Combatant) -> str:
    """The flag of an attack of opportunity on one of two who are locked in a bull rush."""
    return f"may stray to {other.name}"


def struck_in_a_rush(
    table: Table, state: State, attacker: Combatant, target: Combatant, flags: frozenset[str]
) -> Combatant:
    for other in state.combatants:
        if other is not attacker and may_stray_to(other) in flags and is_there(other):
            return other if table.chance(ASTRAY, attacker, 25, other) else target
    return target
