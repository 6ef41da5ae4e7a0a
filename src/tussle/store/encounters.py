"""Encounters prepared ahead. Each names its party, and holds none of its figures."""

import json
import sqlite3
from dataclasses import dataclass, field, replace
from typing import Any, Final

from tussle.store.table import TABLE, NotFoundError, OutdatedError

_IN_DATA: Final = ("encounter", "party_keys", "member_keys", "controls")


@dataclass(frozen=True)
class Prepared:
    encounter: dict[str, Any]  # the keys of the encounter file, without the party
    party: int | None = None
    party_keys: dict[str, Any] = field(default_factory=dict)  # combatant keys for every member
    member_keys: dict[str, dict[str, Any]] = field(default_factory=dict)  # and for single ones
    controls: dict[str, Any] = field(default_factory=dict)
    revision: int = 1


def encounters() -> dict[int, Prepared]:
    """In the order in which they were prepared."""
    with TABLE.reading() as connection:
        rows = connection.execute("SELECT * FROM encounters ORDER BY id")
        return {row["id"]: _prepared(row) for row in rows}


def get(number: int) -> Prepared:
    with TABLE.reading() as connection:
        return _get(connection, number)


def add(prepared: Prepared) -> int:
    with TABLE.writing() as connection:
        insert = "INSERT INTO encounters (revision, party, data) VALUES (?, ?, ?)"
        number = connection.execute(insert, _row(prepared)).lastrowid
        assert number is not None
        return number


def put(number: int, prepared: Prepared, revision: int | None = None) -> Prepared:
    """Write over it. With `revision`, only if it still has that one."""
    with TABLE.writing() as connection:
        stored = _get(connection, number).revision
        if revision not in (None, stored):
            raise OutdatedError("stale-encounter")
        prepared = replace(prepared, revision=stored + 1)
        update = "UPDATE encounters SET (revision, party, data) = (?, ?, ?) WHERE id = ?"
        connection.execute(update, [*_row(prepared), number])
        return prepared


def remove(number: int) -> None:
    with TABLE.writing() as connection:
        if not connection.execute("DELETE FROM encounters WHERE id = ?", [number]).rowcount:
            raise NotFoundError("no-such-encounter", number=number)


def _get(connection: sqlite3.Connection, number: int) -> Prepared:
    row = connection.execute("SELECT * FROM encounters WHERE id = ?", [number]).fetchone()
    if row is None:
        raise NotFoundError("no-such-encounter", number=number)
    return _prepared(row)


def _row(prepared: Prepared) -> list[Any]:
    data = {key: getattr(prepared, key) for key in _IN_DATA}
    return [prepared.revision, prepared.party, json.dumps(data)]


def _prepared(row: sqlite3.Row) -> Prepared:
    try:
        return Prepared(party=row["party"], revision=row["revision"], **json.loads(row["data"]))
    except (ValueError, TypeError) as error:
        raise TABLE.damaged() from error
