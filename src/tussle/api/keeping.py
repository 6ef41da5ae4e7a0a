"""A fight as a table keeps it: its steps, its controls, its drafts, and its parts on the disk."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from tussle.api.fight import Fight
from tussle.api.history import history_from_json
from tussle.engine.asking import Control
from tussle.engine.codec import Codec
from tussle.engine.events import Event
from tussle.engine.moments import Moment
from tussle.rules.editions import EDITIONS


def draft_of(fight: Fight) -> Fight:
    """A copy to play on, which shares the moments so far."""
    history = fight._history
    copy = replace(history, moments=list(history.moments), controls=dict(history.controls))
    return Fight._from_history(copy)


def controls_of(fight: Fight) -> dict[str, Control]:
    return dict(fight._history.controls)


def set_controls(fight: Fight, controls: Mapping[str, Control]) -> None:
    """Unlike `Fight.control`, it takes the name of one who is about to join."""
    fight._history.controls.update(controls)


def position_of(fight: Fight) -> int:
    """How many inputs can be undone."""
    return fight._history.position


def can_redo(fight: Fight) -> bool:
    return fight._history.position < len(fight._history.moments) - 1


def events_by_step(fight: Fight) -> list[tuple[Event, ...]]:
    """The events of each input so far, those of a half-answered action included."""
    history = fight._history
    steps = [moment.events for moment in history.moments[: history.position + 1]]
    steps[-1] += history.now.unfinished
    return steps


def turns_had_begun(fight: Fight, step: int) -> bool:
    return fight._history.moments[step].state.turn_number > 0


@dataclass(frozen=True)
class Parts:
    """What is to be written of a fight, as JSON values."""

    moments: dict[int, Any]
    encounter: Any  # None where the one on the disk stands
    values: dict[str, Any]  # those that the moments share


class Keeper:
    """Encodes one fight, leaving out what is on the disk already."""

    def __init__(self, stored: Iterable[str] = ()) -> None:
        self._codec = Codec(EDITIONS)
        self._stored = set(stored)  # the references of shared values

    def parts(self, fight: Fight, since: Fight | None = None) -> Parts:
        """All of the fight, or what a draft has added `since` the fight that it was made of."""
        codec, moments = self._codec, fight._history.moments
        first = _common_length(since._history.moments, moments) if since else 0
        added = {n: codec.encode(moments[n]) for n in range(first, len(moments))}
        encounter = None if since else codec.encode(fight._history.encounter)
        values = {key: value for key, value in codec.values.items() if key not in self._stored}
        return Parts(added, encounter, values)

    def written(self, parts: Parts) -> None:
        self._stored.update(parts.values)


def kept_fight(data: Mapping[str, Any]) -> Fight:
    """From what Tussle itself has stored, which is not checked value by value."""
    return Fight._from_history(history_from_json({"tussle": "fight", **data}, trusted=True))


def _common_length(before: list[Moment], after: list[Moment]) -> int:
    length = min(len(before), len(after))
    while length and before[length - 1] is not after[length - 1]:
        length -= 1
    return length
