"""Everything that the user has stored, as one file: a zip of the two databases and a label.

The databases carry their own versions, so an old backup opens by the same migrations as an old
data folder. `FORMAT` is that of the zip around them.
"""

import io
import json
import shutil
import sqlite3
import tempfile
import zipfile
import zlib
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Final

from tussle.model import limits
from tussle.model.messages import InputError
from tussle.readers.editions import EDITIONS
from tussle.store import creatures, effects, encounters, fights, merging, parties
from tussle.store.creatures import LIBRARY
from tussle.store.database import StoreError, use_folder
from tussle.store.table import TABLE

FORMAT: Final = 1
_PACKING: Final = 4  # unpacked, a backup may be this many times the limit of an archive
_LABEL: Final = "tussle-backup.json"
_ZIP_FAULTS: Final = (zipfile.BadZipFile, zlib.error, EOFError, KeyError, ValueError, RuntimeError)
_HEADER_TYPES: Final = {"title": str, "rules": str, "changed": str, "round": int, "revision": int}


def make() -> bytes:
    """One that would be too large to restore is refused."""
    data = io.BytesIO()
    with (
        tempfile.TemporaryDirectory() as scratch,
        zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive,
    ):
        archive.writestr(_LABEL, json.dumps({"tussle": "backup", "format": FORMAT}))
        for database in (TABLE, LIBRARY):
            path = Path(scratch, database.file_name)
            with database.reading() as source, closing(sqlite3.connect(path)) as copy:
                source.backup(copy)
                # The notes hold the players' key. Vacuuming leaves no trace of what was deleted.
                copy.executescript("DELETE FROM notes; VACUUM" if database is TABLE else "VACUUM")
            archive.write(path, path.name)
    if data.tell() > limits.MAX_ARCHIVE_BYTES or _unpacks_too_large(archive):
        raise InputError("backup-too-large")
    return data.getvalue()


def restore(data: bytes, replace: bool = False) -> Counter[str]:
    """Add what the backup has and this folder lacks, or `replace` all that is here.

    Gives the counts of `merging`. A backup that cannot be read whole changes nothing.
    """
    with (
        _opened(data) as (table, library),
        LIBRARY.writing() as own_library,
        TABLE.writing() as own_table,
    ):
        try:
            return merging.merge_table(table, own_table, replace) + merging.merge_library(
                library, own_library, replace
            )
        except sqlite3.IntegrityError:
            raise InputError("backup-damaged") from None


@contextmanager
def _opened(data: bytes) -> Iterator[tuple[sqlite3.Connection, sqlite3.Connection]]:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        _unpack(data, folder)
        _check(folder)
        with (
            closing(sqlite3.connect(folder / TABLE.file_name)) as table,
            closing(sqlite3.connect(folder / LIBRARY.file_name)) as library,
        ):
            table.row_factory = library.row_factory = sqlite3.Row
            yield table, library


def _unpacks_too_large(archive: zipfile.ZipFile) -> bool:
    return sum(each.file_size for each in archive.infolist()) > _PACKING * limits.MAX_ARCHIVE_BYTES


def _unpack(data: bytes, folder: Path) -> None:
    if _LABEL.encode() not in data:
        raise InputError("not-a-backup")
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            # A browser may unpack a download, which is then zipped again with its folder.
            members = {Path(each.filename).name: each for each in archive.infolist()}
            if _unpacks_too_large(archive):
                limit = _PACKING * limits.MAX_ARCHIVE_BYTES // 1_000_000
                raise InputError("archive-too-large", limit=limit)
            if json.loads(archive.read(members[_LABEL]))["format"] > FORMAT:
                raise InputError("backup-newer")
            for name in (TABLE.file_name, LIBRARY.file_name):
                with archive.open(members[name]) as packed, (folder / name).open("wb") as file:
                    shutil.copyfileobj(packed, file)
    except (*_ZIP_FAULTS, TypeError):
        raise InputError("backup-damaged") from None


def _check(folder: Path) -> None:
    """Migrate it, and read all that the table lists: one bad row would hide the others."""
    try:
        with use_folder(folder):
            for database in (TABLE, LIBRARY):
                if not database.path.stat().st_size:  # which SQLite would take for a new one
                    raise database.damaged()
                with database.reading() as connection:
                    if connection.execute("PRAGMA quick_check").fetchone()[0] != "ok":
                        raise database.damaged()
            with TABLE.reading() as connection:
                for part in merging.PARTS_OF_A_FIGHT:
                    connection.execute(f"SELECT fight FROM {part} LIMIT 1")
            parties.parties()
            encounters.encounters()
            effects.effects()
            for edition in EDITIONS:
                creatures.creatures(edition)
            for header in fights.headers().values():
                if any(type(vars(header)[key]) is not kind for key, kind in _HEADER_TYPES.items()):
                    raise TABLE.damaged()
    except StoreError as error:
        newer = error.code == "store-newer"
        raise InputError("backup-newer" if newer else "backup-damaged") from None
