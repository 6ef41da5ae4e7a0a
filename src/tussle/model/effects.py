"""Modifiers, and the reusable bundles of them that spells and rulings apply."""

from dataclasses import dataclass
from typing import Any, Final

from tussle.model.attacks import Damage
from tussle.model.dice import Dice

UNTYPED: Final = "untyped"
FULL_ABILITIES: Final = {
    "strength": "str",
    "dexterity": "dex",
    "constitution": "con",
    "intelligence": "int",
    "wisdom": "wis",
    "charisma": "cha",
}
FULL_SAVES: Final = {"fortitude": "fort", "reflex": "ref"}
ABILITIES: Final = list(FULL_ABILITIES.values())
SAVES: Final = ["fort", "ref", "will"]
# The tags that immunities and bonuses on saves match.
DESCRIPTORS: Final = [
    *("charm", "compulsion", "curse", "death", "disease", "fear", "mind-affecting"),
    *("paralysis", "petrification", "poison", "polymorph", "sleep", "stunning"),
    *("bleed", "confusion", "gaze", "illusion", "inhaled", "sonic", "spell", "trap", "visual"),
]
ALIGNED: Final = {"good": "G", "evil": "E", "lawful": "L", "chaotic": "C"}
STATS: Final = [
    *ABILITIES,
    *SAVES,
    *("attack", "melee-attack", "damage", "extra-attack", "ac", "melee-ac", "ranged-ac"),
    *("saves", "skills", "checks", "initiative", "speed", "concealment"),
    *("grapple", "resist-grapple", "cmd", "hit-points"),
    *("damage-reduction", "spell-resistance"),
    *[f"resist-{energy}" for energy in ("acid", "cold", "electricity", "fire", "sonic")],
    *[f"against-{descriptor}" for descriptor in DESCRIPTORS],  # on saves
    *[f"against-{alignment}" for alignment in ALIGNED],
    *[f"ac-against-{alignment}" for alignment in ALIGNED],
    *("fly-speed", "spell-levels-barred"),
]
BURST: Final = "burst"
SHAPES: Final = [BURST, "cone", "line", "half-circle"]
GROUPS: Final = ["living", "allies", "foes", "own-kind", "fewer-hit-dice", *ALIGNED]

# The tags that a rule reads.
CURE: Final = "cure"  # its healing does nothing for the unliving
INJURY: Final = "injury"  # it comes with a hit only where some damage gets through
DOUBLES: Final = "doubles-on-critical"
ENDS_ON_ATTACK: Final = "ends-on-attack"
SUMMONING: Final = "summoning"  # its bearer vanishes as it ends
RULED: Final = "ruled"  # no immunity keeps its conditions off
HOSTILE: Final = "hostile"  # it is for foes, though it has neither damage nor a save
SLAYS: Final = "slays"  # whoever fails the save dies
PENALTY: Final = "penalty"  # the points that it takes from a score come back as it ends
HALVED: Final = "halved"  # its damage is half of what is rolled
EMPOWERED: Final = "empowered"  # its damage and healing are half as much again
FEEDS: Final = "feeds"  # its source gains the damage as temporary hit points
SHARES_AC: Final = "shares-ac"  # its images have their bearer's AC
ANCHORING: Final = "anchoring"  # its bearer cannot teleport
BLEED: Final = "bleed"
BURNING: Final = "burning"
LINGERING: Final = frozenset([BLEED, BURNING])  # its damage comes as its bearer's turns begin
EASILY_PUT_OUT: Final = "easily-put-out"  # by a move action, with no save
NONLETHAL_DAMAGE: Final = "nonlethal"
ONLY_ONCE: Final = "only-once"  # from one source, whatever came of the save
AFFECTS_OBJECTS: Final = "affects-objects"  # so the unliving make its Fortitude save
KILLS_AT_ZERO: Final = "kills-at-zero"  # of the score that it lowers
PETRIFIES_AT_ZERO: Final = "petrifies-at-zero"
RAY: Final = "ray"  # an ability that needs a ranged touch attack
WARY: Final = "wary"  # one that is in the fight has +5 on the save
AGAINST_NATURE: Final = "against-nature"  # the save has +2
BANISHES: Final = "banishes"  # whoever fails the save leaves the fight
ARCS: Final = "arcs"  # each target after the first has its `then` in its place, with the same roll
CONTROL: Final = "control"  # a ward: against charms and domination
_OF_ABILITIES: Final = [
    *(BURNING, EASILY_PUT_OUT, NONLETHAL_DAMAGE, ONLY_ONCE, AFFECTS_OBJECTS),
    *(KILLS_AT_ZERO, PETRIFIES_AT_ZERO, RAY),
]
BEHAVIOURS: Final = [
    *_OF_ABILITIES,
    *(PENALTY, HALVED, EMPOWERED, FEEDS, SHARES_AC),
    *(WARY, AGAINST_NATURE, BANISHES, ARCS),
    HOSTILE,
    SLAYS,
    ANCHORING,
    CURE,
    INJURY,
    DOUBLES,
    ENDS_ON_ATTACK,
    SUMMONING,
    RULED,
]


@dataclass(frozen=True)
class Modifier:
    """A change to one of `STATS`, or to a skill."""

    stat: str
    amount: int
    type: str = UNTYPED
    source: str = ""


@dataclass(frozen=True)
class Save:
    kind: str  # "fort", "ref" or "will"
    dc: int
    half: bool = False  # success halves the damage; otherwise it negates the effect


@dataclass(frozen=True)
class AbilityLoss:
    ability: str
    dice: Dice
    drain: bool = False  # or else it is damage


@dataclass(frozen=True)
class Course:
    """How a poison or a disease goes on after the first save, with more saves at the same DC."""

    every: int = 1  # rounds
    times: int = 0  # 0 until it is cured
    cure: int = 0  # the saves in a row that end it; 0 where none do
    onset: Dice | None = None  # the rounds in which it does nothing yet
    later: "Effect | None" = None  # what a later failure does; None for the same again
    despite_save: bool = False  # it goes on even where the first save is made
    doses_add: bool = False  # another dose adds 2 to the DC and half to the duration


@dataclass(frozen=True)
class Zone:
    """How an area stays on the map. Its effect reaches whoever enters it or begins a turn in it."""

    rounds: int
    once: bool = False  # it reaches only those who are in it as it appears
    inside_only: bool = False  # what it does ends as its victim leaves
    difficult: bool = False
    fog: bool = False
    repeats: str = ""  # in place of each turn: EACH_ROUND on its own count, or "never"
    web: str = ""  # how a web is crossed: WADED or CHECKED
    wall: str = ""  # SOLID, OPAQUE or COVERING: it is a line, as long as its radius to each side
    darkens: int = 0  # the steps by which it lowers the light
    shadowy: bool = False  # it conceals whatever the light, and from darkvision too


EACH_ROUND: Final = "round"
WADED: Final = "waded"  # a round at a time
CHECKED: Final = "checked"  # with a check for each move
SOLID: Final = "solid"
OPAQUE: Final = "opaque"
COVERING: Final = "covering"


@dataclass(frozen=True)
class Pursuit:
    """The spell goes after one foe, round by round, for as long as it lasts."""

    touch: int | None = None  # its bonus on the touch attack that it needs first
    adds_ability: bool = False  # its caster's, to that and to the bond's check
    concentration: bool = False  # each attempt takes a standard action, and it may pin
    push: int | None = None  # its bonus on a bull rush
    shields: bool = False  # it can stand between its caster and the foe, as cover
    lifts: int = 0  # the pounds that it can lift or hurl
    dc: int = 0  # of the Will save against being lifted or hurled
    strikes: str = ""  # with its effect, for this action of its caster's: "free" by itself
    times: int = 0  # the most strikes; 0 for any number
    weapon: bool = False  # it needs an attack roll against the foe's whole AC


@dataclass(frozen=True)
class Summons:
    creature: Any  # a `Creature`, whose module imports this one
    count: Dice
    rounds: int
    chance: int = 100  # in percent, that any come


@dataclass(frozen=True)
class Dispel:
    bonus: int  # on the check
    most: int = 0  # the spells that one check ends; 0 for a check against each


@dataclass(frozen=True)
class Bond:
    """How an effect holds, and the ways out of it. A DC of 0 is no way out."""

    strength: int = 0  # the DC to burst it
    escape_artist: int = 0  # the DC to slip out
    cost: str = "standard"  # of either attempt
    slip_cost: str = ""  # of slipping out, where that differs
    hp: int = 0  # 0 where it cannot be cut
    hardness: int = 0
    ac: int = 0  # 0 where it cannot be missed
    cut_by: str = ""  # the quality that a weapon needs, such as "slashing"
    grapples: bool = False  # its victim is in a grapple, and escapes as from one
    pins: bool = False
    escape_dc: int = 0  # of that grapple: its CMD. With 0, 3.5 opposes `check`.
    check: int | None = None  # its grapple modifier or CMB, rolled to take hold and each round
    squeeze: tuple[Damage, ...] = ()  # each later round; with a `check`, where that is won
    max_size: int | None = None
    tether: int = 0  # the feet of the line from its source, with whom it ends
    slip_rounds: int = 0  # of work for one attempt to slip out, where that is more than one
    leaves_move: bool = False  # getting out includes a move


@dataclass(frozen=True)
class Effect:
    """What happens to whomever it reaches. Its name only tells it from other effects."""

    name: str
    modifiers: tuple[Modifier, ...] = ()
    conditions: tuple[str, ...] = ()
    size_change: int = 0
    damage: tuple[Damage, ...] = ()
    healing: Dice | None = None
    temporary_hp: Dice | None = None
    each_round: bool = False  # the damage or healing repeats while it lasts
    save: Save | None = None
    rounds: int | None = None  # None lasts until it is removed
    radius: int = 0  # in feet, for an area: the length of a cone or a line
    shape: str = BURST
    duration: Dice | None = None  # rounds that are rolled for each target, in place of `rounds`
    ability_loss: tuple[AbilityLoss, ...] = ()
    negative_levels: Dice | None = None
    source_gains: int = 0  # temporary hit points, for a drain or for each negative level
    tags: frozenset[str] = frozenset()  # of DESCRIPTORS and BEHAVIOURS
    only: frozenset[str] = frozenset()  # of GROUPS, types and subtypes: whom it affects
    spares: frozenset[str] = frozenset()
    max_hit_dice: int = 0  # of those whom it affects; 0 for any
    immune_after_save: bool = False  # to this effect from this source
    save_ends: bool = False  # a new save each round
    course: Course | None = None
    bond: Bond | None = None  # it holds: it lasts until its victim gets out, or its time is up
    pursuit: Pursuit | None = None
    max_hp: int = 0  # that those whom it affects have left; 0 for any
    instead: "tuple[Effect, ...]" = ()  # the first that is meant for a target takes its place
    then: "Effect | None" = None  # follows on those who fail, with a save of its own
    after_save: "Effect | None" = None  # what those who make the save suffer all the same
    afterwards: "Effect | None" = None  # follows when its time is up
    wards: frozenset[str] = frozenset()  # immunities: tags, energies, or the names of effects
    removes: frozenset[str] = frozenset()  # conditions, and the effects with these tags
    images: Dice | None = None  # figments that draw attacks
    dispel: Dispel | None = None
    zone: Zone | None = None
    teleport: int = 0  # the most feet that it takes its source
    summons: Summons | None = None
    caster_level: int = 0  # of the spell that has brought it, which can then be dispelled
    soaks: int = 0  # the damage that its reduction or resistance stops before it ends; 0 for any


AT_WILL: Final = "at will"
CONSTANT: Final = "constant"
ANY_PREPARED: Final = "any prepared"  # the `slots` of a spell that is cast in place of another


@dataclass(frozen=True)
class Spell:
    name: str
    level: int
    effect: Effect | None = None  # None leaves what it does to the game master
    casting_time: str = "standard"  # or "swift", "immediate", "full-round", "round"
    components: str = "VS"  # any of V, S, M and F
    touch: str = ""  # "melee" or "ranged", where it needs a touch attack
    range: int = 0  # in feet; 0 for touch or self
    resistible: bool = False  # by spell resistance
    uses: int = 1  # in one fight; with `slots`, of all the spells that share them
    frequency: str = ""  # AT_WILL or CONSTANT, in place of `uses`
    slots: str = ""  # names the uses that it shares with other spells
    caster_level: int = 0  # where that is not its caster's own
    dc: int = 0  # as printed, where it has no effect to hold a save
    spell_like: bool = False
    personal: bool = False  # it is on its caster, or spreads from there
    targets: int = 1  # how many it takes, no two more than 30 ft apart
    rays: int = 1  # each a touch attack with the whole effect
    hit_dice: int = 0  # in all, of those whom it affects, the weakest first; 0 for any
