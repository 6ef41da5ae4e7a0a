"""Converts the model's small values to plain data and back, field by field."""

import re
from collections.abc import Mapping
from dataclasses import MISSING, fields, is_dataclass
from types import UnionType
from typing import Any, Final, TypeVar, get_args, get_origin

from tussle.engine.schema import SCHEMA
from tussle.model.attacks import ENERGIES, Damage
from tussle.model.creature import Reduction
from tussle.model.dice import Dice, parse_dice
from tussle.model.messages import InputError, unknown
from tussle.model.sizes import parse_size, size_name
from tussle.readers.effects.tables import NONE

_SIZES: Final = ("size", "max_size")
_PHYSICAL: Final = ("", "bludgeoning", "piercing", "slashing", "crushing")

T = TypeVar("T")


def parse_damage(text: str) -> tuple[Damage, ...]:
    """Read "2d8+8 plus 8 acid"."""
    parts = []
    for part in filter(str.strip, re.split(r"\bplus\b|\band\b|,", text.lower())):
        words = part.removesuffix(" damage").split()
        energy = words.pop() if len(words) > 1 and words[-1].isalpha() else ""
        if energy not in (*ENERGIES, *_PHYSICAL):
            raise unknown("energy", energy, ENERGIES)
        parts.append(Damage(parse_dice("".join(words)), "" if energy in _PHYSICAL else energy))
    return tuple(parts)


def damage_text(parts: tuple[Damage, ...]) -> str:
    return " plus ".join(f"{part.dice} {part.energy}".strip() for part in parts)


def parse_reduction(text: str) -> Reduction:
    """Read "10/good and silver", "5/silver or good" or "3/-"."""
    match = re.fullmatch(r"(?:dr )?(\d{1,3}) ?/ ?(.+)", " ".join(text.lower().split()))
    if not match:
        raise InputError("bad-reduction", value=text[:60])
    ways = [] if match[2] in ("-", "–", "—", NONE) else match[2].split(" or ")
    return Reduction(int(match[1]), tuple(frozenset(way.split(" and ")) for way in ways))


def reduction_text(reduction: Reduction) -> str:
    ways = " or ".join(" and ".join(sorted(way)) for way in reduction.bypass)
    return f"{reduction.amount}/{ways or '-'}"


def to_plain(value: Any) -> Any:
    """A model value as JSON or TOML holds it. Fields at their defaults are left out."""
    if value is None:
        return NONE
    if isinstance(value, Dice):
        return str(value)
    if isinstance(value, Damage):
        return damage_text((value,))
    if isinstance(value, Reduction):
        return reduction_text(value)
    if isinstance(value, tuple):
        damage = value and isinstance(value[0], Damage)
        return damage_text(value) if damage else [to_plain(item) for item in value]
    if isinstance(value, frozenset):
        return sorted(value)
    if isinstance(value, dict):
        return {key: to_plain(item) for key, item in value.items()}
    if is_dataclass(value):
        return plain_fields(value, [f.name for f in fields(value) if not at_default(value, f.name)])
    return value


def plain_fields(owner: Any, names: list[str]) -> dict[str, Any]:
    values = {name: getattr(owner, name) for name in names}
    return {
        name.replace("_", "-"): size_name(value) if name in _SIZES else to_plain(value)
        for name, value in values.items()
    }


def at_default(owner: Any, name: str) -> bool:
    field = owner.__dataclass_fields__[name]
    default = field.default if field.default_factory is MISSING else field.default_factory()
    return bool(getattr(owner, name) == default)


def from_plain(kind: Any, value: Any) -> Any:
    """The reverse of `to_plain`, for data that has passed the schema."""
    origin, arguments = get_origin(kind), get_args(kind)
    if origin is UnionType:
        return None if value in (None, NONE) else from_plain(arguments[0], value)
    if kind is Dice:
        return parse_dice(value)
    if kind is Damage:
        return parse_damage(value)[0]
    if kind is Reduction:
        return parse_reduction(value)
    if origin is tuple and isinstance(value, str):
        return parse_damage(value)
    if origin in (tuple, frozenset):
        return origin(from_plain(arguments[0], item) for item in value)
    if origin is dict:
        return {key: from_plain(arguments[1], item) for key, item in value.items()}
    return build(kind, value) if isinstance(kind, type) and is_dataclass(kind) else value


def build(kind: type[T], table: Mapping[str, Any]) -> T:
    return kind(**field_values(kind, table))


def field_values(kind: Any, table: Mapping[str, Any]) -> dict[str, Any]:
    known = SCHEMA[kind]
    named = {key.replace("-", "_"): value for key, value in table.items()}
    return {
        name: parse_size(value) if name in _SIZES else from_plain(known[name], value)
        for name, value in named.items()
    }
