"""Finds the registry's entry for a name that a stat block prints, by its `[read] titles`."""

import re
from functools import cache

from tussle.readers.blocks.phrases import ABILITY_WORD
from tussle.rules.d20.registry import FeatureEntry, all_entries


@cache
def _patterns() -> list[tuple[re.Pattern[str], FeatureEntry]]:
    found = []
    for entry in all_entries().values():
        if "read" in entry.data:
            titles = "|".join(map(re.escape, [entry.kind, *entry.data["read"].get("titles", [])]))
            titles = titles.replace(r"\{ability\}", ABILITY_WORD).replace(r"\{weapon\}", "[^()]+")
            found.append((re.compile(titles), entry))
    return found


def entry_titled(title: str) -> FeatureEntry | None:
    """Only an entry with a `[read]` table is found. Its kind is one of its titles."""
    return next((entry for titles, entry in _patterns() if titles.fullmatch(title)), None)


def plain_name(title: str) -> str:
    """The registry's name for a feat or a trait without figures; any other name stays."""
    entry = entry_titled(title)
    return entry.kind if entry is not None and entry.is_plain() else title
