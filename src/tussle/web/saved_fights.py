"""The fights on the table. A change is on the disk before anyone can see it."""

import json
import threading
from collections.abc import Callable
from dataclasses import asdict, dataclass, replace
from datetime import UTC, datetime
from typing import Any, Final

from tussle.api.fight import Fight
from tussle.api.history import history_from_json
from tussle.api.migrations import FORMAT
from tussle.engine.codec import Codec
from tussle.engine.moments import Moment
from tussle.rules.editions import EDITIONS
from tussle.store import fights as store
from tussle.store.fights import Header, StaleError

_KEPT_OPEN: Final = 8


@dataclass
class SavedFight:
    """One revision of a fight. Only a draft is ever changed, so readers need no lock."""

    fight: Fight
    players_side: str
    party: int | None = None
    id: int = 0  # until it is stored
    revision: int = 1

    def expect(self, revision: int | None) -> None:
        if revision not in (None, self.revision):
            raise StaleError

    def draft(self) -> "SavedFight":
        history = self.fight._history
        copy = replace(history, moments=list(history.moments), controls=dict(history.controls))
        return replace(self, revision=self.revision + 1, fight=Fight._from_history(copy))

    def header(self) -> Header:
        fight, history = self.fight, self.fight._history
        return Header(
            format=FORMAT,
            revision=self.revision,
            title=fight.title,
            rules=fight.rules,
            seed=str(fight.seed),
            position=history.position,
            controls=json.dumps({name: asdict(each) for name, each in history.controls.items()}),
            players_side=self.players_side,
            party=self.party,
            round=fight.round,
            over=fight.over,
            changed=datetime.now(UTC).isoformat(timespec="milliseconds"),
        )


@dataclass
class _Open:
    saved: SavedFight
    codec: Codec
    stored: set[str]  # the references of the shared values that are on the disk
    outdated: bool = False  # the disk has an earlier format, so the next change writes it all

    def unstored(self) -> dict[str, Any]:
        return {key: value for key, value in self.codec.values.items() if key not in self.stored}


class SavedFights:
    def __init__(self, on_change: Callable[[], None]) -> None:
        self._on_change = on_change
        self._open: dict[int, _Open] = {}
        self._lock = threading.RLock()

    def get(self, number: int) -> SavedFight:
        return (self._open.get(number) or self._load(number)).saved

    def shown(self) -> SavedFight | None:
        number = store.shown()
        return None if number is None else self.get(number)

    def show(self, number: int) -> None:
        with self._lock:
            store.show(self.get(number).id)
        self._on_change()

    def add(self, saved: SavedFight) -> int:
        fight, codec = saved.fight, Codec(EDITIONS)
        moments = {n: codec.encode(moment) for n, moment in enumerate(fight._history.moments)}
        encounter = codec.encode(fight._history.encounter)
        with self._lock:
            saved.id = store.add(saved.header(), encounter, moments, codec.values)
            self._keep(_Open(saved, codec, set(codec.values)))
        self._on_change()
        return saved.id

    def change(self, number: int, revision: int, how: Callable[[SavedFight], object]) -> SavedFight:
        """Apply `how` to a draft, and keep that only once it is stored."""
        with self._lock:
            opened = self._load(number)
            opened.saved.expect(revision)
            draft = opened.saved.draft()
            how(draft)
            before, after = opened.saved.fight._history.moments, draft.fight._history.moments
            added = range(0 if opened.outdated else _common_length(before, after), len(after))
            moments = {n: opened.codec.encode(after[n]) for n in added}
            encounter = (
                opened.codec.encode(draft.fight._history.encounter) if opened.outdated else None
            )
            values = opened.unstored()
            try:
                store.update(number, draft.header(), moments, values, encounter)
            except StaleError:
                del self._open[number]  # it is this server that is behind
                raise
            opened.saved, opened.outdated = draft, False
            opened.stored.update(values)
        self._on_change()
        return draft

    def remove(self, number: int) -> None:
        with self._lock:
            store.remove(number)
            self._open.pop(number, None)
        self._on_change()

    def _load(self, number: int) -> _Open:
        with self._lock:
            if number not in self._open:
                self._keep(_read(number))
            return self._open[number]

    def _keep(self, opened: _Open) -> None:
        self._open[opened.saved.id] = opened
        if len(self._open) > _KEPT_OPEN:
            del self._open[next(iter(self._open))]


def _common_length(before: list[Moment], after: list[Moment]) -> int:
    length = min(len(before), len(after))
    while length and before[length - 1] is not after[length - 1]:
        length -= 1
    return length


def _read(number: int) -> _Open:
    header, rest = store.load(number)
    history = history_from_json({"tussle": "fight", **asdict(header), **rest}, trusted=True)
    fight = Fight._from_history(history)
    saved = SavedFight(fight, header.players_side, header.party, number, header.revision)
    return _Open(saved, Codec(EDITIONS), set(rest["values"]), header.format < FORMAT)
