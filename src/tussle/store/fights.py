"""Saved fights: a row for each moment, so that a step writes only what it added."""

import json
import sqlite3
from collections.abc import Mapping
from dataclasses import asdict, dataclass, fields
from typing import Any, Final

from tussle.model.messages import InputError, TussleError
from tussle.store import parties
from tussle.store.table import TABLE, WRITE_NOTE, NotFoundError, note, write_note

_SHOWN: Final = "shown-fight"


class StaleError(TussleError):
    """The fight has moved on since the view that was acted on."""

    def __init__(self) -> None:
        super().__init__("stale-revision")


@dataclass(frozen=True)
class Header:
    """A row of `fights`."""

    format: int
    revision: int
    title: str
    rules: str
    seed: str
    position: int
    controls: str
    players_side: str
    party: int | None
    round: int
    over: bool
    changed: str


@dataclass(frozen=True)
class Rows:
    """Moments and shared values as text, which is made before the database is locked."""

    moments: dict[int, str]
    values: dict[str, str]

    @classmethod
    def of(cls, moments: Mapping[int, Any], values: Mapping[str, Any]) -> "Rows":
        return cls(
            {number: _text(moment) for number, moment in moments.items()},
            {reference: _text(value) for reference, value in values.items()},
        )


_COLUMNS: Final = [field.name for field in fields(Header)]
_LISTED: Final = ", ".join(_COLUMNS)
_PLACES: Final = ", ".join(f":{column}" for column in _COLUMNS)


def headers() -> dict[int, Header]:
    """The latest played first."""
    with TABLE.reading() as connection:
        rows = connection.execute("SELECT * FROM fights ORDER BY changed DESC, id DESC")
        return {row["id"]: _header(row) for row in rows}


def load(number: int) -> tuple[Header, dict[str, Any]]:
    """Its header, and the rest under the keys of an exported fight."""
    with TABLE.reading() as connection:
        row = connection.execute("SELECT * FROM fights WHERE id = ?", [number]).fetchone()
        if row is None:
            raise NotFoundError("no-such-fight", number=number)
        moments = "SELECT data FROM moments WHERE fight = ? ORDER BY number"
        values = "SELECT reference, data FROM shared_values WHERE fight = ?"
        try:
            return _header(row), {
                "controls": json.loads(row["controls"]),
                "encounter": json.loads(row["encounter"]),
                "moments": [json.loads(data) for (data,) in connection.execute(moments, [number])],
                "values": {key: json.loads(v) for key, v in connection.execute(values, [number])},
            }
        except (ValueError, TypeError) as error:
            raise InputError("damaged-fight") from error


def add(header: Header, encounter: Any, rows: Rows) -> int:
    """A new fight uses up the initiative that its party had rolled ahead."""
    with TABLE.writing() as connection:
        insert = f"INSERT INTO fights ({_LISTED}, encounter) VALUES ({_PLACES}, :encounter)"
        row = {**asdict(header), "encounter": json.dumps(encounter)}
        number = connection.execute(insert, row).lastrowid
        assert number is not None
        _write(connection, number, rows)
        if header.party is not None:
            parties.spend_initiative(connection, header.party)
        return number


def update(number: int, header: Header, rows: Rows, encounter: Any = None) -> None:
    """Store the next revision. New moments take the place of any that had been undone."""
    with TABLE.writing() as connection:
        change = f"""UPDATE fights SET ({_LISTED}) = ({_PLACES})
            WHERE id = :id AND revision = :revision - 1"""
        if not connection.execute(change, {**asdict(header), "id": number}).rowcount:
            raise StaleError  # a backup was restored, or another program wrote
        if encounter is not None:
            rewrite = "UPDATE fights SET encounter = ? WHERE id = ?"
            connection.execute(rewrite, [json.dumps(encounter), number])
        if rows.moments:
            undone = "DELETE FROM moments WHERE fight = ? AND number >= ?"
            connection.execute(undone, [number, min(rows.moments)])
        _write(connection, number, rows)


def remove(number: int) -> None:
    with TABLE.writing() as connection:
        if not connection.execute("DELETE FROM fights WHERE id = ?", [number]).rowcount:
            raise NotFoundError("no-such-fight", number=number)
        connection.execute("DELETE FROM notes WHERE name = ? AND value = ?", [_SHOWN, str(number)])


def carried(number: int) -> dict[str, Any]:
    """The wounds that the fight last wrote to its party, by member."""
    with TABLE.reading() as connection:
        row = connection.execute("SELECT wounds FROM carried WHERE fight = ?", [number]).fetchone()
    try:
        return dict(json.loads(row["wounds"])) if row else {}
    except (ValueError, TypeError) as error:
        raise TABLE.damaged() from error


def note_carried(number: int, wounds: Mapping[str, Any]) -> None:
    with TABLE.writing() as connection:
        row = [number, json.dumps(wounds)]
        connection.execute("INSERT OR REPLACE INTO carried VALUES (?, ?)", row)


def shown() -> int | None:
    """The fight that the players' view follows: the one last played or shown."""
    number = note(_SHOWN)
    return int(number) if number else None


def show(number: int) -> None:
    write_note(_SHOWN, str(number))


def _header(row: sqlite3.Row) -> Header:
    return Header(*[row[column] for column in _COLUMNS])


def _text(value: Any) -> str:
    return json.dumps(value, separators=(",", ":"))


def _write(connection: sqlite3.Connection, number: int, rows: Rows) -> None:
    moments = [(number, *row) for row in rows.moments.items()]
    values = [(number, *row) for row in rows.values.items()]
    connection.executemany("INSERT INTO moments VALUES (?, ?, ?)", moments)
    connection.executemany("INSERT OR IGNORE INTO shared_values VALUES (?, ?, ?)", values)
    connection.execute(WRITE_NOTE, [_SHOWN, str(number)])
