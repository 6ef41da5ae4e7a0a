"""Whether a hold began in an earlier round, which is not the same as in an earlier turn."""

from dataclasses import replace
from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.holds import Hold
from tussle.engine.state import State

# Marks a hold that began out of its holder's turn, with that turn still to come in the round.
_THIS_ROUND: Final = "this round"


def dated(state: State, hold: Hold) -> Hold:
    """A new hold, marked if need be."""
    holder = state.get(hold.holder)
    to_come = holder.delaying or holder.name in state.order[state.position + 1 :]
    in_turn = holder.name == state.turn.actor
    if hold.since < state.turn_number or in_turn or holder.surprised or not to_come:
        return hold
    return hold if hold.holder == hold.victim else replace(hold, marks=hold.marks | {_THIS_ROUND})


def is_from_earlier_round(state: State, hold: Hold) -> bool:
    return hold.since < state.turn_number and _THIS_ROUND not in hold.marks


def age_holds(state: State, actor: Combatant) -> None:
    """As its turn ends."""
    for hold in state.holds:
        if hold.holder == actor.name and _THIS_ROUND in hold.marks:
            state.change_hold(hold, marks=hold.marks - {_THIS_ROUND})
