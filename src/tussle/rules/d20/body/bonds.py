"""Bonds: the effects that hold a creature, such as a web, a net or black tentacles.

One that grapples is also a hold of the victim on itself, which each edition's grapple reads.
"""

from typing import Final

from tussle.engine.active_effects import ActiveEffect
from tussle.engine.combatant import Combatant
from tussle.engine.holds import Hold
from tussle.engine.register import rule
from tussle.engine.state import State
from tussle.model.effects import Bond

BONDS: Final = rule("core.bonds")
BY_EFFECT: Final = "effect"  # a kind of hold; its `limb` is the name of the effect


def is_impersonal(hold: Hold) -> bool:
    return hold.holder == hold.victim


def bonds_on(victim: Combatant) -> list[ActiveEffect]:
    return [active for active in victim.effects if active.effect.bond is not None]


def bond_named(victim: Combatant, name: str) -> ActiveEffect | None:
    """The first of them, where the name is empty."""
    return next((each for each in bonds_on(victim) if name in ("", each.effect.name)), None)


def bond_of(active: ActiveEffect) -> Bond:
    bond = active.effect.bond
    assert bond is not None
    return bond


def effect_hold_on(state: State, victim: Combatant, name: str) -> Hold | None:
    for hold in state.holds:
        if hold.kind == BY_EFFECT and hold.victim == victim.name and hold.limb == name:
            return hold
    return None


def _grappling(effects: tuple[ActiveEffect, ...]) -> dict[str, Bond]:
    bonds = [(active.effect.name, active.effect.bond) for active in effects]
    return {name: bond for name, bond in bonds if bond is not None and bond.grapples}


def match_holds(state: State, victim: Combatant, before: tuple[ActiveEffect, ...]) -> None:
    """Its effects have changed: add and take away the holds of those that grapple."""
    old, new, who = _grappling(before), _grappling(victim.effects), victim.name
    for name in old:
        hold = None if name in new else effect_hold_on(state, victim, name)
        if hold is not None:
            state.remove_hold(hold)
    for name, bond in new.items():
        if name not in old and effect_hold_on(state, victim, name) is None:
            pinner, dc = who if bond.pins else "", bond.escape_dc
            cmb = dc - 10 if bond.check is None else bond.check
            since = state.turn_number
            state.add_hold(
                Hold(who, who, name, False, BY_EFFECT, since, pinner, escape_dc=dc, cmb=cmb)
            )
