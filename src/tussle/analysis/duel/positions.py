"""A duel's position: its state with relative times, and without hit points or dead history."""

from typing import Any, Final

from tussle.engine.combatant import Combatant
from tussle.engine.state import State
from tussle.engine.turn import ANY_ROUTINE
from tussle.rules.d20.attack.routine import REPLACED
from tussle.rules.d20.body.flat_footed import READY_NOW
from tussle.rules.d20.feature_rule import handlers_of

_NOW: Final = 10  # the number of the turn in hand, in every position
_ROUND: Final = 100  # so late that a counter which holds a round stands out


class CannotCarryError(Exception):
    """The duel has something that a position does not hold."""

    def __init__(self, what: str) -> None:
        super().__init__(what)
        self.what = what


def _when(turn: int, now: int) -> int:
    return _NOW if turn >= now else _NOW - 1


def _counts_its_hits(who: Combatant) -> bool:
    creature = who.creature
    by_grab = creature.grab is not None and creature.grab.hits > 1
    return by_grab or any(handler.rule.counts_hits for handler in handlers_of(who).all)


def normalise(state: State) -> None:
    """Make equal the states from which the same futures follow, hit points aside."""
    now, turn = state.turn_number, state.turn
    if state.holds and now != _NOW:
        for hold in state.holds:
            pinned = _when(hold.pinned_since, now) if hold.pinner else 0
            state.change_hold(hold, since=_when(hold.since, now), pinned_since=pinned)
    state.turn_number = _NOW
    if state.round:
        state.round = _ROUND
    if turn.marks:
        turn.marks = turn.marks - {READY_NOW.type}  # only a delayer asks
    if len(state.items) > 1:
        state.items = tuple(sorted(state.items, key=lambda item: (item.owner, item.name)))
    if turn.made and not turn.full_attack and not turn.move:
        turn.made, turn.routine = (REPLACED,), ANY_ROUTINE
    elif len(turn.made) > 1 and REPLACED not in turn.made:
        turn.made = tuple(sorted(turn.made))
    if turn.hits:
        counted = _counts_its_hits(state.get(turn.actor))
        turn.hits = tuple(sorted(turn.hits)) if counted else ()
    if turn.actor and state.order[0] != turn.actor:
        # Between two who take turns, it is all one where the round begins.
        state.order = (state.order[1], state.order[0])
        state.position = 0
    for who in state.combatants:
        who.initiative = int(bool(state.order) and state.order[0] == who.name)


def check_carried(state: State) -> None:
    """Raise where something lasts that has a clock or a size of its own."""
    for who in state.combatants:
        if who.effects:
            raise CannotCarryError(who.effects[0].effect.name)
        if who.counters and any(count >= max(2, state.round) for _, count in who.counters):
            raise CannotCarryError("lasting effect")
    if len(state.combatants) != 2 or state.zones or state.scheduled:
        raise CannotCarryError("lasting effect")


def check_creature(who: Combatant) -> None:
    """Raise for what the stand-in for its hit points would hide."""
    creature = who.creature
    if creature.regeneration or creature.fast_healing:
        raise CannotCarryError("regeneration" if creature.regeneration else "fast healing")
    if who.temporary_hp or who.readied is not None or who.delaying:
        raise CannotCarryError("lasting effect")
    for feature in creature.features:
        if feature.trigger == "death":
            raise CannotCarryError(feature.name)


def key_of(state: State) -> Any:
    """Of a state that has been normalised, and whose hit points stand for their bands."""
    return state.key()
