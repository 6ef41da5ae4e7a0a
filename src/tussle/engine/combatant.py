"""One creature in one fight."""

from dataclasses import dataclass, fields
from operator import attrgetter
from typing import Any, Final

from tussle.engine.steps import Step
from tussle.model.action import Action
from tussle.model.creature import Creature
from tussle.model.effects import Effect, Modifier
from tussle.model.encounter import Entry

HEALTHY: Final = "healthy"
STAGGERED: Final = "staggered"
DISABLED: Final = "disabled"
UNCONSCIOUS: Final = "unconscious"
STABLE: Final = "stable"
DYING: Final = "dying"
DEAD: Final = "dead"


@dataclass(frozen=True)
class ActiveEffect:
    """An effect on a creature. It counts down just before `count` in round `due`."""

    effect: Effect
    source: str = ""
    rounds_left: int | None = None
    due: int = 0
    count: int = 0
    began_on: str = ""  # whose turn it was, to tell equal counts apart


@dataclass
class Combatant:
    """Every field holds an immutable value, so a copy is shallow and the fields are a key."""

    name: str
    side: str
    entry: Entry
    creature: Creature
    hp: int
    size: int
    span: int  # the side of its space, in squares
    temporary_hp: int = 0
    nonlethal: int = 0
    health: str = HEALTHY
    present: bool = True  # False before it arrives and after it has gone
    expected: bool = False  # yet to arrive
    x: int = 0
    y: int = 0
    height: int = 0  # in feet
    initiative: int = 0
    flat_footed: bool = False
    surprised: bool = False
    unnoticed_by: frozenset[str] = frozenset()
    conditions: frozenset[str] = frozenset()  # all of them, those that effects bring included
    effects: tuple[ActiveEffect, ...] = ()
    stance: tuple[Modifier, ...] = ()  # until its next turn
    marks: frozenset[str] = frozenset()  # until its next turn
    counters: tuple[tuple[str, int], ...] = ()  # for the whole fight
    wielding: tuple[str, ...] = ()
    opportunities_taken: int = 0
    swift_spent: bool = False
    delaying: bool = False
    readied: Action | None = None
    casting: Step | None = None  # a spell that takes a whole round

    def copy(self) -> "Combatant":
        return Combatant(*_VALUES(self))

    def key(self) -> Any:
        # The entry never changes within a fight, and is slow to hash.
        return _KEY(self)

    def effective_hp(self) -> int:
        """Falls by exactly the damage taken, of whatever kind."""
        return self.hp + self.temporary_hp - self.nonlethal

    def mark(self, name: str) -> None:
        self.marks = self.marks | {name}

    def counter(self, name: str) -> int:
        for counted, value in self.counters:
            if counted == name:
                return value
        return 0

    def set_counter(self, name: str, value: int) -> None:
        others = [pair for pair in self.counters if pair[0] != name]
        self.counters = tuple(sorted([*others, (name, value)] if value else others))


_NAMES: Final = [field.name for field in fields(Combatant)]
_VALUES: Final[Any] = attrgetter(*_NAMES)
_KEY: Final[Any] = attrgetter(*[name for name in _NAMES if name != "entry"])
