"""A fight before it starts."""

from dataclasses import dataclass, field
from typing import Final

from tussle.model.action import Action
from tussle.model.creature import Creature
from tussle.model.effects import Effect
from tussle.model.scene import Scene, Square
from tussle.model.settings import Settings, make_settings

COVERS: Final = ["partial", "total"]
MOMENTS: Final = ["now", "turn-end", "count", "round-end"]


@dataclass(frozen=True)
class Entry:
    """One combatant as it is brought to the fight."""

    creature: Creature
    name: str  # unique in the fight
    side: str
    at: Square | None = None
    tactic: str = "default"
    hp: int | None = None  # where it comes wounded
    nonlethal: int = 0
    wielding: tuple[str, ...] | None = None  # None for the weapons of its first attack
    conditions: tuple[str, ...] = ()
    effects: tuple[Effect, ...] = ()
    initiative: int | None = None  # rolled ahead
    group: str = ""  # like monsters of one group share an initiative roll
    aware: bool | None = None  # None is rolled. Of a newcomer: it knew of the fight beforehand
    hiding: bool = False
    cover: str = ""  # one of COVERS: what it stands behind at the sighting, where no wall shows it
    distracted: bool = False
    light: int = 0  # the radius, in feet, of the light that it carries
    height: int = 0  # in feet
    prepares: tuple[Effect, ...] = ()  # one a round, while its side is unnoticed
    arrives: int = 0  # the round in which it comes; 0 is there from the start
    door: str = ""  # the one that it opens as it arrives
    stable: bool = False  # where `hp` would leave it dying
    ability_damage: tuple[tuple[str, int], ...] = ()  # lost Constitution lowers `hp` further
    ability_drain: tuple[tuple[str, int], ...] = ()
    negative_levels: int = 0
    alias: str = ""  # what the other sides know it as
    flees_at: int = 0  # the percentage of its hit points at which its tactic runs; 0 for never
    yields_at: int = 0  # likewise, at which it gives up
    spent: tuple[tuple[str, int], ...] = ()  # since its last rest: spells, slots, features' uses
    afflictions: tuple[Effect, ...] = ()  # that it already has, so with no first save


@dataclass(frozen=True)
class Planned:
    """A ruling that waits for its moment."""

    action: Action
    when: str  # one of MOMENTS
    round: int = 1
    count: int = 0


@dataclass(frozen=True)
class Cue:
    """One line of a script: an action, with the dice and choices that came with it."""

    actor: str
    action: Action
    dice: tuple[int, ...] = ()
    choices: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Encounter:
    rules: str
    entries: tuple[Entry, ...]
    settings: Settings = field(default_factory=make_settings)
    scene: Scene | None = None  # None: all are aware, in facing lines, adjacent
    grid: bool = True
    title: str = ""
    opening_dice: tuple[int, ...] = ()  # the script's dice up to the first turn
    opening_choices: dict[str, str] = field(default_factory=dict)
    script: tuple[Cue, ...] = ()
    planned: tuple[Planned, ...] = ()
    description: str = ""
    titles: dict[str, str] = field(default_factory=dict)  # by language, as are `descriptions`
    descriptions: dict[str, str] = field(default_factory=dict)
