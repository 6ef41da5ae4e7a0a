"""Opens the SQLite databases in the user's data folder, and keeps their schemas current."""

import errno
import json
import os
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Final

from tussle.model.messages import InputError

_WAIT_SECONDS: Final = 10
_NO_ROOM: Final = (errno.ENOSPC, errno.EDQUOT)
_CAUSES: Final = {
    sqlite3.SQLITE_READONLY: "store-read-only",
    sqlite3.SQLITE_PERM: "store-read-only",
    sqlite3.SQLITE_CANTOPEN: "store-cannot-open",
    sqlite3.SQLITE_FULL: "store-full",
    sqlite3.SQLITE_IOERR: "store-full",
    sqlite3.SQLITE_BUSY: "store-busy",
    sqlite3.SQLITE_LOCKED: "store-busy",
    sqlite3.SQLITE_NOTADB: "store-damaged",
    sqlite3.SQLITE_CORRUPT: "store-damaged",
}

_folder: ContextVar[Path | None] = ContextVar("folder", default=None)


class StoreError(InputError):
    """The data folder or a database in it cannot be used. What was stored is as it was."""


@contextmanager
def use_folder(folder: Path) -> Iterator[None]:
    """Take `folder` for the data folder inside the block."""
    token = _folder.set(folder)
    try:
        yield
    finally:
        _folder.reset(token)


def data_folder() -> Path:
    if folder := _folder.get():
        return folder
    if home := os.environ.get("TUSSLE_HOME"):
        return Path(home).expanduser()
    from platformdirs import user_data_path

    return user_data_path("tussle", appauthor=False)


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turn what goes wrong with that file of the data folder into a `StoreError`."""
    try:
        yield
    except sqlite3.Error as error:
        code = _CAUSES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)
        if str(error).startswith(("no such table", "no such column", "Could not decode")):
            code = "store-damaged"
        if code is None:
            raise
        raise StoreError(code, file=str(path)) from error
    except OSError as error:
        if isinstance(error, FileExistsError | NotADirectoryError):
            raise StoreError("store-not-folder", file=str(path.parent)) from error
        code = "store-full" if error.errno in _NO_ROOM else "store-cannot-open"
        raise StoreError(code, file=str(path)) from error


def rewriting(
    table: str, column: str, change: Callable[[Any], Any]
) -> Callable[[sqlite3.Connection], None]:
    """A migration that changes the JSON in one column of every row."""

    def rewrite(connection: sqlite3.Connection) -> None:
        for row, data in connection.execute(f"SELECT rowid, {column} FROM {table}").fetchall():
            # A damaged row stays as it is, and is reported when it is read.
            with suppress(ValueError, TypeError):
                changed = json.dumps(change(json.loads(data)))
                connection.execute(
                    f"UPDATE {table} SET {column} = ? WHERE rowid = ?", [changed, row]
                )

    return rewrite


@dataclass(frozen=True)
class Database:
    """A file in the data folder. Migration N, its statements and functions, makes version N + 1.

    Each use opens its own connection, so any thread or process may use it at any time.
    """

    file_name: str
    migrations: Sequence[Sequence[str | Callable[[sqlite3.Connection], None]]]
    folder: Path | None = None  # None for the data folder

    @property
    def path(self) -> Path:
        return (self.folder or data_folder()) / self.file_name

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """One consistent view. A database that does not exist reads as empty and is not made."""
        with explained(self.path), closing(self._open(self.path.exists())) as connection:
            connection.execute("BEGIN")
            yield connection

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """One transaction, which is on the disk when the block ends, or undone if it raises."""
        with explained(self.path):
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with closing(self._open(on_disk=True)) as connection:
                connection.execute("BEGIN IMMEDIATE")
                yield connection
                connection.execute("COMMIT")

    def damaged(self) -> StoreError:
        return StoreError("store-damaged", file=str(self.path))

    def _open(self, on_disk: bool) -> sqlite3.Connection:
        target = self.path if on_disk else ":memory:"
        connection = sqlite3.connect(target, timeout=_WAIT_SECONDS, isolation_level=None)
        try:
            connection.row_factory = sqlite3.Row
            connection.execute("PRAGMA foreign_keys = ON")
            # A commit is the deleting of the journal, which only EXTRA waits for. On macOS a
            # plain fsync leaves the data in the drive's cache.
            connection.execute("PRAGMA synchronous = EXTRA")
            connection.execute("PRAGMA fullfsync = ON")
            if self._version(connection) < len(self.migrations):
                self._migrate(connection)
        except BaseException:
            connection.close()
            raise
        return connection

    def _version(self, connection: sqlite3.Connection) -> int:
        version: int = connection.execute("PRAGMA user_version").fetchone()[0]
        known = len(self.migrations)
        if version > known:
            raise StoreError("store-newer", file=str(self.path), version=version, known=known)
        return version

    def _migrate(self, connection: sqlite3.Connection) -> None:
        connection.execute("BEGIN IMMEDIATE")
        version = self._version(connection)  # another process may have got there first
        if version <= 0 and connection.execute("SELECT 1 FROM sqlite_master").fetchone():
            raise self.damaged()  # some other program's database
        for migration in self.migrations[version:]:
            for statement in migration:
                if isinstance(statement, str):
                    connection.execute(statement)
                else:
                    statement(connection)
        connection.execute(f"PRAGMA user_version = {len(self.migrations)}")
        connection.execute("COMMIT")
