"""What a creature file may hold. Each table checks its keys; `building` gives them meaning."""

import json
import re
from collections.abc import Mapping
from typing import Annotated, Any, ClassVar, Final

from pydantic import AfterValidator, BeforeValidator, ConfigDict, Field

from tussle.model.attacks import ENERGIES, GRIPS
from tussle.model.creature import ALIGNMENTS, SENSES
from tussle.model.effects import FULL_ABILITIES, FULL_SAVES, SAVES
from tussle.model.messages import InputError, unknown
from tussle.model.sizes import SIZE_NAMES
from tussle.readers import russian
from tussle.readers.blocks.alignment import parse_alignment
from tussle.readers.blocks.attack_lines import MAX_LINE, MAX_SWINGS
from tussle.readers.creature_file.values import (
    damage_text,
    parse_damage,
    parse_reduction,
    reduction_text,
)
from tussle.readers.effects.schema import FeatureTable, SpellTable
from tussle.readers.effects.tables import NONE
from tussle.readers.toml_text import fold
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
from tussle.rules.d20.registry import all_entries

MOMENTS: Final = ["start", "turn", "hit", "struck", "grapple", "death"]
_USUAL_SENSE_RANGE: Final = {"low-light vision": 0, "scent": 30}
_AUTOMATED: Final = {fold(name): name for name in all_entries()} | {
    fold(word): name for word, name in russian.FEATS.items()
}


def _dash_as_none(value: Any) -> Any:
    dash = isinstance(value, str) and value.strip().lower() in (NONE, "-", "–", "—", "−")
    return None if dash else value


def _word_list(value: Any) -> Any:
    """A list, or its items in one string with commas, as a stat block prints them."""
    if not isinstance(value, str):
        return value
    return [item for item in re.split(r"[,;](?![^()]{0,200}\))", value) if item.strip()]


def _alignment(text: str) -> str:
    if text and not parse_alignment(text):
        raise unknown("alignment", text, ALIGNMENTS)
    return parse_alignment(text)


def _challenge(value: Any) -> Any:
    if isinstance(value, float) and 0.1 <= value <= 0.5:
        return f"1/{round(1 / value)}"
    return value


def _one_damage(text: str) -> str:
    if len(parse_damage(text)) != 1:
        raise InputError("bad-dice", value=text[:40])
    return text


def _senses(value: Any) -> Any:
    """Also takes a list such as ["darkvision 60 ft.", "scent"]."""
    if not isinstance(value, str | list):
        return value
    senses = {}
    for item in _word_list(value):
        name, *feet = re.split(r"(\d+)", str(item).lower(), maxsplit=1)
        usual = next((n for key, n in _USUAL_SENSE_RANGE.items() if fold(key) == fold(name)), 60)
        senses[name] = feet[0] if feet else usual
    return senses


def _skills(value: Any) -> Any:
    """Also takes a line such as "Spot +5, Listen +3", in English or in Russian."""
    if not isinstance(value, str):
        return value
    skills = {}
    for item in _word_list(value[:MAX_LINE]):
        found = re.fullmatch(r"(\D*?[^\W\d]\)?)[\s:=]*([-+−–]? ?\d+)\.?", " ".join(item.split()))
        if not found:
            raise InputError("bad-skill", value=item.strip()[:60])
        name = found[1].lower()
        skills[russian.COLUMNS.get(name.replace("ё", "е"), name)] = found[2].replace(" ", "")
    return skills


def _json_table(text: str) -> str:
    if not isinstance(json.loads(text), dict):
        raise InputError("expected-table", value=text[:60])
    return text


DASH: Final = BeforeValidator(_dash_as_none)
Feet = Annotated[Whole, Field(ge=0, le=10_000)]
Level = Annotated[Whole, Field(ge=0, le=999)]
Times = Annotated[Whole, Field(ge=1, le=MAX_SWINGS)]
Figure = Annotated[Bonus | None, DASH]
Score = Annotated[Level | None, DASH]
Size = Annotated[str, one_of("size", SIZE_NAMES, **russian.SIZES)]
Energy = Annotated[str, one_of("energy", ENERGIES)]
Words = Annotated[list[Word], Field(max_length=200), BeforeValidator(_word_list)]
Spaced = Annotated[Word, AfterValidator(lambda name: name.replace("_", " "))]
Feats = Annotated[
    Words, AfterValidator(lambda names: [_AUTOMATED.get(fold(name), name) for name in names])
]
Skill = Annotated[
    Spaced, AfterValidator(lambda name: name.replace("-", " ") if "(" not in name else name)
]
DamageText = Annotated[
    str,
    Field(max_length=200),
    AfterValidator(lambda text: damage_text(parse_damage(text))),
    BeforeValidator(lambda value: ",".join(map(str, value)) if isinstance(value, list) else value),
]
ReductionText = Annotated[str, AfterValidator(lambda text: reduction_text(parse_reduction(text)))]


class Table(Schema):
    """Only the keys that were given are used, so the defaults here are placeholders."""

    model_config = ConfigDict(alias_generator=fold, protected_namespaces=())

    short_key: ClassVar[str] = ""  # what a value that is no table stands for

    @classmethod
    def expand(cls, value: Any) -> Any:
        return {cls.short_key: value} if cls.short_key and not isinstance(value, Mapping) else value


class AttackTable(Table):
    short_key = "text"
    synonyms: ClassVar = {"defense": "defence"}

    text: Annotated[str, Field(max_length=MAX_LINE)] = ""
    count: Times = 1
    name: Word = ""
    bonus: Bonus = 0
    damage: DiceText = ""
    grip: Annotated[str, one_of("grip", GRIPS)] = ""
    threat: Annotated[Whole, Field(ge=2, le=20)] = 20
    multiplier: Annotated[Whole, Field(ge=1, le=10)] = 2
    energy: Annotated[str, one_of("energy", ["", *ENERGIES])] = ""
    extra: DamageText = ""
    range: Feet = 0
    thrown: bool = False
    reach: Feet = 0
    reach_weapon: bool = False
    touch: bool = False
    nonlethal: bool = False
    automatic: bool = False
    finesse: bool = False
    strength: Annotated[Whole, Field(ge=0, le=4)] = 2
    qualities: Words = Field([])
    trips: bool = False
    riders: Annotated[list[Annotated[str, Field(max_length=MAX_LINE)]], ONE_OR_MANY] = Field([])
    defence: Annotated[str, one_of("defence", ["ac", *SAVES], fortitude="fort", reflex="ref")] = ""

    def model_post_init(self, context: Any) -> None:
        for key in () if "text" in self.model_fields_set else ("name", "bonus"):
            if key not in self.model_fields_set:
                raise InputError("key-missing", key=key)


Swings = Annotated[list[AttackTable], Field(max_length=MAX_SWINGS)]
Routines = Annotated[list[Swings | AttackTable], Field(max_length=MAX_SWINGS), ONE_OR_MANY]


class GrabTable(Table):
    synonyms: ClassVar = {"limb": "limbs"}

    limbs: Words = Field([])
    hits: Times = 1
    max_size: Size = ""
    free_limb_hold: bool = False

    @classmethod
    def expand(cls, value: Any) -> Any:
        return {"limbs": value} if isinstance(value, str | list) else value


class ConstrictTable(Table):
    short_key = "damage"

    damage: DamageText
    max_size: Size = ""


class RendTable(Table):
    limb: Word
    damage: DiceText
    hits: Times = 2


class SwallowTable(Table):
    short_key = "damage"

    damage: DamageText
    limb: Word = ""
    max_size: Size = ""
    cut_out: Count = 0
    inner_ac: Bonus = 0
    fast: bool = False


class AttachTable(Table):
    short_key = "limb"

    limb: Word
    bonus: Bonus = 0
    each_round: bool = False


class BloodDrainTable(Table):
    short_key = "constitution"

    constitution: DiceText
    sated_at: Level = 0
    needs_pin: bool = False


class BreathTable(Table):
    damage: Annotated[DamageText, AfterValidator(_one_damage)]
    dc: Level
    shape: Annotated[str, one_of("shape", ["cone", "line"])] = ""
    length: Feet = 0
    recharge: DiceText = ""


class AcPart(Table):
    amount: Bonus
    type: Word = ""
    source: Name = ""


class ReminderTable(Table):
    short_key = "name"

    name: Annotated[str, Field(min_length=1, max_length=MAX_LINE)]
    when: Annotated[str, one_of("moment", MOMENTS)] = ""
    text: Annotated[str, Field(max_length=20_000)] = ""


class WarningTable(Table):
    code: Name
    args: Annotated[str, Field(max_length=20_000), AfterValidator(_json_table)] = ""


class Saves(Table):
    synonyms: ClassVar[Mapping[str, str]] = FULL_SAVES

    fort: Figure = None
    ref: Figure = None
    will: Figure = None


class Scores(Table):
    synonyms: ClassVar[Mapping[str, str]] = FULL_ABILITIES

    str_: Score = None
    dex: Score = None
    con: Score = None
    int_: Score = None
    wis: Score = None
    cha: Score = None


class CreatureTable(Scores, Saves):
    synonyms: ClassVar = (
        FULL_ABILITIES
        | FULL_SAVES
        | {
            "level": "hit-dice",
            "hd": "hit-dice",
            "cr": "challenge",
            "edition": "rules",
            "hit-points": "hp",
            "armor-class": "ac",
            "armour-class": "ac",
            "touch-ac": "touch",
            "flatfooted": "flat-footed",
            "flat-footed-ac": "flat-footed",
            "init": "initiative",
            "base-attack": "bab",
            "attacks": "attack",
            "defences": "saves",
            "defenses": "saves",
            "improved-grab": "grab",
            "rake": "rakes",
            "feature": "features",
            "swallow-whole": "swallow",
            "damage-reduction": "reductions",
            "dr": "reductions",
        }
    )

    name: Name
    translations: dict[Word, Name] = Field({})
    rules: Edition = ""
    challenge: Annotated[str, Field(max_length=200), BeforeValidator(_challenge)] = ""
    size: Size = ""
    type: Word = ""
    alignment: Annotated[str, Field(max_length=40), AfterValidator(_alignment)] = ""
    subtypes: Words = Field([])
    hit_dice: Level = 1
    hp: Annotated[Count, Field(ge=1)]
    ac: Bonus
    touch: Bonus = 0
    flat_footed: Bonus = 0
    ac_parts: dict[Word, Bonus] | list[AcPart] = Field([])
    initiative: Bonus = 0
    speed: Feet = 0
    other_speeds: dict[
        Annotated[str, one_of("movement", ["fly", "swim", "climb", "burrow"])], Feet
    ] = Field({})
    space: Annotated[Whole, Field(ge=0, le=100)] = 0
    reach: Annotated[Whole, Field(ge=0, le=500)] = 0
    abilities: Scores | None = None
    saves: Saves | None = None
    skills: Annotated[dict[Skill, Bonus], BeforeValidator(_skills)] = Field({})
    feats: Feats = Field([])
    traits: Feats = Field([])
    senses: Annotated[
        dict[Annotated[str, one_of("sense", SENSES)], Feet], BeforeValidator(_senses)
    ] = Field({})

    bab: Annotated[Whole, Field(ge=-99, le=200)] = 0
    grapple: Figure = None
    cmb: Figure = None
    cmd: Figure = None
    cmb_for: dict[Spaced, Bonus] = Field({})
    cmd_against: dict[Spaced, Figure] = Field({})

    attack: Routines = Field([])
    full_attack: Routines = Field([])
    sneak_attack: DiceText = ""
    grab: GrabTable | bool = False
    constrict: ConstrictTable | None = None
    rakes: Annotated[bool, Field(strict=True)] | Annotated[Swings, ONE_OR_MANY] = False
    rend: RendTable | None = None
    swallow: SwallowTable | None = None
    attach: AttachTable | None = None
    blood_drain: BloodDrainTable | None = None
    breath: BreathTable | None = None

    features: Annotated[list[FeatureTable], Field(max_length=200), ONE_OR_MANY] = Field([])
    forms: Annotated[list[Name | dict[str, Any]], Field(max_length=50), ONE_OR_MANY] = Field([])
    reductions: Annotated[list[ReductionText], BeforeValidator(_word_list)] = Field([])
    resistances: dict[Energy, Level] = Field({})
    immunities: Words = Field([])
    vulnerabilities: Words = Field([])
    fast_healing: Level = 0
    regeneration: Level = 0
    regeneration_bypass: Words = Field([])
    spell_resistance: Level = 0
    caster_level: Level = 0
    spells: Annotated[
        list[SpellTable], Field(max_length=200), ONE_OR_MANY, BeforeValidator(_word_list)
    ] = Field([])

    weight: Count = 0
    quadruped: bool = False
    gear: Annotated[list[Name], BeforeValidator(_word_list)] = Field([])
    reminders: Annotated[list[ReminderTable], ONE_OR_MANY] = Field([])
    warnings: list[WarningTable] = Field([])


class CreaturesFile(Table):
    synonyms: ClassVar = {"creatures": "creature", "edition": "rules"}

    rules: Edition = ""
    creature: Annotated[list[dict[str, Any]], Field(min_length=1), ONE_OR_MANY]
