"""Spells in a grapple."""

from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.edition import Refusal
from tussle.engine.register import Roll, rule
from tussle.engine.state import State
from tussle.engine.table import Table
from tussle.model.effects import Spell
from tussle.rules.d20.actions.cast import concentration_bonus
from tussle.rules.pf1.cmb import own_cmb
from tussle.rules.pf1.grapple.holds import (
    PINNED,
    grapples,
    is_impersonal,
    is_pinned,
)
from tussle.rules.pf1.wrestling import CHOKED

CONCENTRATION: Final = rule("pf.concentration")
CONCENTRATION_ROLL: Final = Roll(CONCENTRATION, "pf-concentration")


def casting_refusal(state: State, actor: Combatant, spell: Spell | None) -> Refusal | None:
    components = "" if spell is None else spell.components
    choked = any(CHOKED in hold.marks and hold.victim == actor.name for hold in state.holds)
    if choked and "V" in components:
        return Refusal("feature.chokehold", "choked", actor=actor.name)
    if is_pinned(state, actor) and ("S" in components or "M" in components):
        return Refusal(PINNED, "pf-pinned-spell", actor=actor.name)
    if "S" in components and state.settings["pf-somatic"] == "barred":
        return Refusal(CONCENTRATION, "pf-no-gestures", "pf-somatic", actor=actor.name)
    return None


def loses_spell(table: Table, state: State, caster: Combatant, spell: Spell) -> bool:
    grapplers = [
        hold.cmb
        if is_impersonal(hold)
        else own_cmb(state, state.get(hold.other(caster.name)), "", False).total
        for hold in state.holds
        if grapples(hold, caster)
    ]
    if not grapplers:
        return False
    dc = table.dc(10 + max(grapplers) + spell.level)
    dc.explain("base", 10)
    dc.explain("CMB", max(grapplers))
    dc.explain("spell level", spell.level)
    if "S" in spell.components:
        dc.mention("one hand to gesture", CONCENTRATION, "pf-somatic")
    bonus = concentration_bonus(table, state, caster)
    return not table.check(CONCENTRATION_ROLL, caster, bonus, dc)
