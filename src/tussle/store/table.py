"""The game table's database: fights, parties, saved effects, and what the table remembers."""

from typing import Final

from tussle.model.messages import TussleError
from tussle.readers.effects.upgrading import with_tags
from tussle.store.database import Database, rewriting

TABLE: Final = Database(
    "table.sqlite3",
    [
        [
            """CREATE TABLE parties (
                id INTEGER PRIMARY KEY AUTOINCREMENT,
                name TEXT NOT NULL,
                rules TEXT NOT NULL,
                members TEXT NOT NULL  -- JSON; each creature as the keys of the creature file
            )""",
            """CREATE TABLE fights (
                id INTEGER PRIMARY KEY AUTOINCREMENT,
                format INTEGER NOT NULL,  -- of its moments and values
                revision INTEGER NOT NULL,
                title TEXT NOT NULL,
                rules TEXT NOT NULL,
                seed TEXT NOT NULL,  -- a seed may be past 64 bits
                position INTEGER NOT NULL,  -- the moments after it have been undone
                controls TEXT NOT NULL,
                players_side TEXT NOT NULL,
                party INTEGER,
                round INTEGER NOT NULL,
                over INTEGER NOT NULL,
                changed TEXT NOT NULL,
                encounter TEXT  -- that it was opened from
            )""",
            """CREATE TABLE moments (
                fight INTEGER NOT NULL REFERENCES fights ON DELETE CASCADE,
                number INTEGER NOT NULL,
                data TEXT NOT NULL,
                PRIMARY KEY (fight, number)
            )""",
            """CREATE TABLE shared_values (
                fight INTEGER NOT NULL REFERENCES fights ON DELETE CASCADE,
                reference TEXT NOT NULL,
                data TEXT NOT NULL,
                PRIMARY KEY (fight, reference)
            )""",
            "CREATE TABLE effects (key TEXT PRIMARY KEY, data TEXT NOT NULL)",
            "CREATE TABLE notes (name TEXT PRIMARY KEY, value TEXT NOT NULL)",
        ],
        [rewriting("effects", "data", with_tags), rewriting("parties", "members", with_tags)],
    ],
)
WRITE_NOTE: Final = "INSERT OR REPLACE INTO notes VALUES (?, ?)"


class NotFoundError(TussleError):
    """Nothing is stored under that number or name."""


def note(name: str) -> str:
    with TABLE.reading() as connection:
        row = connection.execute("SELECT value FROM notes WHERE name = ?", [name]).fetchone()
        return str(row["value"]) if row else ""


def write_note(name: str, value: str) -> None:
    with TABLE.writing() as connection:
        connection.execute(WRITE_NOTE, [name, value])
