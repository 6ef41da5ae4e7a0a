"""Who is grappled, pinned or in control, and how a hold begins.

The holder of a hold is its controller. Ropes, a trap or a spell are a hold of the victim on itself.
"""

from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.holds import Hold
from tussle.engine.register import rule
from tussle.engine.state import State
from tussle.model.effects import Modifier
from tussle.rules.d20.body.bonds import is_impersonal as is_impersonal
from tussle.rules.d20.body.holdable import SWALLOWED
from tussle.rules.d20.holds.age import dated
from tussle.rules.d20.holds.side_by_side import DRAGGING
from tussle.rules.pf1.wrestling import ENVELOPING_PIN, is_at_ease

GRAPPLED: Final = rule("pf.grappled")
PINNED: Final = rule("pf.pinned")
IMMUNE: Final = rule("pf.immune")
STEALTH: Final = rule("pf.stealth")

# The kinds of hold, besides SWALLOWED and BY_EFFECT.
GRAPPLE: Final = "grapple"
ATTACHED: Final = "attached"
TIED: Final = "tied"

_GRAPPLED: Final = [Modifier("dex", -4, source=GRAPPLED)]
_PINNED: Final = [Modifier("ac", -4, source=PINNED)]
_NONE: Final[list[Modifier]] = []


def needs_upkeep(hold: Hold) -> bool:
    return hold.kind == GRAPPLE or hold.kind == ATTACHED


def reversed_on(former_holder: str) -> str:
    """Marks a turn that began in the hold of that creature, and reversed it."""
    return f"reversed on {former_holder}"


def is_old(state: State, hold: Hold) -> bool:
    """It was there when the turn in hand began."""
    return hold.since < state.turn_number


def holds_on(state: State, victim: Combatant) -> list[Hold]:
    return [hold for hold in state.holds if hold.victim == victim.name]


def held_as(state: State, victim: Combatant, kind: str) -> Hold | None:
    for hold in state.holds:
        if hold.victim == victim.name and hold.kind == kind:
            return hold
    return None


def controlled_by(state: State, holder: Combatant) -> list[Hold]:
    """The holds that it must maintain."""
    return [hold for hold in state.holds if hold.holder == holder.name and needs_upkeep(hold)]


def control_of(state: State, holder: Combatant, victim: str) -> Hold | None:
    for hold in controlled_by(state, holder):
        if hold.victim == victim:
            return hold
    return None


def is_pinned(state: State, combatant: Combatant) -> bool:
    for hold in state.holds:
        if hold.victim == combatant.name and (hold.pinner or hold.kind == TIED):
            return True
    return False


def is_pinning(state: State, combatant: Combatant) -> bool:
    return any(hold.pinner == combatant.name and not is_impersonal(hold) for hold in state.holds)


def envelops(holder: Combatant, hold: Hold) -> bool:
    """Its pin leaves it free."""
    return hold.pinner == holder.name and ENVELOPING_PIN in holder.creature.traits


def grapples(hold: Hold, who: Combatant) -> bool:
    """Whether this hold gives that creature the grappled condition, or a worse one."""
    if hold.victim == who.name:
        return hold.kind != ATTACHED
    holds = hold.holder == who.name and needs_upkeep(hold)
    return holds and not hold.limb_only and not envelops(who, hold)


def is_grappled(state: State, combatant: Combatant) -> bool:
    """True of the pinned too."""
    return any(grapples(hold, combatant) for hold in state.holds)


def hold_modifiers(state: State, combatant: Combatant) -> list[Modifier]:
    if not is_grappled(state, combatant):
        return _NONE
    if is_pinned(state, combatant):
        return _PINNED
    return _NONE if combatant.creature.type == "undead" or is_at_ease(combatant) else _GRAPPLED


def hold_conditions(state: State, combatant: Combatant) -> list[str]:
    found: list[str] = []
    if is_grappled(state, combatant):
        found.append("pinned" if is_pinned(state, combatant) else "grappled")
    for hold in state.holds:
        if hold.victim == combatant.name and hold.kind in (TIED, SWALLOWED):
            found.append("tied up" if hold.kind == TIED else "swallowed")
        elif hold.holder == combatant.name and needs_upkeep(hold):
            role = "attached" if hold.kind == ATTACHED else "in control"
            found.append("pinning" if hold.pinner else role)
    return list(dict.fromkeys(found))


def _kept(hold: Hold) -> str:
    return f"keeps {hold.victim}"


def keep(state: State, hold: Hold) -> None:
    """A check has succeeded, so the hold outlasts this turn."""
    if state.turn.actor == hold.holder:
        state.turn.mark(_kept(hold))


def is_kept(state: State, hold: Hold) -> bool:
    return _kept(hold) in state.turn.marks


def begin_hold(state: State, hold: Hold) -> None:
    """In place of any other hold between the two. pf.stealth: neither is hidden from the other."""
    holder, victim = state.get(hold.holder), state.get(hold.victim)
    former = None if holder is victim else state.hold_between(holder, victim)
    if former is not None:
        state.remove_hold(former)
    state.add_hold(dated(state, hold))
    holder.unnoticed_by = holder.unnoticed_by - {victim.name}
    victim.unnoticed_by = victim.unnoticed_by - {holder.name}


def carried_by(state: State, mover: Combatant) -> list[Combatant]:
    """Those in its gullet, and those that have latched on to it."""
    return [
        state.get(hold.other(mover.name))
        for hold in state.holds
        if (hold.kind == SWALLOWED and hold.holder == mover.name)
        or (hold.kind == ATTACHED and hold.victim == mover.name)
    ]


def shares_space(state: State, one: Combatant, other: Combatant) -> bool:
    if held_as(state, one, SWALLOWED) or held_as(state, other, SWALLOWED):
        return True
    hold = state.hold_between(one, other)
    return hold is not None and (hold.kind == ATTACHED or DRAGGING in hold.marks)
