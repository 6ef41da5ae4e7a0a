"""Where a fight happens."""

from dataclasses import dataclass
from typing import Final

from tussle.model.attacks import Damage
from tussle.model.effects import Effect

Square = tuple[int, int]

FOOTINGS: Final = ["bog", "scree"]


@dataclass(frozen=True)
class Hazard:
    """Squares that hurt whoever enters them or starts a turn there."""

    name: str
    squares: frozenset[Square]
    damage: Damage


@dataclass(frozen=True)
class Trap:
    """Hidden squares that bring an effect, once, when someone steps on them."""

    name: str
    squares: frozenset[Square]
    effect: Effect
    dc: int = 20  # to find it
    found_by: frozenset[str] = frozenset()  # sides


@dataclass(frozen=True)
class Door:
    """It is closed while its squares are among the scene's walls."""

    name: str
    squares: tuple[Square, ...]


@dataclass(frozen=True)
class Light:
    at: Square
    radius: int  # in feet


@dataclass(frozen=True)
class Scene:
    terrain: str = ""
    conditions: tuple[str, ...] = ()
    distance: int | None = None  # between the sides, in feet, where the game master gives it
    walls: frozenset[Square] = frozenset()  # a closed door is one
    difficult: frozenset[Square] = frozenset()
    hazards: tuple[Hazard, ...] = ()
    doors: tuple[Door, ...] = ()
    lights: tuple[Light, ...] = ()
    footing: str = ""  # one of FOOTINGS
    closing: int | None = None  # feet a round; None for the pace of the slowest
    attacker: str = ""  # who turns a peaceful meeting into a fight
    sight: int | None = None  # in feet, through fog or smoke; None until it is rolled
    traps: tuple[Trap, ...] = ()


NO_SCENE: Final = Scene()
