"""core.bonds: an effect takes hold, keeps its hold each round, and lets go."""

from typing import Final

from tussle.engine.active_effects import ActiveEffect
from tussle.engine.combatant import Combatant
from tussle.engine.holds import Hold
from tussle.engine.register import Note, Roll, Seen
from tussle.engine.state import State
from tussle.engine.table import Table
from tussle.model.effects import Effect
from tussle.rules.d20.body.bonds import BONDS, BY_EFFECT, bond_named, bond_of
from tussle.rules.d20.body.checks import ability_bonus
from tussle.rules.d20.body.conditions import is_conscious, is_there
from tussle.rules.d20.body.holdable import GHOST_TOUCH, cannot_be_held, moves_freely
from tussle.rules.d20.harm.damage import hurt_by
from tussle.rules.d20.harm.lasting import set_effects
from tussle.rules.d20.hooks import edition

BURST_ROLL: Final = Roll(BONDS, "burst-bond")
BOUND: Final = Note(BONDS, "bound", seen=Seen("effect"))
NOT_BOUND: Final = Note(BONDS, "not-bound", seen=Seen("effect", "why"))
SQUEEZED: Final = Note(BONDS, "squeezed", seen=Seen("effect"))
UNBOUND: Final = Note(BONDS, "unbound", seen=Seen("effect"))


def why_not_bound(state: State, victim: Combatant, effect: Effect) -> str:
    """Empty where the effect can hold it."""
    bond = effect.bond
    if bond is None:
        return ""
    if moves_freely(victim):
        return "freedom"
    if GHOST_TOUCH in effect.tags and "incorporeal" in victim.creature.subtypes:
        return ""
    if cannot_be_held(victim) or (bond.grapples and not edition(state).can_be_grappled(victim)):
        return "no-body"
    return "too-large" if bond.max_size is not None and victim.size > bond.max_size else ""


def catches(
    table: Table, state: State, source: Combatant | None, victim: Combatant, effect: Effect
) -> bool:
    """Whether the bond takes hold, by its own check where it makes one."""
    bond, why = effect.bond, why_not_bound(state, victim, effect)
    assert bond is not None
    if not why and bond.check is not None:
        won = edition(state).effect_grapples(table, state, victim, effect.name, bond.check, False)
        why = "" if won else "resisted"
    if why:
        table.note(NOT_BOUND, source, victim, effect=effect.name, why=why)
    return not why


def tighten(table: Table, state: State, victim: Combatant, active: ActiveEffect) -> None:
    """A round has passed: it squeezes, on winning its check where it makes one."""
    bond, name = bond_of(active), active.effect.name
    if not is_there(victim):
        return
    if "helpless" in active.effect.conditions and bond.strength and is_conscious(victim):
        # Straining is all that it can do, so it needs no turn for that.
        bonus = ability_bonus(state, victim, "str", table.listening)
        if table.check(BURST_ROLL, victim, bonus, table.dc(bond.strength)):
            table.note(UNBOUND, victim, effect=name)
            unbind(table, state, victim, name)
            return
    rules = edition(state)
    if bond.check is None or rules.effect_grapples(table, state, victim, name, bond.check, True):
        if bond.squeeze:
            table.note(SQUEEZED, None, victim, effect=name)
            hurt_by(table, state, state.named.get(active.source), victim, bond.squeeze, BONDS)
    elif rules.holds_need_upkeep:
        table.note(UNBOUND, victim, effect=name)
        unbind(table, state, victim, name)


def unbind(table: Table, state: State, victim: Combatant, name: str) -> None:
    """End the bond of that name, and all else that its effect does."""
    active = bond_named(victim, name)
    if active is not None:
        set_effects(table, state, victim, tuple([a for a in victim.effects if a is not active]))


def unbind_with(table: Table, state: State, hold: Hold) -> None:
    """A hold has ended, and with it the effect that made it, if one did."""
    if hold.kind == BY_EFFECT:
        unbind(table, state, state.get(hold.victim), hold.limb)
