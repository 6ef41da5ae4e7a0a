"""Effects, spells and features as data. Pydantic is loaded only where a table is checked."""

from typing import Any

from tussle.model.effects import Effect, Spell
from tussle.readers.effects.spells import (
    Caster,
    build_spell,
    bundled_effects,
    find_effect,
    find_spell,
    named_effect,
    spell_to_dict,
)
from tussle.readers.effects.tables import build_effect, dashed, effect_to_dict

__all__ = [
    "Caster",
    "affliction_from_dict",
    "build_spell",
    "bundled_effects",
    "effect_from_dict",
    "effect_to_dict",
    "find_effect",
    "find_spell",
    "spell_from_dict",
    "spell_to_dict",
]


def effect_from_dict(data: Any, rules: str = "3.5") -> Effect:
    """A bundled effect's name, or a table. A table with a bundled name changes what it gives."""
    from tussle.readers.effects.schema import EffectTable
    from tussle.readers.validation import validate

    return named_effect(validate(EffectTable, data).given(), rules)


def affliction_from_dict(data: Any, rules: str) -> Effect:
    """A table that says all of it, even where a bundled effect has its name."""
    from tussle.readers.effects.schema import EffectTable
    from tussle.readers.validation import validate

    given = dashed(validate(EffectTable, data).given())
    return build_effect(given.pop("name"), given, rules=rules)


def spell_from_dict(data: Any, caster_level: Caster | int | None = None) -> Spell:
    """A bundled spell's name, or a table. Any other spell needs at least its level."""
    from tussle.readers.effects.schema import SpellTable
    from tussle.readers.validation import validate

    return build_spell(validate(SpellTable, data).given(), caster_level)
