"""The tables in which users write effects, spells and features."""

import re
from difflib import get_close_matches
from typing import Annotated, Any, ClassVar

from pydantic import AfterValidator, BeforeValidator, Field

from tussle.model.effects import (
    AT_WILL,
    BEHAVIOURS,
    BURST,
    CHECKED,
    CONSTANT,
    COVERING,
    DESCRIPTORS,
    EACH_ROUND,
    GROUPS,
    OPAQUE,
    SAVES,
    SHAPES,
    SOLID,
    STATS,
    UNTYPED,
    WADED,
)
from tussle.model.features import TRIGGERS
from tussle.model.messages import InputError, unknown
from tussle.model.sizes import SIZE_NAMES
from tussle.readers.effects.tables import (
    NONE,
    parse_damage,
    parse_rounds,
    rounds_text,
    short_modifier,
)
from tussle.readers.validation import (
    ONE_OR_MANY,
    Bonus,
    Count,
    DiceText,
    Name,
    Schema,
    Word,
    one_of,
)
from tussle.rules.d20.body.checks import SKILL_ABILITY
from tussle.rules.d20.body.conditions import CONDITION_MODIFIERS
from tussle.rules.d20.body.modifiers import LOSSES
from tussle.rules.d20.harm.lasting import SECRET

LOSSES_BY_NAME = sorted(LOSSES)
Condition = Annotated[
    str, one_of("condition", CONDITION_MODIFIERS, paralyzed="paralysed", immobilized="immobilised")
]


def _checked_damage(text: str) -> str:
    parse_damage(text)
    return text


def _checked_rounds(value: Any) -> int | str:
    if isinstance(value, bool) or not isinstance(value, int | str):
        raise InputError("bad-duration", value=str(value)[:40])
    return rounds_text(parse_rounds(value))


def _fixed_rounds(value: int | str) -> int | str:
    if isinstance(value, str):
        raise InputError("expected-number", value=value)
    return value


def _checked_uses(value: Any) -> int | str:
    """A number, "3/day", "at will" or "constant"."""
    text = str(value).strip().lower().replace("-", " ")
    if text in (AT_WILL, CONSTANT):
        return text
    if counted := re.fullmatch(r"\+?(\d{1,6})(?:\.0)?(?: ?/ ?day)?", text):
        return int(counted[1])
    raise unknown("value", str(value)[:40], ["3", AT_WILL, CONSTANT])


def _known_group(word: str) -> str:
    """Any other word is a creature's type or subtype, so only a near miss is refused."""
    folded = word.replace(" ", "-").replace("_", "-")
    if folded not in (*GROUPS, "devil") and get_close_matches(folded, GROUPS, cutoff=0.8):
        raise unknown("value", word, GROUPS)
    return folded if folded in GROUPS else word


Rounds = Annotated[int | str, BeforeValidator(_checked_rounds)]
Groups = Annotated[
    list[Annotated[Word, AfterValidator(_known_group)]], ONE_OR_MANY, Field(max_length=50)
]
Tags = Annotated[
    list[Annotated[str, one_of("tag", [*DESCRIPTORS, *BEHAVIOURS, SECRET])]],
    ONE_OR_MANY,
    Field(max_length=50),
]


class _Table(Schema):
    def given(self) -> dict[str, Any]:
        return {
            key.replace("_", "-"): value
            for key, value in self.model_dump(exclude_unset=True).items()
        }


class _Named(_Table):
    @classmethod
    def expand(cls, value: Any) -> Any:
        return {"name": value} if isinstance(value, str) else value


class ModifierTable(_Table):
    """Or in short: "+2 attack", "+1 morale to attack"."""

    stat: Annotated[str, one_of("statistic", [*STATS, *SKILL_ABILITY])]
    amount: Bonus
    type: Word = UNTYPED

    @classmethod
    def expand(cls, value: Any) -> Any:
        return short_modifier(value) if isinstance(value, str) else value


class SaveTable(_Table):
    """Or just its kind, where the DC is given beside the effect."""

    kind: Annotated[str, one_of("save", [*SAVES, NONE], fortitude="fort", reflex="ref")] = ""
    dc: Count = 0
    half: bool = False

    @classmethod
    def expand(cls, value: Any) -> Any:
        return {"kind": value} if isinstance(value, str) else value


class _Outcome(_Table):
    """What a failed save does."""

    modifiers: Annotated[list[ModifierTable], ONE_OR_MANY, Field(max_length=50)] = []
    conditions: Annotated[list[Condition], ONE_OR_MANY, Field(max_length=50)] = []
    size_change: Annotated[Bonus, Field(ge=-8, le=8)] = 0
    damage: Annotated[
        list[Annotated[str, AfterValidator(_checked_damage)]], ONE_OR_MANY, Field(max_length=10)
    ] = []
    negative_levels: DiceText | None = None
    source_gains: Count = 0
    healing: DiceText | None = None
    temporary_hp: DiceText | None = None
    each_round: bool = False
    rounds: Rounds | None = None
    tags: Tags = []


class CourseTable(_Table):
    every: Annotated[Rounds, AfterValidator(_fixed_rounds)] = 1
    times: Annotated[Count, Field(le=1_000)] = 0
    cure: Annotated[Count, Field(le=1_000)] = 0
    onset: Rounds | None = None
    later: _Outcome | None = None
    despite_save: bool = False
    doses_add: bool = False


class ZoneTable(_Table):
    rounds: Annotated[Rounds, AfterValidator(_fixed_rounds)]
    once: bool = False
    inside_only: bool = False
    difficult: bool = False
    fog: bool = False
    repeats: Annotated[str, one_of("value", [EACH_ROUND, "never"])] = ""
    web: Annotated[str, one_of("value", [WADED, CHECKED])] = ""
    wall: Annotated[str, one_of("value", [SOLID, OPAQUE, COVERING])] = ""
    darkens: Annotated[Count, Field(le=3)] = 0
    shadowy: bool = False


class PursuitTable(_Table):
    touch: Bonus | None = None
    adds_ability: bool = False
    concentration: bool = False
    push: Bonus | None = None
    shields: bool = False
    lifts: Count = 0
    dc: Count = 0
    strikes: Annotated[str, one_of("value", ["free", "move", "standard"])] = ""
    times: Count = 0
    weapon: bool = False


class SummonsTable(_Table):
    creature: Name
    rules: Annotated[str, one_of("value", ["3.5", "pf1", "4e"])] = ""
    count: DiceText = "1"
    rounds: Annotated[Rounds, AfterValidator(_fixed_rounds)]
    chance: Annotated[Count, Field(le=100)] = 100


class DispelTable(_Table):
    bonus: Count
    most: Count = 0


_BondCost = Annotated[str, one_of("value", ["standard", "move", "full-round"])]


class BondTable(_Table):
    strength: Count = 0
    escape_artist: Count = 0
    cost: _BondCost = "standard"
    slip_cost: _BondCost | None = None
    hp: Count = 0
    hardness: Count = 0
    ac: Count = 0
    cut_by: Annotated[str, one_of("value", ["slashing", "piercing", "bludgeoning", "magic"])] = ""
    grapples: bool = False
    pins: bool = False
    escape_dc: Count = 0
    check: Bonus | None = None
    squeeze: Annotated[
        list[Annotated[str, AfterValidator(_checked_damage)]], ONE_OR_MANY, Field(max_length=10)
    ] = []
    max_size: Annotated[str, one_of("size", SIZE_NAMES)] | None = None
    tether: Count = 0
    slip_rounds: Count = 0
    leaves_move: bool = False


class FeatureEffectTable(_Outcome):
    bond: BondTable | None = None
    instead: Annotated[list["FeatureEffectTable"], ONE_OR_MANY, Field(max_length=10)] = []
    then: "FeatureEffectTable | None" = None
    after_save: "FeatureEffectTable | None" = None
    afterwards: "FeatureEffectTable | None" = None
    wards: Annotated[list[Word], ONE_OR_MANY, Field(max_length=50)] = []
    max_hp: Count = 0
    removes: Annotated[
        list[
            Annotated[str, one_of("value", [*CONDITION_MODIFIERS, *DESCRIPTORS, *LOSSES_BY_NAME])]
        ],
        ONE_OR_MANY,
        Field(max_length=50),
    ] = []
    images: DiceText | None = None
    dispel: DispelTable | None = None
    zone: ZoneTable | None = None
    pursuit: PursuitTable | None = None
    teleport: Count = 0
    soaks: Count = 0
    summons: SummonsTable | None = None
    save: SaveTable | None = None
    radius: Count = 0
    shape: Annotated[str, one_of("shape", SHAPES)] = BURST
    only: Groups = []
    spares: Groups = []
    max_hit_dice: Count = 0
    immune_after_save: bool = False
    save_ends: bool = False
    course: Annotated[CourseTable | None, BeforeValidator(lambda v: None if v == NONE else v)] = (
        None
    )


class _EffectFields(FeatureEffectTable):
    caster_level: Annotated[Count, Field(ge=1, le=100)] | None = None


class EffectTable(_Named, _EffectFields):
    name: Name


class SpellEffectTable(_EffectFields):
    name: Name = ""


class SpellTable(_Named):
    name: Name
    level: Annotated[Count, Field(le=9)] = 0
    effect: SpellEffectTable | None = None
    dc: Count | None = None
    casting_time: Annotated[
        str, one_of("value", ["standard", "swift", "immediate", "full-round", "round"])
    ] = "standard"
    components: Annotated[str, Field(max_length=20), AfterValidator(str.upper)] = "VS"
    touch: Annotated[str, one_of("value", ["", "melee", "ranged"])] = ""
    range: Count = 0
    resistible: bool = False
    uses: Annotated[int | str, BeforeValidator(_checked_uses)] = 1
    slots: Annotated[str, Field(max_length=100)] = ""
    caster_level: Annotated[Count, Field(le=100)] = 0
    spell_like: bool = False
    personal: bool = False
    targets: Annotated[Count, Field(ge=1, le=200)] = 1
    rays: Annotated[Count, Field(ge=1, le=20)] = 1
    hit_dice: Count = 0


FEATURE_COSTS = ["standard", "move", "full-round", "swift", "immediate", "free"]


class FeatureTable(_Named):
    synonyms: ClassVar = {"limb": "limbs", "range": "feet"}

    name: Word
    kind: Annotated[str, Field(max_length=100), AfterValidator(str.lower)] = ""
    whole: bool = False
    trigger: Annotated[str, one_of("trigger", TRIGGERS)] = ""
    limbs: Annotated[list[Word], ONE_OR_MANY, Field(max_length=50)] = []
    feet: Annotated[Count, Field(le=10_000)] = 0
    cost: Annotated[str, one_of("value", FEATURE_COSTS)] = "standard"
    uses: Count = 0
    recharge: Rounds | None = None
    dice: DiceText | None = None
    amount: Bonus = 0
    threat: Annotated[Count, Field(ge=2, le=20)] = 20
    dc: Count = 0
    effect: FeatureEffectTable | None = None
