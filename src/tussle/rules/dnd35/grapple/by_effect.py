"""grapple.by-effect: a trap or a spell grapples, with a modifier of its own or just a DC."""

from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.holds import Hold
from tussle.engine.register import Roll, rule
from tussle.engine.state import State
from tussle.engine.table import Table
from tussle.engine.tally import Tally
from tussle.rules.d20.body.conditions import is_helpless
from tussle.rules.d20.body.holdable import moves_freely
from tussle.rules.dnd35.grapple.check import add_slipperiness, check_bonus

BY_EFFECT_RULE: Final = rule("grapple.by-effect")
EFFECT_ROLL: Final = Roll(BY_EFFECT_RULE, "effect-check")
STRUGGLE: Final = Roll(BY_EFFECT_RULE, "against-effect")
DEAD_HEAT: Final = Roll(BY_EFFECT_RULE, "dead-heat")


def _beats_effect(table: Table, victim: Combatant, own: Tally, name: str, modifier: int) -> bool:
    """An opposed check. A tie goes to the higher modifier, and else is an even chance."""
    theirs = table.total(EFFECT_ROLL, victim, table.tally(name, modifier))
    if own.total != modifier:
        return bool(table.check(STRUGGLE, victim, own, table.dc(theirs + (own.total < modifier))))
    ours = table.total(STRUGGLE, victim, own)
    return ours > theirs or (ours == theirs and table.chance(DEAD_HEAT, victim, 50))


def effect_wins(
    table: Table, state: State, victim: Combatant, name: str, modifier: int, again: bool
) -> bool:
    if moves_freely(victim) or is_helpless(victim):
        return not moves_freely(victim)
    own = check_bonus(state, victim, table.listening)
    if not again:
        add_slipperiness(own, state, victim)
    return not _beats_effect(table, victim, own, name, modifier)


def escapes_effect(table: Table, victim: Combatant, own: Tally, hold: Hold) -> bool:
    if hold.escape_dc:
        return bool(table.check(STRUGGLE, victim, own, table.dc(hold.escape_dc)))
    return _beats_effect(table, victim, own, hold.limb, hold.cmb)
