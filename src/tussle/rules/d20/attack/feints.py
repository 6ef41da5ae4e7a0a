"""The opening that a feint makes, until the feinter's next melee attack."""

from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.register import rule
from tussle.engine.state import State
from tussle.engine.tally import Part

FEINT: Final = rule("core.feint")
FEINTED: Final = Part("feinted", 0, FEINT)

_EXPOSED: Final = "exposed by a feint"  # a counter: whoever did it is marked while that lasts


def _opening(target: Combatant) -> str:
    """The feinter's counter, which holds the round of its next turn."""
    return f"feinted {target.name}"


def open_guard(state: State, feinter: Combatant, target: Combatant, to_all: bool) -> None:
    """With `to_all` it has no Dexterity bonus against anyone until the feinter's next turn."""
    feinter.set_counter(_opening(target), state.round + 1)
    if to_all:
        feinter.mark(_opening(target))
        target.set_counter(_EXPOSED, 1)


def is_feinted(state: State, defender: Combatant, attacker: Combatant, ranged: bool) -> bool:
    opening = _opening(defender)
    if defender.counter(_EXPOSED) and any(opening in other.marks for other in state.combatants):
        return True
    last_round = 0 if ranged else attacker.counter(opening)
    if last_round == state.round and last_round:
        return attacker.delaying or attacker.name in state.order[max(0, state.position) :]
    return last_round > state.round


def spend_feint(attacker: Combatant, target: Combatant) -> None:
    """After a melee attack."""
    if attacker.counters:
        attacker.set_counter(_opening(target), 0)
