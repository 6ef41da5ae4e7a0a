"""Who is grappling, pinned or inside whom. All of it is derived from the holds."""

from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.holds import Hold
from tussle.engine.register import rule
from tussle.engine.state import State
from tussle.rules.d20.body.bonds import is_impersonal
from tussle.rules.d20.body.holdable import SWALLOWED

SYMMETRIC: Final = rule("grapple.symmetric")
PILE: Final = rule("grapple.pile")

# The kinds of hold, besides SWALLOWED.
GRAPPLE: Final = "grapple"
ATTACHED: Final = "attached"

# The marks of a hold.
SILENCED: Final = "silenced"
LATCHED: Final = "latched"  # the holder is attached, whether or not the victim grapples it too
ENTERING: Final = "entering"  # the one who began it has yet to move in


def regripped(victim: str) -> str:
    """Marks a turn in which another limb took over an older hold on that victim."""
    return f"regripped {victim}"


def engages(hold: Hold, name: str) -> bool:
    """Whether this hold leaves that creature grappling."""
    if name == hold.victim:
        return hold.kind != ATTACHED
    return name == hold.holder and hold.kind != SWALLOWED and not hold.limb_only


def is_grappling(state: State, combatant: Combatant) -> bool:
    for hold in state.holds:  # noqa: SIM110 (asked for every attack near a grapple)
        if engages(hold, combatant.name):
            return True
    return False


def is_pinned_in(hold: Hold, name: str) -> bool:
    return hold.pinner != "" and (hold.pinner != name or is_impersonal(hold)) and hold.joins(name)


def pins_on(state: State, combatant: Combatant) -> list[Hold]:
    return [hold for hold in state.holds if is_pinned_in(hold, combatant.name)]


def pin_by(state: State, combatant: Combatant) -> Hold | None:
    for hold in state.holds:
        if hold.pinner == combatant.name and not is_impersonal(hold):
            return hold
    return None


def is_silenced(state: State, combatant: Combatant) -> bool:
    return any(SILENCED in hold.marks for hold in pins_on(state, combatant))


def gullet_around(state: State, combatant: Combatant) -> Hold | None:
    for hold in state.holds:
        if hold.kind == SWALLOWED and hold.victim == combatant.name:
            return hold
    return None


def latch_of(state: State, combatant: Combatant) -> Hold | None:
    for hold in state.holds:
        if hold.holder == combatant.name and LATCHED in hold.marks:
            return hold
    return None


def grapple_between(state: State, one: Combatant, other: Combatant) -> Hold | None:
    hold = state.hold_between(one, other)
    return hold if hold is not None and hold.kind == GRAPPLE else None


def opponents(state: State, combatant: Combatant) -> list[Combatant]:
    """Those whom it holds or is held by, and so can make a check against."""
    name = combatant.name
    return [
        state.get(hold.other(name))
        for hold in state.holds
        if hold.kind == GRAPPLE and hold.joins(name)
    ]


def grapple_of(state: State, combatant: Combatant) -> list[Combatant]:
    """Itself and everyone in its grapple. One who holds by a limb alone joins no two victims."""
    members = [combatant.name]
    for name in members:
        for hold in state.holds:
            followed = hold.kind == GRAPPLE or name == combatant.name
            if followed and engages(hold, name) and hold.other(name) not in members:
                members.append(hold.other(name))
    return [state.get(name) for name in members]


def are_fellows(state: State, combatant: Combatant, other: Combatant) -> bool:
    """Whether `other` is in the grapple of the first."""
    return any(member is other for member in grapple_of(state, combatant))


def linked(state: State, combatant: Combatant) -> list[Combatant]:
    """Itself and everyone joined to it by holds of any kind: they stand and move as one."""
    members = [combatant.name]
    for name in members:
        for hold in state.holds:
            if hold.joins(name) and hold.other(name) not in members:
                members.append(hold.other(name))
    return [state.get(name) for name in members]


def party_of(state: State, mover: Combatant, host: Combatant) -> list[Combatant]:
    """The mover and those who come with it into the host's space: all but the host's own."""
    members = [mover.name]
    for name in members:
        for hold in state.holds:
            if hold.joins(name) and not hold.joins(host.name) and hold.other(name) not in members:
                members.append(hold.other(name))
    return [state.get(name) for name in members]


def conditions_of(state: State, combatant: Combatant) -> list[str]:
    name = combatant.name
    found = {
        "grappling": is_grappling(state, combatant),
        "pinned": bool(pins_on(state, combatant)),
        "pinning": pin_by(state, combatant) is not None,
        SILENCED: is_silenced(state, combatant) and SILENCED not in combatant.conditions,
        "holding": any(hold.holder == name and hold.limb_only for hold in state.holds),
        SWALLOWED: gullet_around(state, combatant) is not None,
        ATTACHED: latch_of(state, combatant) is not None,
    }
    return [condition for condition, has in found.items() if has]
