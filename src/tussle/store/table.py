"""The game table's database: fights, encounters, parties, effects, and what it remembers."""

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
        [
            "ALTER TABLE parties ADD COLUMN revision INTEGER NOT NULL DEFAULT 1",
            """CREATE TABLE encounters (
                id INTEGER PRIMARY KEY AUTOINCREMENT,
                revision INTEGER NOT NULL,
                party INTEGER REFERENCES parties ON DELETE SET NULL,
                data TEXT NOT NULL  -- JSON: the keys of its file, and how the party comes to it
            )""",
            """CREATE TABLE carried (
                fight INTEGER PRIMARY KEY REFERENCES fights ON DELETE CASCADE,
                wounds TEXT NOT NULL  -- JSON, by member: what the fight last wrote to its party
            )""",
        ],
    ],
)
WRITE_NOTE: Final = "INSERT OR REPLACE INTO notes VALUES (?, ?)"


class NotFoundError(TussleError):
    """Nothing is stored under that number or name."""


class OutdatedError(TussleError):
    """What is stored has changed since it was read, so nothing was written."""


def note(name: str) -> str:
    with TABLE.reading() as connection:
        row = connection.execute("SELECT value FROM notes WHERE name = ?", [name]).fetchone()
        return str(row["value"]) if row else ""


def write_note(name: str, value: str) -> None:
    with TABLE.writing() as connection:
        connection.execute(WRITE_NOTE, [name, value])
