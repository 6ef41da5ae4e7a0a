"""A creature as its stat block prints it."""

from dataclasses import dataclass, field
from typing import Final

from tussle.model.attacks import (
    Attach,
    Attack,
    BloodDrain,
    Breath,
    Constrict,
    Grab,
    Rend,
    Swallow,
)
from tussle.model.dice import Dice
from tussle.model.effects import Modifier, Spell
from tussle.model.features import Feature
from tussle.model.messages import Message

ALIGNMENTS: Final = ["LG", "NG", "CG", "LN", "N", "CN", "LE", "NE", "CE"]
SENSES: Final = [
    "darkvision",
    "low-light vision",
    "blindsense",
    "blindsight",
    "tremorsense",
    "scent",
]


@dataclass(frozen=True)
class Reduction:
    """Damage reduction. A blow with every quality of any one `bypass` set ignores it."""

    amount: int
    bypass: tuple[frozenset[str], ...] = ()


@dataclass(frozen=True)
class Reminder:
    """An ability that the engine does not automate, and when the table should hear of it."""

    name: str
    when: str = "start"  # of the fight; or "turn", "hit", "struck", "grapple", "death"
    text: str = ""


@dataclass(frozen=True)
class Creature:
    """Printed totals. Names of skills, feats, traits and senses are in lower case."""

    name: str
    rules: str
    hp: int
    ac: int
    touch: int
    flat_footed: int
    size: int = 0
    type: str = "humanoid"
    subtypes: frozenset[str] = frozenset()  # "swarm" and "incorporeal" matter to the rules
    hit_dice: int = 1  # the level, in 4e
    challenge: str = ""
    initiative: int = 0
    speed: int = 30
    other_speeds: dict[str, int] = field(default_factory=dict)  # fly, swim, climb, burrow
    space: int = 5
    reach: int = 5
    ac_parts: tuple[Modifier, ...] = ()  # as printed; `type` is "armor", "dex", "dodge"...
    abilities: dict[str, int] = field(default_factory=dict)  # a nonability is left out
    saves: dict[str, int] = field(default_factory=dict)  # the defences, in 4e
    skills: dict[str, int] = field(default_factory=dict)
    feats: frozenset[str] = frozenset()
    traits: frozenset[str] = frozenset()
    senses: dict[str, int] = field(default_factory=dict)  # feet; 0 for low-light vision

    bab: int = 0
    grapple: int | None = None  # 3.5
    cmb: int | None = None  # Pathfinder, as are the next three
    cmd: int | None = None
    cmb_for: dict[str, int] = field(default_factory=dict)  # printed totals: {"grapple": 12}
    cmd_against: dict[str, int | None] = field(default_factory=dict)  # None: cannot be

    attacks: tuple[Attack, ...] = ()  # each way to make a single attack
    routines: tuple[tuple[Attack, ...], ...] = ()  # each full attack, swing by swing
    sneak_attack: Dice | None = None
    grab: Grab | None = None
    constrict: Constrict | None = None
    rakes: tuple[Attack, ...] = ()  # swing by swing, each named "rake"
    rend: Rend | None = None
    swallow: Swallow | None = None
    attach: Attach | None = None
    blood_drain: BloodDrain | None = None
    breath: Breath | None = None

    reductions: tuple[Reduction, ...] = ()
    resistances: dict[str, int] = field(default_factory=dict)
    immunities: frozenset[str] = frozenset()  # energies, "critical hits", "nonlethal", conditions
    vulnerabilities: frozenset[str] = frozenset()
    fast_healing: int = 0
    regeneration: int = 0
    regeneration_bypass: frozenset[str] = frozenset()
    spell_resistance: int = 0
    caster_level: int = 0
    spells: tuple[Spell, ...] = ()

    weight: int = 0  # in pounds; 0 for what is usual at its size
    quadruped: bool = False
    gear: tuple[str, ...] = ()  # well-secured items, beside its weapons
    reminders: tuple[Reminder, ...] = ()
    warnings: tuple[Message, ...] = ()
    translations: dict[str, str] = field(default_factory=dict)  # its name, by language
    features: tuple[Feature, ...] = ()
    alignment: str = ""  # one of ALIGNMENTS; empty where it is not known
    forms: "tuple[Creature, ...]" = ()  # that it can change into

    def __hash__(self) -> int:
        return hash(self.name)

    def modifier(self, ability: str) -> int:
        """The printed modifier of an ability; a nonability counts as +0."""
        return ability_modifier(self.abilities.get(ability, 10))


def ability_modifier(score: int) -> int:
    return (score - 10) // 2
