"""Importing a bestiary again, into a library that the first release filled."""

import json
import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest

from tussle.api.creatures import export_creatures, find_creature, import_creatures, read_creatures
from tussle.readers.bundled import name_key
from tussle.readers.creature_file import creature_to_dict
from tussle.store.creatures import LIBRARY

BLOCK = """\
{} CR 1
N Medium animal
Init +1; Senses Perception +1
AC 12, touch 11, flat-footed 11
hp 13 (2d8+4)
Fort +5, Ref +4, Will +1
Speed 30 ft.
Melee bite +2 (1d6+1 plus poison)
Str 13, Dex 13, Con 15, Int 2, Wis 12, Cha 6
Base Atk +1; CMB +2; CMD 13
Poison (Ex) Bite—injury; save Fort DC 13; frequency 1/round for 4 rounds; effect 1 Str; cure 1 save.

"""
NAMES = [f"{word} Newt" for word in ("Ash", "Bog", "Cave", "Dune", "Elm", "Fen", "Gorse", "Hill")]
BOOK = "".join(map(BLOCK.format, NAMES)).encode()


def first_release_stores(edits):
    """It read no poisons, and wrote each creature with INSERT OR REPLACE."""
    old = {each.name: replace(each, features=()) for each in read_creatures(BOOK)}
    edited = [replace(old[name], **changes) for name, changes in edits.items()]
    LIBRARY.path.parent.mkdir(parents=True, exist_ok=True)
    with closing(sqlite3.connect(LIBRARY.path)) as connection, connection:
        connection.execute(LIBRARY.migrations[0][0])
        connection.execute("PRAGMA user_version = 1")
        for each in [*old.values(), *edited]:
            data = json.dumps(creature_to_dict(each, spelt_out=True))
            row = ("pf1", name_key(each.name), each.name, data)
            connection.execute("INSERT OR REPLACE INTO creatures VALUES (?, ?, ?, ?)", row)


def outcomes(source=BOOK, **options):
    return {each.creature.name: each.outcome for each in import_creatures([source], **options)[0]}


@pytest.mark.parametrize(
    "edits",
    [
        {},
        {"Cave Newt": {"hp": 14}},
        {"Hill Newt": {"speed": 35}},
        {"Ash Newt": {"gear": ("collar",)}, "Bog Newt": {"weight": 90}},
    ],
)
def test_only_what_the_user_left_alone_is_upgraded(edits):
    first_release_stores(edits)
    assert outcomes() == {name: "kept" if name in edits else "upgraded" for name in NAMES}
    assert [name for name in NAMES if not find_creature(name).features] == list(edits)
    assert outcomes() == {name: "kept" if name in edits else "unchanged" for name in NAMES}


def test_a_dry_run_upgrades_nothing():
    first_release_stores({})
    assert set(outcomes(dry_run=True).values()) == {"upgraded"}
    assert not find_creature("Ash Newt").features


def test_neither_a_creature_file_nor_another_book_is_an_upgrade():
    first_release_stores({})
    assert outcomes(export_creatures(read_creatures(BOOK)[:1]).encode()) == {"Ash Newt": "kept"}
    assert set(outcomes(BOOK.replace(b"hp 13", b"hp 15")).values()) == {"kept"}


def test_an_edit_after_the_upgrade_is_kept():
    first_release_stores({})
    outcomes()
    edited = replace(find_creature("Elm Newt"), speed=10)
    assert outcomes(export_creatures([edited]).encode(), overwrite=True) == {"Elm Newt": "replaced"}
    assert outcomes()["Elm Newt"] == "kept"
