"""How holds end."""

from typing import Final

from tussle.engine.holds import Hold
from tussle.engine.register import Note, Seen
from tussle.engine.state import State
from tussle.engine.table import Table
from tussle.rules.d20.body.conditions import can_act, is_conscious, is_there
from tussle.rules.d20.body.flying import can_fly, start_falling
from tussle.rules.d20.body.holdable import SWALLOWED
from tussle.rules.d20.body.special_holds import is_sticky
from tussle.rules.d20.harm.binding import unbind_with
from tussle.rules.d20.holds.side_by_side import DRAGGING
from tussle.rules.d20.space.grid import distance, make_room, natural_reach
from tussle.rules.pf1.grapple.holds import ATTACHED, GRAPPLED, held_as, is_impersonal, is_pinned
from tussle.rules.pf1.wrestling import LASHED, lash_length, whip_of

ENDS: Final = Note(GRAPPLED, "pf-hold-ends", seen=Seen("why"))


def part(table: Table, state: State, hold: Hold) -> None:
    """Take the hold away, and give the victim ground to stand on."""
    state.remove_hold(hold)
    unbind_with(table, state, hold)
    victim = state.get(hold.victim)
    if hold.kind != ATTACHED and not can_fly(victim):
        start_falling(state, victim)
    make_room(table, state, victim)


def end_hold(table: Table, state: State, hold: Hold, why: str, because: str = GRAPPLED) -> None:
    """`why` is "released", "failed", "lapsed", "sated" or "broken"."""
    holder = None if is_impersonal(hold) else state.get(hold.holder)
    table.note(ENDS, holder, state.get(hold.victim), why=why, rule=because)
    part(table, state, hold)


def _can_go_on(state: State, hold: Hold) -> bool:
    holder, victim = state.get(hold.holder), state.get(hold.victim)
    if is_impersonal(hold):
        return True
    if hold.kind == SWALLOWED:
        return holder.present and is_conscious(holder) and distance(state, holder, victim) <= 5
    loses_grip = not can_act(holder) or is_pinned(state, holder)
    if loses_grip and not is_sticky(holder):
        return False
    if held_as(state, holder, SWALLOWED) or held_as(state, victim, SWALLOWED):
        return False
    if LASHED in hold.marks and DRAGGING not in hold.marks:
        within = distance(state, holder, victim) <= max(5, lash_length(holder, victim))
        return within and whip_of(holder) is not None
    return DRAGGING in hold.marks or distance(state, holder, victim) <= max(
        5, natural_reach(holder)
    )


def review_holds(table: Table, state: State) -> None:
    for hold in state.holds:
        if hold not in state.holds:
            continue
        if not is_there(state.get(hold.victim)):
            state.remove_hold(hold)
        elif not _can_go_on(state, hold):
            end_hold(table, state, hold, "broken")
