"""The user's library of creatures."""

import json
import sqlite3
from collections.abc import Container, Iterable
from dataclasses import replace
from typing import Final, Literal

from tussle.model.creature import Creature
from tussle.model.messages import InputError
from tussle.readers.bundled import name_key
from tussle.readers.creature_file.building import build_creature
from tussle.readers.creature_file.writing import creature_to_dict
from tussle.readers.effects.upgrading import with_tags
from tussle.store.database import Database, rewriting
from tussle.store.upgrades import BY_USER, READER, UNRECORDED, is_same_block, never_rewritten

Outcome = Literal["added", "unchanged", "upgraded", "replaced", "kept"]

LIBRARY: Final = Database(
    "library.sqlite3",
    [
        [
            """CREATE TABLE creatures (
                rules TEXT NOT NULL,
                key TEXT NOT NULL,
                name TEXT NOT NULL,
                data TEXT NOT NULL,  -- the keys of the creature file, as JSON
                PRIMARY KEY (rules, key)
            )"""
        ],
        [rewriting("creatures", "data", with_tags)],
        [f"ALTER TABLE creatures ADD COLUMN reader INTEGER NOT NULL DEFAULT {UNRECORDED}"],
    ],
)


def find(name: str, rules: str) -> Creature | None:
    """By its name in any language."""
    key = name_key(name.encode(errors="replace").decode())  # a terminal may send stray bytes
    with LIBRARY.reading() as connection:
        if creature := _stored(connection, key, rules):
            return creature
        query = """SELECT data FROM creatures WHERE rules = ? AND data LIKE '%"translations"%'"""
        translated = (_loaded(row) for row in connection.execute(query, [rules]).fetchall())
        return next((c for c in translated if key in map(name_key, c.translations.values())), None)


def creatures(rules: str) -> list[Creature]:
    with LIBRARY.reading() as connection:
        rows = connection.execute("SELECT data FROM creatures WHERE rules = ?", [rules])
        return [_loaded(row) for row in rows]


def names(rules: str) -> list[str]:
    with LIBRARY.reading() as connection:
        rows = connection.execute("SELECT name FROM creatures WHERE rules = ?", [rules])
        return [row["name"] for row in rows]


def add(
    new: Iterable[Creature],
    overwrite: bool = False,
    dry_run: bool = False,
    printed: Container[int] = (),
) -> list[Outcome]:
    """Store all in one transaction. A different creature of the same name is kept unless asked.

    `printed` has the indices of those that were read from stat blocks. Such a one takes the place
    of an earlier release's reading of its block, if the user has left that as it was.
    """
    new = list(new)
    outcomes: list[Outcome] = []
    with LIBRARY.reading() if dry_run else LIBRARY.writing() as connection:
        query = "SELECT rowid, reader, data FROM creatures WHERE rules = ? AND key = ?"
        rows = [connection.execute(query, [c.rules, name_key(c.name)]).fetchone() for c in new]
        untouched = never_rewritten(connection, [row["rowid"] for row in rows if row])
        for index, (creature, row) in enumerate(zip(new, rows, strict=True)):
            stored = _loaded(row) if row else None
            outcome = _outcome(stored, creature, overwrite)
            if stored and outcome != "unchanged" and index in printed:
                recorded = UNRECORDED < row["reader"] < READER
                unedited = recorded or (row["reader"] == UNRECORDED and row["rowid"] in untouched)
                outcome = "upgraded" if unedited and is_same_block(stored, creature) else outcome
            if outcome not in ("unchanged", "kept") and not dry_run:
                as_printed = index in printed and outcome != "replaced"
                _write(connection, creature, READER if as_printed else BY_USER)
            outcomes.append(outcome)
    return outcomes


def _write(connection: sqlite3.Connection, creature: Creature, reader: int) -> None:
    """A row keeps its id, which `never_rewritten` goes by."""
    data = json.dumps(creature_to_dict(creature, spelt_out=True))
    connection.execute(
        """INSERT INTO creatures VALUES (?, ?, ?, ?, ?) ON CONFLICT (rules, key)
        DO UPDATE SET name = excluded.name, data = excluded.data, reader = excluded.reader""",
        (creature.rules, name_key(creature.name), creature.name, data, reader),
    )


def remove(old: Iterable[Creature]) -> None:
    keys = [(creature.rules, name_key(creature.name)) for creature in old]
    with LIBRARY.writing() as connection:
        connection.executemany("DELETE FROM creatures WHERE rules = ? AND key = ?", keys)


def _outcome(stored: Creature | None, creature: Creature, overwrite: bool) -> Outcome:
    if stored is None:
        return "added"
    if replace(stored, warnings=()) == replace(creature, warnings=()) and (
        not overwrite or len(stored.warnings) == len(creature.warnings)
    ):
        return "unchanged"
    return "replaced" if overwrite else "kept"


def _stored(connection: sqlite3.Connection, key: str, rules: str) -> Creature | None:
    query = "SELECT data FROM creatures WHERE rules = ? AND key = ?"
    row = connection.execute(query, [rules, key]).fetchone()
    return _loaded(row) if row else None


def _loaded(row: sqlite3.Row) -> Creature:
    try:
        return build_creature(json.loads(row["data"]))
    except (ValueError, LookupError, TypeError, AttributeError, InputError) as error:
        raise LIBRARY.damaged() from error
