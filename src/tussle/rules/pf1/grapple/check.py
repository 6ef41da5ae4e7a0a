"""The grapple check."""

from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.register import Roll, rule
from tussle.engine.state import State
from tussle.engine.steps import NO_FLAGS, Step
from tussle.engine.table import Table
from tussle.engine.tally import Tally
from tussle.rules.d20.attack.attack_bonus import BARE_ROLL
from tussle.rules.d20.attack.attack_roll import is_concealed
from tussle.rules.d20.attack.feints import spend_feint
from tussle.rules.d20.body.holdable import is_hampered_by_water
from tussle.rules.d20.body.modifiers import (
    add_modifiers,
    modifiers_on,
)
from tussle.rules.pf1.cmb import CMB, cannot_resist, cmb, cmd, own_cmb, use_aid
from tussle.rules.pf1.grapple.holds import STEALTH, is_grappled
from tussle.rules.pf1.wrestling import wrestling_rules

HELPERS: Final = rule("pf.helpers")

GRAPPLE_CHECK: Final = "grapple-check"  # the flag of a roll that the grappled −2 spares
AID_GRAPPLE: Final = "aid-grapple"


def grapple_cmb(
    state: State, who: Combatant, foe: Combatant, itemised: bool, flags: frozenset[str] = NO_FLAGS
) -> Tally:
    """To start or maintain a grapple."""
    # Choosing to deal nonlethal damage is no burden on the check.
    roll = Step(BARE_ROLL, flags=(flags - {"lethal", "nonlethal"}) | {GRAPPLE_CHECK})
    tally = cmb(state, who, foe, "grapple", roll, itemised)
    add_modifiers(tally, modifiers_on(state, who), "grapple")
    _add_water(tally, state, who)
    return tally


def escape_cmb(state: State, who: Combatant, itemised: bool) -> Tally:
    tally = own_cmb(state, who, "grapple", itemised, True)
    modifiers = modifiers_on(state, who)
    add_modifiers(tally, modifiers, "attack", "melee-attack")
    add_modifiers(tally, modifiers, "grapple", "resist-grapple")
    for code in wrestling_rules(who):
        code.adjust_escape(tally, state, who, False)
    _add_water(tally, state, who)
    return tally


def _add_water(tally: Tally, state: State, who: Combatant) -> None:
    if is_hampered_by_water(state, who):
        tally.add("underwater", -2, CMB)


def use_helpers(tally: Tally, who: Combatant) -> None:
    """pf.helpers: the aid that it has been given goes into this one check."""
    if who.stance:
        aid = sum([modifier.amount for modifier in who.stance if modifier.stat == AID_GRAPPLE])
        tally.add("aid another", aid, HELPERS)
        who.stance = tuple([modifier for modifier in who.stance if modifier.stat != AID_GRAPPLE])


def wins_grapple(
    table: Table, state: State, roll: Roll, actor: Combatant, target: Combatant, bonus: Tally
) -> bool:
    """A check to start or maintain a grapple."""
    if cannot_resist(table, state, actor, target):
        return True
    defence = cmd(state, target, actor, "grapple", table.listening)
    if "invisible" in target.conditions and is_grappled(state, target):
        defence.add("invisible", 2, STEALTH)
    use_aid(bonus, defence, actor, target)
    use_helpers(bonus, actor)
    won = table.check(roll, actor, bonus, defence, target)
    spend_feint(actor, target)
    return bool(won) and not is_concealed(table, state, actor, target)
