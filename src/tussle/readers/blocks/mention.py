"""What a reader of one ability is given, and what it gives back."""

import re
from dataclasses import dataclass
from functools import cached_property

from tussle.model.creature import Creature
from tussle.readers.blocks.ability_prose import Reading, sentences


@dataclass(frozen=True)
class Mention:
    """All that a block says under one title."""

    creature: Creature
    title: str
    details: list[str]
    prose: str
    limbs: list[str]  # the attacks whose line says "plus" this title

    @cached_property
    def text(self) -> str:
        return ". ".join(sentences(" ".join([*self.details, self.prose])))

    @property
    def dc(self) -> int:
        found = re.search(r"\bdc (\d{1,3})\b", self.text)
        return int(found[1]) if found else 0

    def find(self, pattern: str) -> str:
        """The first group that matches, or an empty string."""
        found = re.search(pattern, self.text)
        return next(filter(None, found.groups()), "") if found else ""


def reading_of(kind: str, partial: bool = False, **table: object) -> Reading:
    return Reading({"kind": kind, **table}, partial)
