"""The tables in which users write effects and spells."""

import re
from typing import Annotated, Any

from pydantic import AfterValidator, Field

from tussle.model.effects import SAVES, STATS, UNTYPED
from tussle.model.messages import InputError
from tussle.readers.effects import parse_damage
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

_SHORT_MODIFIER = re.compile(r"([+\-−–]\d{1,3}) (?:(\w+) to |to )?(.+)")

Condition = Annotated[
    str, one_of("condition", CONDITION_MODIFIERS, paralyzed="paralysed", immobilized="immobilised")
]


def _checked_damage(text: str) -> str:
    parse_damage(text)
    return text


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
        if not isinstance(value, str):
            return value
        match = _SHORT_MODIFIER.fullmatch(" ".join(value.split()))
        if not match:
            raise InputError("bad-modifier", value=value[:40])
        return {"stat": match[3], "amount": match[1], "type": match[2] or UNTYPED}


class SaveTable(_Table):
    kind: Annotated[str, one_of("save", SAVES, fortitude="fort", reflex="ref")]
    dc: Count
    half: bool = False


class _EffectFields(_Table):
    caster_level: Annotated[Count, Field(ge=1, le=100)] | None = None
    modifiers: Annotated[list[ModifierTable], ONE_OR_MANY, Field(max_length=50)] = []
    conditions: Annotated[list[Condition], ONE_OR_MANY, Field(max_length=50)] = []
    size_change: Annotated[Bonus, Field(ge=-8, le=8)] = 0
    damage: Annotated[
        list[Annotated[str, AfterValidator(_checked_damage)]], ONE_OR_MANY, Field(max_length=10)
    ] = []
    healing: DiceText | None = None
    temporary_hp: DiceText | None = None
    each_round: bool = False
    save: SaveTable | None = None
    rounds: Annotated[Count, Field(ge=1)] | None = None
    radius: Count = 0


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
    uses: Count = 1
