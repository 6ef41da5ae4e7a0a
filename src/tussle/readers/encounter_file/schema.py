"""The keys of the encounter file."""

from collections.abc import Mapping
from typing import Annotated, Any, ClassVar, Final

from pydantic import AfterValidator, BeforeValidator, Field, PlainValidator

from tussle.analysis.tactics.basic import STYLES
from tussle.model.attacks import ENERGIES
from tussle.model.dice import Dice, number_or_dice
from tussle.model.effects import ABILITIES
from tussle.model.encounter import COVERS
from tussle.model.limits import MAX_COMBATANTS, MAX_ROUNDS
from tussle.model.messages import InputError
from tussle.model.scene import FOOTINGS, Square
from tussle.model.settings import PRESETS
from tussle.model.terrain import SCENE_CONDITIONS, TERRAINS
from tussle.readers.validation import (
    ONE_OR_MANY,
    Bonus,
    Count,
    DiceText,
    Edition,
    Name,
    Schema,
    Whole,
    Word,
    one_of,
)
from tussle.rules.d20.body.conditions import CONDITION_MODIFIERS

FARTHEST: Final = 500  # squares from the origin
MAX_SQUARES: Final = 20_000  # of walls, of difficult ground, or of one hazard
MAX_CUES: Final = 5_000
_TORCH: Final = 20


def _is_pair(value: Any) -> bool:
    return isinstance(value, list | tuple) and bool(value) and isinstance(value[0], int | float)


def _square(value: Any) -> Square:
    pair = list(value) if isinstance(value, list | tuple) else []
    if len(pair) != 2 or not all(type(n) is int and abs(n) <= FARTHEST for n in pair):
        raise InputError("bad-square", value=str(value)[:40], limit=FARTHEST)
    return (pair[0], pair[1])


def _squares(value: Any) -> list[Square]:
    """One square, or a list of squares and of rectangles: { from = [0, 0], to = [4, 0] }."""
    found: list[Square] = []
    for item in value if isinstance(value, list | tuple) and not _is_pair(value) else [value]:
        if isinstance(item, Mapping) and {str(key).lower() for key in item} == {"from", "to"}:
            xs, ys = (sorted(axis) for axis in zip(*map(_square, item.values()), strict=True))
            found += [(x, y) for y in range(ys[0], ys[1] + 1) for x in range(xs[0], xs[1] + 1)]
        else:
            found.append(_square(item))
        if len(found) > MAX_SQUARES:
            raise InputError("too-many-squares", limit=MAX_SQUARES)
    return found


def _in_fives(feet: int) -> int:
    if feet % 5:
        raise InputError("feet-in-fives", value=feet, nearest=max(5, round(feet / 5) * 5))
    return feet


def _radius(value: Any) -> Any:
    return _TORCH * value if isinstance(value, bool) else value


def _cover(value: Any) -> Any:
    return ("partial" if value else None) if isinstance(value, bool) else value


def _word(value: Any) -> Any:
    return ("yes" if value else "no") if isinstance(value, bool) else value


def _amount(value: Any) -> int | Dice:
    return value if type(value) is int else number_or_dice(str(value))


def _map(value: Any) -> Any:
    return ("grid" if value else "none") if isinstance(value, bool) else value


OneSquare = Annotated[Square, BeforeValidator(_square)]
Squares = Annotated[list[Square], BeforeValidator(_squares)]
Feet = Annotated[Whole, Field(ge=0, le=5 * FARTHEST), AfterValidator(_in_fives)]
Radius = Annotated[Feet, BeforeValidator(_radius)]
Round = Annotated[Whole, Field(ge=1, le=MAX_ROUNDS)]
Names = Annotated[list[Name], ONE_OR_MANY, Field(max_length=MAX_COMBATANTS)]
Several = Annotated[list[Any], ONE_OR_MANY, Field(max_length=MAX_COMBATANTS)]
Words = dict[Name, Annotated[Name, BeforeValidator(_word)]]
Rolls = Annotated[list[Count], ONE_OR_MANY, Field(max_length=MAX_CUES)]
Title = Annotated[str, Field(max_length=200)]
Description = Annotated[str, Field(max_length=5_000)]


def _percentage(value: Any) -> Any:
    """25, "25%" and 0.25 are all a quarter."""
    if isinstance(value, float) and 0 < value < 1:
        return max(1, round(100 * value))
    if isinstance(value, str) and value.strip(" %").isdecimal():
        return int(value.strip(" %"))
    return value


Share = Annotated[int, Field(ge=0, le=100), BeforeValidator(_percentage)]


class DoorTable(Schema):
    name: Name = "door"
    at: Annotated[Squares, Field(min_length=1, max_length=100)]
    open: bool = False


class HazardTable(Schema):
    name: Name
    at: Squares
    damage: DiceText
    energy: Annotated[str, one_of("energy", ENERGIES)] = ""


class TrapTable(Schema):
    name: Name | None = None
    at: Squares
    effect: Any
    caster_level: Annotated[int, Field(ge=1, le=100)] | None = None
    dc: Annotated[int, Field(ge=1, le=100)] | None = None


class LightTable(Schema):
    at: OneSquare
    radius: Radius = _TORCH


class SceneTable(Schema):
    synonyms: ClassVar[Mapping[str, str]] = {
        "condition": "conditions",
        "doors": "door",
        "hazards": "hazard",
        "traps": "trap",
        "lights": "light",
    }

    terrain: Annotated[str, one_of("terrain", [*TERRAINS, "indoors"])] = ""
    conditions: Annotated[
        list[Annotated[str, one_of("condition", SCENE_CONDITIONS)]], ONE_OR_MANY
    ] = Field(default=[], max_length=20)
    footing: Annotated[str, one_of("footing", FOOTINGS)] = ""
    distance: Annotated[Feet, Field(ge=5)] | None = None
    closing: Annotated[Feet, Field(ge=5)] | None = None
    sight: Annotated[Feet, Field(ge=5)] | None = None
    aware: bool | None = None
    attacker: Name | None = None
    plan: Annotated[str, Field(max_length=2 * MAX_SQUARES)] = ""
    walls: Squares = Field(default=[])
    difficult: Squares = Field(default=[])
    door: Annotated[list[DoorTable], ONE_OR_MANY] = Field(default=[], max_length=100)
    hazard: Annotated[list[HazardTable], ONE_OR_MANY] = Field(default=[], max_length=100)
    trap: Annotated[list[TrapTable], ONE_OR_MANY] = Field(default=[], max_length=100)
    light: Annotated[list[LightTable], ONE_OR_MANY] = Field(default=[], max_length=100)


class CombatantTable(Schema):
    synonyms: ClassVar[Mapping[str, str]] = {
        "position": "at",
        "tactics": "tactic",
        "init": "initiative",
        "hidden": "hiding",
        "team": "side",
    }

    creature: Annotated[Several, Field(min_length=1)]
    side: Name
    name: Name | None = None
    alias: Name | None = None
    translations: dict[Word, Name] = Field(default={})
    count: Annotated[Whole, Field(ge=1, le=MAX_COMBATANTS)] = 1
    at: Squares = Field(default=[])
    height: Feet = 0
    tactic: Annotated[str, one_of("tactic", STYLES)] = "default"
    hp: Annotated[Whole, Field(ge=-999, le=1_000_000)] | None = None
    nonlethal: Count = 0
    stable: bool = False
    ability_damage: dict[Annotated[str, one_of("ability", ABILITIES)], Count] = Field(default={})
    ability_drain: dict[Annotated[str, one_of("ability", ABILITIES)], Count] = Field(default={})
    negative_levels: Count = 0
    spent: dict[Name, Count] = Field(default={})
    afflictions: Several = Field(default=[])
    wielding: Names | None = None
    conditions: Annotated[
        list[Annotated[str, one_of("condition", CONDITION_MODIFIERS, paralyzed="paralysed")]],
        ONE_OR_MANY,
    ] = Field(default=[])
    effects: Several = Field(default=[])
    prepares: Several = Field(default=[])
    initiative: Bonus | None = None
    shared_initiative: bool = True
    group: Name | None = None
    aware: bool | None = None
    hiding: bool = False
    cover: Annotated[Annotated[str, one_of("cover", COVERS)] | None, BeforeValidator(_cover)] = None
    distracted: bool = False
    flees_at: Share = 0
    yields_at: Share = 0
    asleep: bool = False
    light: Radius = 0
    arrives: Round | None = None
    door: Name | None = None


class ActionTable(Schema):
    synonyms: ClassVar[Mapping[str, str]] = {"kind": "action", "weapon": "name"}

    action: Word
    target: Name | None = None
    name: Name | None = None
    options: Names = Field(default=[])
    to: OneSquare | None = None
    path: Squares = Field(default=[])
    amount: Annotated[int | Dice, PlainValidator(_amount)] = 0
    targets: Names = Field(default=[])
    threats: Names = Field(default=[])
    then: "ActionTable | None" = None
    effect: Any = None
    creature: Any = None
    combatant: Any = None

    @classmethod
    def expand(cls, value: Any) -> Any:
        return {"action": value} if isinstance(value, str) else value


class CueTable(ActionTable):
    actor: Name | None = None
    allow: bool = False
    dice: Rolls = Field(default=[])
    choices: Words = Field(default={})


class OpeningTable(Schema):
    dice: Rolls = Field(default=[])
    choices: Words = Field(default={})


class ScheduledTable(Schema):
    synonyms: ClassVar[Mapping[str, str]] = {"target": "targets"}

    effect: Any
    targets: Names = Field(default=[])
    at: OneSquare | None = None
    round: Round = 1
    count: Bonus | None = None


class TranslationTable(Schema):
    title: Title = ""
    description: Description = ""


class EncounterTable(Schema):
    synonyms: ClassVar[Mapping[str, str]] = {"combatants": "combatant", "edition": "rules"}

    title: Title = ""
    description: Description = ""
    translations: dict[Word, TranslationTable] = Field(default={})
    rules: Edition | None = None
    preset: Annotated[str, one_of("preset", PRESETS)] = PRESETS[0]
    map: Annotated[str, one_of("value", ["grid", "none"]), BeforeValidator(_map)] = "grid"
    settings: Words = Field(default={})
    scene: SceneTable | None = None
    combatant: Annotated[list[CombatantTable], ONE_OR_MANY]
    scheduled: Annotated[list[ScheduledTable], ONE_OR_MANY] = Field(default=[], max_length=1_000)
    opening: OpeningTable | None = None
    script: Annotated[list[CueTable], ONE_OR_MANY] = Field(default=[], max_length=MAX_CUES)
