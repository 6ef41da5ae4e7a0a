"""Tells which stored creatures are only an earlier reading of the stat blocks being imported."""

import sqlite3
from collections import Counter
from typing import Any, Final

from tussle.model.creature import Creature
from tussle.model.dice import NO_DICE

# What wrote a row of the library. A release that reads more from a stat block raises READER.
BY_USER: Final = 0
UNRECORDED: Final = 1  # the first release did not say
READER: Final = 2

_PRINTED: Final = ("hp", "ac", "touch", "flat_footed", "size", "initiative", "cmb", "cmd")
_LISTS: Final = ("skills", "senses", "resistances", "abilities", "saves")


def never_rewritten(connection: sqlite3.Connection, rows: list[int]) -> set[int]:
    """Of the row ids, given in the order of reading, those that stand where an import put them.

    An import numbers its rows one after another. The first release stored an edit as a new row at
    the end, and left a gap. So rows that keep in step with the reading, and outnumber the gaps
    before them, cannot have been edited.
    """
    ids = [row[0] for row in connection.execute("SELECT rowid FROM creatures ORDER BY rowid")]
    gaps = {row: row - place for place, row in enumerate(ids, 1)}
    in_step = Counter(row - place for place, row in enumerate(rows))
    return {row for place, row in enumerate(rows) if in_step[row - place] > gaps[row]}


def is_same_block(stored: Creature, read: Creature) -> bool:
    """Whether a new reading has all of the figures of a stored one, and differs by knowing more."""
    return (
        all(getattr(stored, key) == getattr(read, key) for key in _PRINTED)
        and all(getattr(stored, key).items() <= getattr(read, key).items() for key in _LISTS)
        and (stored.bab, stored.grapple) == (read.bab, read.grapple)
        and stored.translations == read.translations
        and len(stored.feats - {each.name for each in read.features}) <= len(read.feats)
        and _blows(stored) <= _blows(read)
    )


def _blows(creature: Creature) -> set[Any]:
    """A web or a rope, which deals no damage, may since have become an ability."""
    swings = (swing for routine in creature.routines for swing in routine)
    return {(swing.bonus, swing.damage) for swing in swings if swing.damage != NO_DICE}
