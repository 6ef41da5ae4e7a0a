"""What is left of the turn in hand."""

from dataclasses import dataclass, fields
from operator import attrgetter
from typing import Any, Final

from tussle.engine.active_effects import ActiveEffect
from tussle.engine.holds import Hold
from tussle.model.action import Action
from tussle.model.effects import Modifier

_NONE: Final[frozenset[str]] = frozenset()

ANY_ROUTINE: Final = -1
NO_ROUTINE: Final = -2


@dataclass(frozen=True)
class Lapsed:
    """What ended as a turn began. Kept only while a delayer could still step in ahead of it."""

    stances: tuple[tuple[str, tuple[Modifier, ...]], ...] = ()  # by name, as they were
    marks: frozenset[str] = frozenset()
    opportunities_taken: int = 0
    effects: tuple[tuple[str, ActiveEffect], ...] = ()
    holds: tuple[Hold, ...] = ()  # as they were
    readied: Action | None = None


@dataclass(init=False)
class Turn:
    actor: str = ""
    standard: bool = False
    move: bool = False  # False from the start where the turn is a single action
    single: bool = False
    moved: bool = False
    stepped: bool = False
    full_attack: bool = False  # the move action has gone into the attacks
    routine: int = ANY_ROUTINE
    made: tuple[str, ...] = ()  # the attacks made, by name, and what replaced one
    hits: tuple[tuple[str, str], ...] = ()  # target and attack
    marks: frozenset[str] = frozenset()
    lapsed: Lapsed | None = None

    def __init__(
        self,
        actor: str = "",
        standard: bool = False,
        move: bool = False,
        single: bool = False,
        moved: bool = False,
        stepped: bool = False,
        full_attack: bool = False,
        routine: int = ANY_ROUTINE,
        made: tuple[str, ...] = (),
        hits: tuple[tuple[str, str], ...] = (),
        marks: frozenset[str] = _NONE,
        lapsed: Lapsed | None = None,
    ) -> None:
        self.actor = actor
        self.standard = standard
        self.move = move
        self.single = single
        self.moved = moved
        self.stepped = stepped
        self.full_attack = full_attack
        self.routine = routine
        self.made = made
        self.hits = hits
        self.marks = marks
        self.lapsed = lapsed

    def copy(self) -> "Turn":
        return Turn(
            self.actor,
            self.standard,
            self.move,
            self.single,
            self.moved,
            self.stepped,
            self.full_attack,
            self.routine,
            self.made,
            self.hits,
            self.marks,
            self.lapsed,
        )

    def key(self) -> Any:
        return _VALUES(self)

    def mark(self, name: str) -> None:
        self.marks = self.marks | {name}


_VALUES: Final[Any] = attrgetter(*[field.name for field in fields(Turn)])
