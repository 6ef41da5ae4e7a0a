"""Copies the rows of a backup's databases into the user's own, under new numbers.

The counts are of what was added, by its table; of what was "present" already; and of what was
"kept": a creature or an effect of the same name with other figures, which stays as it is here.
"""

from collections import Counter
from sqlite3 import Connection
from typing import Any, Final

from tussle.store.upgrades import BY_USER, UNRECORDED

Row = dict[str, Any]

# The columns by which two rows are one thing. A party comes first, as the others name it.
_SAME: Final = {
    "parties": ("name", "rules", "members"),
    "encounters": ("party", "data"),
    "fights": ("seed", "revision", "changed"),
}
PARTS_OF_A_FIGHT: Final = ("moments", "shared_values", "carried")


def merge_table(source: Connection, own: Connection, replace: bool) -> Counter[str]:
    """No number is used twice, so a window left open on a replaced fight cannot play another."""
    if replace:
        for table in (*_SAME, "effects"):
            own.execute(f"DELETE FROM {table}")
        own.execute("DELETE FROM notes WHERE name = 'shown-fight'")
    counts: Counter[str] = Counter()
    party_numbers: dict[int, int] = {}
    for table, columns in _SAME.items():
        listed = own.execute(f"SELECT id, {', '.join(columns)} FROM {table}")
        present = {tuple(rest): number for number, *rest in listed}
        for row in _rows(source, f"{table} ORDER BY id"):
            old = row.pop("id")
            if "party" in row:
                row["party"] = party_numbers.get(row["party"])
            number = present.get(tuple(row[column] for column in columns))
            counts["present" if number else table] += 1
            if not number:
                number = _insert(own, table, row)
                for part in PARTS_OF_A_FIGHT if table == "fights" else ():
                    for each in _rows(source, f"{part} WHERE fight = ?", old):
                        _insert(own, part, each | {"fight": number})
            if table == "parties":
                party_numbers[old] = number
    return counts + _merge_named(own, "effects", ("key",), _rows(source, "effects"))


def merge_library(source: Connection, own: Connection, replace: bool) -> Counter[str]:
    if replace:
        own.execute("DELETE FROM creatures")
    rows = [dict(row) for row in source.execute("SELECT rowid, * FROM creatures ORDER BY rowid")]
    if own.execute("SELECT 1 FROM creatures").fetchone():
        # Only its row id tells whether the first release's creature was edited (`upgrades`).
        for row in rows:
            del row["rowid"]
            row["reader"] = BY_USER if row["reader"] == UNRECORDED else row["reader"]
    return _merge_named(own, "creatures", ("rules", "key"), rows)


def _merge_named(
    own: Connection, table: str, keys: tuple[str, ...], rows: list[Row]
) -> Counter[str]:
    listed = own.execute(f"SELECT data, {', '.join(keys)} FROM {table}")
    present = {tuple(rest): data for data, *rest in listed}
    counts: Counter[str] = Counter()
    for row in rows:
        data = present.get(tuple(row[key] for key in keys))
        if data is None:
            _insert(own, table, row)
        counts[table if data is None else "present" if data == row["data"] else "kept"] += 1
    return counts


def _rows(source: Connection, where: str, *values: object) -> list[Row]:
    return [dict(row) for row in source.execute(f"SELECT * FROM {where}", values)]


def _insert(own: Connection, table: str, row: Row) -> int:
    """The names of the columns are the user's own database's, never the backup's."""
    known = ["rowid", *(column["name"] for column in own.execute(f"PRAGMA table_info({table})"))]
    columns = [column for column in known if column in row]
    places = ", ".join(f":{column}" for column in columns)
    insert = f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({places})"
    number = own.execute(insert, row).lastrowid
    assert number is not None
    return number
