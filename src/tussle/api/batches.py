"""Creatures that have been read in one place, and are stored in another or later."""

from dataclasses import dataclass

from tussle.api.creatures import Imported, _added, _with_distinct_names
from tussle.model.creature import Creature
from tussle.model.messages import InputError


@dataclass(frozen=True)
class Batch:
    creatures: list[Creature]
    printed: set[int]  # the indices of those that come from stat blocks


def batch_of(read: list[Creature | InputError], typed: list[Creature]) -> Batch:
    distinct = _with_distinct_names(each for each in read if isinstance(each, Creature))
    own = {(creature.rules, creature.name) for creature in typed}
    return Batch(
        distinct, {n for n, each in enumerate(distinct) if (each.rules, each.name) not in own}
    )


def add_batch(batch: Batch, *, overwrite: bool = False, dry_run: bool = False) -> list[Imported]:
    return _added(batch.creatures, overwrite, dry_run, batch.printed)
