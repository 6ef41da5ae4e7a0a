"""One creature in one fight."""

from dataclasses import dataclass, fields
from operator import attrgetter
from typing import Any, Final, Literal

from tussle.engine.active_effects import ActiveEffect
from tussle.engine.steps import Step
from tussle.model.action import Action
from tussle.model.creature import Creature
from tussle.model.effects import Modifier
from tussle.model.encounter import Entry

_NONE: Final[frozenset[str]] = frozenset()

Health = Literal["healthy", "staggered", "disabled", "unconscious", "stable", "dying", "dead"]
HEALTHY: Final = "healthy"
STAGGERED: Final = "staggered"
DISABLED: Final = "disabled"
UNCONSCIOUS: Final = "unconscious"
STABLE: Final = "stable"
DYING: Final = "dying"
DEAD: Final = "dead"


@dataclass(init=False)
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
    health: Health = HEALTHY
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

    def __init__(
        self,
        name: str,
        side: str,
        entry: Entry,
        creature: Creature,
        hp: int,
        size: int,
        span: int,
        temporary_hp: int = 0,
        nonlethal: int = 0,
        health: Health = HEALTHY,
        present: bool = True,
        expected: bool = False,
        x: int = 0,
        y: int = 0,
        height: int = 0,
        initiative: int = 0,
        flat_footed: bool = False,
        surprised: bool = False,
        unnoticed_by: frozenset[str] = _NONE,
        conditions: frozenset[str] = _NONE,
        effects: tuple[ActiveEffect, ...] = (),
        stance: tuple[Modifier, ...] = (),
        marks: frozenset[str] = _NONE,
        counters: tuple[tuple[str, int], ...] = (),
        wielding: tuple[str, ...] = (),
        opportunities_taken: int = 0,
        swift_spent: bool = False,
        delaying: bool = False,
        readied: Action | None = None,
        casting: Step | None = None,
    ) -> None:
        self.name = name
        self.side = side
        self.entry = entry
        self.creature = creature
        self.hp = hp
        self.size = size
        self.span = span
        self.temporary_hp = temporary_hp
        self.nonlethal = nonlethal
        self.health = health
        self.present = present
        self.expected = expected
        self.x = x
        self.y = y
        self.height = height
        self.initiative = initiative
        self.flat_footed = flat_footed
        self.surprised = surprised
        self.unnoticed_by = unnoticed_by
        self.conditions = conditions
        self.effects = effects
        self.stance = stance
        self.marks = marks
        self.counters = counters
        self.wielding = wielding
        self.opportunities_taken = opportunities_taken
        self.swift_spent = swift_spent
        self.delaying = delaying
        self.readied = readied
        self.casting = casting
        # No field: it follows from the creature, and stays out of the key and the save.
        self.handlers: object = None

    def copy(self) -> "Combatant":
        twin = Combatant(
            self.name,
            self.side,
            self.entry,
            self.creature,
            self.hp,
            self.size,
            self.span,
            self.temporary_hp,
            self.nonlethal,
            self.health,
            self.present,
            self.expected,
            self.x,
            self.y,
            self.height,
            self.initiative,
            self.flat_footed,
            self.surprised,
            self.unnoticed_by,
            self.conditions,
            self.effects,
            self.stance,
            self.marks,
            self.counters,
            self.wielding,
            self.opportunities_taken,
            self.swift_spent,
            self.delaying,
            self.readied,
            self.casting,
        )
        twin.handlers = self.handlers
        return twin

    def key(self) -> Any:
        # The entry never changes within a fight, and is slow to hash.
        return _KEY(self)

    def effective_hp(self) -> int:
        """Hit points, plus temporary ones, less nonlethal damage: it falls by any damage taken."""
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
_KEY: Final[Any] = attrgetter(*[name for name in _NAMES if name != "entry"])
