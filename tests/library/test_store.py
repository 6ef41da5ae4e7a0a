import os
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from tussle.model.attacks import Grab
from tussle.model.dice import Dice
from tussle.readers.bundled import bundled_creatures, find_bundled
from tussle.store import creatures as library
from tussle.store.creatures import LIBRARY
from tussle.store.database import Database, StoreError

TIGER = find_bundled("tiger", "3.5")
FIRST = ["CREATE TABLE notes (text)"]


def run_sql(script):
    LIBRARY.path.parent.mkdir(exist_ok=True)
    with closing(sqlite3.connect(LIBRARY.path)) as connection:
        connection.executescript(script)


def failure(action):
    with pytest.raises(StoreError) as caught:
        action()
    assert caught.value.file == str(LIBRARY.path)
    return caught.value.code


def test_what_is_stored_comes_back_exactly():
    everyone = bundled_creatures("pf1")
    library.add(everyone)
    assert sorted(library.creatures("pf1"), key=repr) == sorted(everyone, key=repr)
    assert library.find("ТИГР", "pf1").name == "Tiger"
    assert library.find("tiger", "3.5") is None


def test_reading_makes_no_file():
    assert library.add([TIGER], dry_run=True) == ["added"]
    assert library.creatures("3.5") == []
    assert not LIBRARY.path.parent.exists()


def test_a_version_1_library_opens():
    run_sql((Path(__file__).parent / "fixtures" / "library-1.sql").read_text(encoding="utf-8"))
    tiger = library.find("tiger", "3.5")
    assert (tiger.hp, tiger.grapple, tiger.grab) == (45, 14, Grab(("claw", "bite")))
    assert [swing.bonus for swing in tiger.routines[0]] == [9, 9, 4]
    worm = library.find("purple worm", "pf1")
    assert worm.cmd_against == {"trip": None}
    assert worm.swallow.damage[0].dice == Dice(4, 8, 18)


@pytest.mark.parametrize(
    ("spoil", "code"),
    [
        (lambda: run_sql("PRAGMA user_version = 99"), "store-newer"),
        (lambda: run_sql("PRAGMA user_version = 0"), "store-damaged"),
        (lambda: run_sql("DROP TABLE creatures"), "store-damaged"),
        (lambda: run_sql("UPDATE creatures SET data = '{'"), "store-damaged"),
        (lambda: LIBRARY.path.write_bytes(b"not a database" * 99), "store-damaged"),
        (lambda: os.truncate(LIBRARY.path, 5_000), "store-damaged"),
    ],
)
def test_a_newer_or_damaged_library_is_refused_untouched(spoil, code):
    library.add([TIGER])
    spoil()
    before = LIBRARY.path.read_bytes()
    assert failure(lambda: library.add([TIGER], overwrite=True)) == code
    assert failure(lambda: library.creatures("3.5")) == code
    assert LIBRARY.path.read_bytes() == before


@pytest.mark.parametrize(
    ("pragma", "code"),
    [("max_page_count = 1", "store-full"), ("query_only = 1", "store-read-only")],
)
def test_a_write_that_fails_loses_nothing(pragma, code):
    library.add([TIGER])

    def write():
        with LIBRARY.writing() as connection:
            connection.execute("DELETE FROM creatures")
            connection.execute(f"PRAGMA {pragma}")
            connection.execute("INSERT INTO creatures VALUES ('', '', '', zeroblob(99999), 0)")

    assert failure(write) == code
    assert library.creatures("3.5") == [TIGER]


def test_a_file_in_place_of_the_folder_is_explained():
    LIBRARY.path.parent.write_text("")
    with pytest.raises(StoreError) as caught:
        library.add([TIGER])
    assert (caught.value.code, caught.value.file) == ("store-not-folder", str(LIBRARY.path.parent))


def test_migrations_run_once_and_keep_the_data():
    with Database("notes.sqlite3", [FIRST]).writing() as connection:
        connection.execute("INSERT INTO notes VALUES ('kept')")
    later = Database("notes.sqlite3", [FIRST, ["ALTER TABLE notes ADD stars DEFAULT 3"]])
    for _ in range(2):
        with later.reading() as connection:
            assert tuple(connection.execute("SELECT * FROM notes").fetchone()) == ("kept", 3)


def test_writers_at_the_same_time_all_get_in():
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda n: library.add([replace(TIGER, name=f"Tiger {n}")]), range(16)))
    assert len(library.names("3.5")) == 16
