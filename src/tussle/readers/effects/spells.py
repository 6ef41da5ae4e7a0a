"""The bundled spells and effects, and the tables that change them."""

import tomllib
from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from tussle.model.effects import Effect, Spell
from tussle.model.messages import unknown
from tussle.readers.effects.tables import build_effect, dashed, effect_to_dict, merged

_SPELLS = Path(__file__).parents[2] / "data" / "spells.toml"


@cache
def _bundled() -> dict[str, dict[str, Any]]:
    return tomllib.loads(_SPELLS.read_text(encoding="utf-8"))


def _bundled_name(name: str) -> str | None:
    folded = " ".join(name.lower().replace("’", "'").replace("-", " ").split())
    return folded if folded in _bundled() else None


def find_spell(name: str, caster_level: int | None = None) -> Spell:
    """A bundled spell, by default at the lowest caster level and save DC that can cast it."""
    known = _bundled_name(name)
    if known is None:
        raise unknown("effect", name, _bundled())
    data = _bundled()[known]
    level = data.get("level", 0)
    caster = caster_level or max(1, 2 * level - 1)
    scale = min(data.get("most", 1), -(-caster // data.get("every", 1)))
    effect = build_effect(known, data["effect"], scale, 10 + level + level // 2)
    if "rounds-per-level" in data:
        effect = replace(effect, rounds=data["rounds-per-level"] * caster)
    ranges = {
        "close": 25 + 5 * (caster // 2),
        "medium": 100 + 10 * caster,
        "long": 400 + 40 * caster,
    }
    return Spell(
        known,
        level,
        effect,
        data.get("casting-time", "standard"),
        data.get("components", "VS" if level else ""),
        range=ranges.get(data.get("range", ""), 0),
        resistible=data.get("resistible", False),
    )


def find_effect(name: str, caster_level: int | None = None) -> Effect:
    effect = find_spell(name, caster_level).effect
    assert effect is not None
    return effect


def bundled_effects() -> list[Effect]:
    return [find_effect(name) for name in _bundled()]


def named_effect(table: Mapping[str, Any]) -> Effect:
    """From a checked table. One with a bundled effect's name changes what that gives."""
    given = dashed(table)
    name, level = given.pop("name"), given.pop("caster-level", None)
    if _bundled_name(name) or not given:
        bundled = effect_to_dict(find_effect(name, level))
        name, given = bundled["name"], merged(bundled, given)
    return build_effect(name, given)


def build_spell(table: Mapping[str, Any], caster_level: int | None = None) -> Spell:
    """From a table whose keys and values are known to be right, as the bundled creatures' are."""
    given = {key.replace("-", "_"): value for key, value in table.items()}
    name, dc = given.pop("name"), given.pop("dc", None)
    if given.get("effect"):
        given["effect"] = named_effect({"name": name, **_with_dc(given["effect"], dc)})
    bundled = _bundled_name(name) or "level" not in given
    spell = replace(find_spell(name, caster_level) if bundled else Spell(name, 0), **given)
    if dc is not None and spell.effect and spell.effect.save:
        spell = replace(spell, effect=replace(spell.effect, save=replace(spell.effect.save, dc=dc)))
    return spell


def _with_dc(effect: Mapping[str, Any], dc: int | None) -> Mapping[str, Any]:
    return merged({"save": {"dc": dc}}, effect) if effect.get("save") and dc is not None else effect


def spell_to_dict(spell: Spell, caster_level: int | None = None) -> dict[str, Any]:
    """Only what differs from the bundled spell of its name, or from a plain spell."""
    bundled = _bundled_name(spell.name)
    usual = find_spell(spell.name, caster_level) if bundled else Spell(spell.name, -1)
    data: dict[str, Any] = {"name": spell.name}
    for key in ("level", "casting_time", "components", "touch", "range", "resistible", "uses"):
        if getattr(spell, key) != getattr(usual, key):
            data[key.replace("_", "-")] = getattr(spell, key)
    if spell.effect and spell.effect != usual.effect:
        data["effect"] = effect_to_dict(spell.effect)
    return data
