"""Attacks, and the monster abilities that hang on them."""

from dataclasses import dataclass
from typing import Final

from tussle.model.dice import NO_DICE, Dice

LIGHT: Final = "light"
ONE_HANDED: Final = "one-handed"
TWO_HANDED: Final = "two-handed"
NATURAL: Final = "natural"
UNARMED: Final = "unarmed"
GRIPS: Final = [LIGHT, ONE_HANDED, TWO_HANDED, NATURAL, UNARMED]

UNARMED_STRIKE: Final = "unarmed strike"
NO_INCREMENTS: Final = "no-increments"  # a quality: its range is as far as it goes
IMPROVISED: Final = "improvised"  # another: it was not made to be a weapon
ENERGIES: Final = ["acid", "cold", "electricity", "fire", "sonic", "force", "positive", "negative"]


@dataclass(frozen=True)
class Damage:
    """One part of a blow. Without an energy it is physical."""

    dice: Dice
    energy: str = ""


@dataclass(frozen=True)
class Attack:
    """One swing or shot, with its printed totals."""

    name: str  # singular and lower case: "claw", "longsword"
    bonus: int
    damage: Dice = NO_DICE
    grip: str = NATURAL
    threat: int = 20
    multiplier: int = 2
    energy: str = ""  # of `damage`, where it is not physical
    extra: tuple[Damage, ...] = ()  # never multiplied on a critical hit
    range: int = 0  # the increment in feet; 0 in melee
    thrown: bool = False
    reach: int = 0  # in feet, where it differs from the creature's
    reach_weapon: bool = False  # doubles reach and cannot strike within it
    touch: bool = False
    nonlethal: bool = False
    automatic: bool = False  # a swarm's: no attack roll
    finesse: bool = False  # Dexterity, not Strength, is in the melee bonus
    strength: int = 2  # halves of the Strength modifier in the damage: 0, 1, 2 or 3
    qualities: frozenset[str] = frozenset()  # against damage reduction: "magic", "slashing"
    trips: bool = False  # a free trip on a hit
    riders: tuple[str, ...] = ()  # what a hit adds that is not automated: "poison"
    defence: str = "ac"  # 4e: "ac", "fort", "ref" or "will"

    def __hash__(self) -> int:
        return hash(self.name) + self.bonus


@dataclass(frozen=True)
class Grab:
    """Improved grab (3.5) or grab (Pathfinder)."""

    limbs: tuple[str, ...]  # names of attacks
    hits: int = 1  # how many of them must hit the same foe in a turn
    max_size: int | None = None  # the entry's own limit; None for the edition's
    free_limb_hold: bool = False  # the entry waives the −20


@dataclass(frozen=True)
class Constrict:
    damage: Dice
    extra: tuple[Damage, ...] = ()
    max_size: int | None = None


@dataclass(frozen=True)
class Rend:
    limb: str
    damage: Dice
    hits: int = 2


@dataclass(frozen=True)
class Swallow:
    damage: tuple[Damage, ...]  # each round inside
    limb: str = "bite"
    max_size: int | None = None  # None for one size smaller than the swallower
    cut_out: int = 0  # the damage that opens a way out; 0 where none is printed
    inner_ac: int = 0
    fast: bool = False  # Pathfinder's fast swallow


@dataclass(frozen=True)
class Attach:
    limb: str
    bonus: int = 0  # to the attached creature's checks, on top of its printed figure
    each_round: bool = False  # deals the limb's damage each round that it stays on


@dataclass(frozen=True)
class BloodDrain:
    constitution: Dice  # each round
    sated_at: int = 0  # lets go after this much; 0 for never
    needs_pin: bool = False


@dataclass(frozen=True)
class Breath:
    damage: Damage
    dc: int
    shape: str = "cone"  # or "line"
    length: int = 30
    recharge: Dice = Dice(1, 4)  # noqa: RUF009 (Dice is frozen)
