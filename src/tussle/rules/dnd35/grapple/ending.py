"""How holds and pins end, and where that leaves everyone."""

from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.holds import Hold
from tussle.engine.register import Note, Seen, rule
from tussle.engine.state import State
from tussle.engine.table import Table
from tussle.model.scene import Square
from tussle.rules.d20.actions.walking import WALK_STEP
from tussle.rules.d20.body.bonds import is_impersonal
from tussle.rules.d20.body.conditions import is_conscious, is_there
from tussle.rules.d20.body.flying import can_fly, start_falling
from tussle.rules.d20.body.holdable import SWALLOWED, cannot_be_held, keeps_grip
from tussle.rules.d20.body.special_holds import is_sticky
from tussle.rules.d20.harm.binding import unbind_with
from tussle.rules.d20.space.geometry import overlap
from tussle.rules.dnd35.grapple.holds import (
    ENTERING,
    SILENCED,
    linked,
)
from tussle.rules.dnd35.grapple.squares import carry_to, set_apart, settle, squares_within

ENDS: Final = rule("grapple.ends")
HOLD_ENDS: Final = Note(ENDS, "hold-ends", seen=Seen())
PIN_ENDS: Final = Note(ENDS, "pin-ends", seen=Seen())


def unpin(state: State, hold: Hold) -> Hold:
    return state.change_hold(hold, pinner="", pinned_since=0, marks=hold.marks - {SILENCED})


def end_pin(table: Table, state: State, hold: Hold, because: str, setting: str = "") -> None:
    pinner, victim = state.get(hold.pinner), state.get(hold.other(hold.pinner))
    unpin(state, hold)
    table.note(PIN_ENDS, pinner, victim, rule=because, setting=setting)


def part(
    table: Table,
    state: State,
    holds: list[Hold],
    leaver: Combatant | None = None,
    to: Square | None = None,
    feet: int = 5,
) -> None:
    """End these holds. The `leaver` goes out of the space; then the smaller make room first."""
    concerned: dict[str, Combatant] = {}
    for hold in holds:
        for member in linked(state, state.get(hold.victim)):
            concerned[member.name] = member
        state.remove_hold(hold)
    for hold in holds:
        unbind_with(table, state, hold)
    personal = [hold for hold in holds if not is_impersonal(hold)]
    if leaver is not None and personal:
        set_apart(state, leaver, state.get(personal[0].other(leaver.name)), to, feet)
    for member in concerned.values():
        if member.height:
            _drop_unless_flying(state, member)
    for member in sorted(concerned.values(), key=lambda member: member.size):
        settle(table, state, member)


def _drop_unless_flying(state: State, combatant: Combatant) -> None:
    group = linked(state, combatant)
    if not any(can_fly(member) for member in group):
        for member in group:
            start_falling(state, member)


def _can_go_on(state: State, hold: Hold) -> bool:
    holder, victim = state.get(hold.holder), state.get(hold.victim)
    if not is_there(victim) or cannot_be_held(holder) or cannot_be_held(victim):
        return False
    if is_impersonal(hold):
        return True
    if hold.kind == SWALLOWED:
        return holder.present and is_conscious(holder)
    if not keeps_grip(holder) and not is_sticky(holder):
        return False
    return not state.grid or ENTERING in hold.marks or overlap(holder, victim)


def review_holds(table: Table, state: State) -> None:
    for hold in state.holds:
        holder, victim = state.get(hold.holder), state.get(hold.victim)
        if is_impersonal(hold):
            continue
        if hold.pinner == victim.name and not keeps_grip(holder):
            # Whoever began the grapple, a pin keeps hold of one who can no longer hold on.
            state.change_hold(
                hold, holder=victim.name, victim=holder.name, limb="", limb_only=False
            )
        elif hold.kind == SWALLOWED and state.grid and not overlap(holder, victim):
            carry_to(state, [victim], squares_within(victim, holder)[0], holder.height)
    broken = [hold for hold in state.holds if not _can_go_on(state, hold)]
    for hold in broken:
        if not is_impersonal(hold):
            table.note(HOLD_ENDS, state.get(hold.holder), state.get(hold.victim))
    part(table, state, broken)
    for hold in state.holds:
        if hold.pinner and not is_impersonal(hold) and not keeps_grip(state.get(hold.pinner)):
            end_pin(table, state, hold, ENDS)
    # In the middle of a move, a creature may be passing through squares where it cannot stop.
    if state.grid and all(pending.name != WALK_STEP for pending in state.pending):
        for hold in state.holds:
            settle(table, state, state.get(hold.holder))
