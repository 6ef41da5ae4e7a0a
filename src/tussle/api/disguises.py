"""Foes that a side knows of only in part: those it has just heard, and those under an alias."""

from collections.abc import Iterable
from typing import Final

from tussle.engine.events import Event
from tussle.engine.state import State
from tussle.readers.encounter_file.entries import distinct_names
from tussle.rules.d20.awareness import perception
from tussle.rules.d20.awareness.findings import NOTICED
from tussle.rules.d20.awareness.hiding import hides_from
from tussle.rules.d20.body.conditions import is_conscious
from tussle.rules.d20.space.sight import is_out_of_sight, walled_off
from tussle.text.creature_names import shown_names

_UNSEEING: Final = (perception.HEARD_IT, "scent")
_BREAKING_COVER: Final = frozenset(["moves", "casts", "revealed", "pointed-out"])


def only_heard(state: State, events: Iterable[Event], side: str) -> set[str]:
    """Those whom the side has heard or smelt but never seen, and who are still hidden."""
    heard: set[str] = set()
    seen: set[str] = set()
    for event in events:
        if event.type == NOTICED.type and event.data["side"] == side:
            for check in event.data["checks"]:
                (heard if check["how"] in _UNSEEING else seen).update(check["foes"])
        elif not heard:
            continue
        elif event.type in _BREAKING_COVER:
            seen.add(event.actor)
        elif event.type == "roll" and event.target and side in event.audience:
            seen.update((event.actor, event.target))
    return {name for name in heard - seen if _is_hidden(state, name, side)}


def _is_hidden(state: State, name: str, side: str) -> bool:
    foe = state.get(name)
    if not foe.present or not is_conscious(foe) or state.holds_of(foe):
        return False
    return all(
        hides_from(state, foe, watcher)
        or walled_off(state, watcher, foe)
        or is_out_of_sight(state, watcher, foe)
        for watcher in state.combatants
        if watcher.side == side and watcher.present
    )


def aliases(state: State, side: str) -> dict[str, str]:
    """What the side calls each foe that has an alias. Those who share one are numbered."""
    masked = {c.name: c.entry.alias for c in state.combatants if c.entry.alias and c.side != side}
    if not masked:
        return {}
    taken = [name for name in state.named if name not in masked]
    return dict(zip(masked, distinct_names(list(masked.values()), taken), strict=True))


def names_for(state: State, side: str) -> dict[str, str]:
    return shown_names(state) | aliases(state, side)
