"""Saved parties, with the wounds and the initiative that they bring to their next fight."""

import json
import sqlite3
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

from tussle.model.creature import Creature
from tussle.model.messages import InputError
from tussle.readers.creature_file.building import build_creature
from tussle.readers.creature_file.writing import creature_to_dict
from tussle.store.table import TABLE, NotFoundError, OutdatedError


@dataclass(frozen=True)
class Member:
    name: str
    creature: Creature
    hp: int
    nonlethal: int = 0
    initiative: int | None = None  # rolled ahead
    ability_damage: dict[str, int] = field(default_factory=dict)
    ability_drain: dict[str, int] = field(default_factory=dict)
    negative_levels: int = 0
    spent: dict[str, int] = field(default_factory=dict)  # since its last rest
    afflictions: list[dict[str, Any]] = field(default_factory=list)  # each an effect's keys


@dataclass(frozen=True)
class Party:
    name: str
    rules: str
    members: tuple[Member, ...]
    revision: int = field(default=1, compare=False)

    def with_each(self, change: Callable[[Member], Member]) -> "Party":
        return replace(self, members=tuple(map(change, self.members)))


def parties() -> dict[int, Party]:
    with TABLE.reading() as connection:
        rows = connection.execute("SELECT * FROM parties ORDER BY name, id")
        return {row["id"]: _party(row) for row in rows}


def get(number: int) -> Party:
    with TABLE.reading() as connection:
        return _get(connection, number)


def add(party: Party) -> int:
    with TABLE.writing() as connection:
        insert = "INSERT INTO parties (name, rules, members) VALUES (?, ?, ?)"
        number = connection.execute(insert, _row(party)).lastrowid
        assert number is not None
        return number


def change(number: int, how: Callable[[Party], Party], revision: int | None = None) -> Party:
    """Read, change and write in one transaction. With `revision`, only if it still has that one."""
    with TABLE.writing() as connection:
        if revision not in (None, _get(connection, number).revision):
            raise OutdatedError("stale-party")
        return _change(connection, number, how)


def spend_initiative(connection: sqlite3.Connection, number: int) -> None:
    _change(connection, number, lambda p: p.with_each(lambda m: replace(m, initiative=None)))


def remove(number: int) -> None:
    with TABLE.writing() as connection:
        if not connection.execute("DELETE FROM parties WHERE id = ?", [number]).rowcount:
            raise NotFoundError("no-such-party", number=number)


def _change(connection: sqlite3.Connection, number: int, how: Callable[[Party], Party]) -> Party:
    old = _get(connection, number)
    party = how(old)
    party = replace(party, revision=old.revision + (party != old))
    update = "UPDATE parties SET (name, rules, members, revision) = (?, ?, ?, ?) WHERE id = ?"
    connection.execute(update, [*_row(party), party.revision, number])
    return party


def _get(connection: sqlite3.Connection, number: int) -> Party:
    row = connection.execute("SELECT * FROM parties WHERE id = ?", [number]).fetchone()
    if row is None:
        raise NotFoundError("no-such-party", number=number)
    return _party(row)


def _row(party: Party) -> list[str]:
    members = [
        vars(member) | {"creature": creature_to_dict(member.creature, spelt_out=True)}
        for member in party.members
    ]
    return [party.name, party.rules, json.dumps(members)]


def _party(row: sqlite3.Row) -> Party:
    try:
        members = [
            Member(**member | {"creature": build_creature(member["creature"])})
            for member in json.loads(row["members"])
        ]
    except (ValueError, LookupError, TypeError, AttributeError, InputError) as error:
        raise TABLE.damaged() from error
    return Party(row["name"], row["rules"], tuple(members), row["revision"])
