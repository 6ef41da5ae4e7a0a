"""The fights on the table. A change is on the disk before anyone can see it."""

import json
import threading
from collections.abc import Callable
from dataclasses import asdict, dataclass, field, replace
from datetime import UTC, datetime
from typing import Final
from weakref import WeakValueDictionary

from tussle.api.fight import Fight
from tussle.api.keeping import Keeper, controls_of, draft_of, kept_fight, position_of
from tussle.api.migrations import FORMAT
from tussle.store import fights as store
from tussle.store.fights import Header, StaleError
from tussle.web.schemas.views import PlayersView

_KEPT_OPEN: Final = 8


@dataclass
class SavedFight:
    """One revision of a fight. Only a draft is ever changed, so readers need no lock."""

    fight: Fight
    players_side: str
    party: int | None = None
    id: int = 0  # until it is stored
    revision: int = 1
    shown_to_players: dict[str, PlayersView] = field(
        default_factory=dict, init=False
    )  # by language

    def expect(self, revision: int | None) -> None:
        if revision not in (None, self.revision):
            raise StaleError

    def draft(self) -> "SavedFight":
        return replace(self, revision=self.revision + 1, fight=draft_of(self.fight))

    def header(self) -> Header:
        fight, controls = self.fight, controls_of(self.fight)
        return Header(
            format=FORMAT,
            revision=self.revision,
            title=fight.title,
            rules=fight.rules,
            seed=str(fight.seed),
            position=position_of(fight),
            controls=json.dumps({name: asdict(each) for name, each in controls.items()}),
            players_side=self.players_side,
            party=self.party,
            round=fight.round,
            over=fight.over,
            changed=datetime.now(UTC).isoformat(timespec="milliseconds"),
        )


@dataclass
class _Open:
    saved: SavedFight
    keeper: Keeper
    outdated: bool = False  # the disk has an earlier format, so the next change writes it all


class SavedFights:
    """Each fight has its own lock, so a long step in one holds up no other."""

    def __init__(self, on_change: Callable[[], None]) -> None:
        self._on_change = on_change
        self._open: dict[int, _Open] = {}
        self._locks: WeakValueDictionary[int, threading.RLock] = WeakValueDictionary()
        self._listing = threading.RLock()  # guards those two; no fight's lock is taken under it

    def get(self, number: int) -> SavedFight:
        return (self._open.get(number) or self._load(number)).saved

    def shown(self) -> SavedFight | None:
        number = store.shown()
        return None if number is None else self.get(number)

    def show(self, number: int) -> None:
        with self._lock_of(number):
            store.show(self.get(number).id)
        self._on_change()

    def add(self, saved: SavedFight) -> int:
        keeper = Keeper()
        parts = keeper.parts(saved.fight)
        rows = store.Rows.of(parts.moments, parts.values)
        with self._listing:  # or it might be changed before it is kept
            saved.id = store.add(saved.header(), parts.encounter, rows)
            keeper.written(parts)
            self._keep(_Open(saved, keeper), self._open)
        self._on_change()
        return saved.id

    def change(self, number: int, revision: int, how: Callable[[SavedFight], object]) -> SavedFight:
        """Apply `how` to a draft, and keep that only once it is stored."""
        with self._lock_of(number):
            opened = self._load(number)
            opened.saved.expect(revision)
            draft = opened.saved.draft()
            how(draft)
            parts = opened.keeper.parts(
                draft.fight, None if opened.outdated else opened.saved.fight
            )
            rows = store.Rows.of(parts.moments, parts.values)
            try:
                store.update(number, draft.header(), rows, parts.encounter)
            except StaleError:
                self._drop(number)  # it is this server that is behind
                raise
            opened.saved, opened.outdated = draft, False
            opened.keeper.written(parts)
        self._on_change()
        return draft

    def remove(self, number: int) -> None:
        with self._lock_of(number):
            store.remove(number)
            self._drop(number)
        self._on_change()

    def forget(self) -> None:
        """The stored fights were changed from elsewhere, and are to be read again."""
        with self._listing:
            self._open = {}  # a reading that has begun goes into the old one
        self._on_change()

    def _lock_of(self, number: int) -> "threading.RLock":
        with self._listing:
            return self._locks.setdefault(number, threading.RLock())

    def _load(self, number: int) -> _Open:
        with self._lock_of(number):
            kept = self._open
            return kept.get(number) or self._keep(_read(number), kept)

    def _keep(self, opened: _Open, kept: dict[int, _Open]) -> _Open:
        with self._listing:
            kept[opened.saved.id] = opened
            if len(kept) > _KEPT_OPEN:
                del kept[next(iter(kept))]
        return opened

    def _drop(self, number: int) -> None:
        with self._listing:
            self._open.pop(number, None)


def _read(number: int) -> _Open:
    header, rest = store.load(number)
    fight = kept_fight({**asdict(header), **rest})
    saved = SavedFight(fight, header.players_side, header.party, number, header.revision)
    return _Open(saved, Keeper(rest["values"]), header.format < FORMAT)
