"""The bundled spells and effects, and the tables that change them."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any, Final

from tussle.model.creature import ability_modifier
from tussle.model.effects import ARCS, AT_WILL, CONSTANT, Effect, Spell
from tussle.model.messages import unknown
from tussle.readers.effects.metamagic import with_metamagic, without_metamagic
from tussle.readers.effects.spell_files import (
    at_level,
    bundled_name,
    entry,
    matters_in_a_fight,
    spell_names,
    spelt_out,
)
from tussle.readers.effects.tables import build_effect, dashed, effect_to_dict, merged
from tussle.readers.effects.upgrading import FIRST_BUNDLED

_PLAIN_KEYS: Final = (
    *("level", "casting_time", "components", "touch", "range", "resistible", "uses"),
    *("slots", "caster_level", "spell_like", "personal", "targets", "rays", "hit_dice"),
)
_OF_THE_FILE: Final = (
    *("casting-time", "touch", "resistible", "personal", "targets", "rays", "hit-dice"),
)


@dataclass(frozen=True)
class Caster:
    """The figures from which a spell that is given by its name alone takes its own."""

    level: int | None = None
    rules: str = "3.5"
    abilities: Mapping[str, Any] = field(default_factory=dict)

    def dc(self, spell_level: int, spell_like: bool) -> int:
        """By its best mental score, which for a spell is at least enough to cast it."""
        if spell_like:
            return 10 + spell_level + ability_modifier(self.abilities.get("cha", 10))
        scores = [self.abilities.get(ability, 0) for ability in ("int", "wis", "cha")]
        return 10 + spell_level + ability_modifier(max(10 + spell_level, *scores))


def find_spell(
    name: str, caster_level: int | None = None, rules: str = "3.5", dc: int | None = None
) -> Spell:
    """A bundled spell, by default at the lowest caster level and save DC that can cast it."""
    known = bundled_name(name)
    if known is None:
        raise unknown("effect", name, spell_names())
    level = entry(known, rules).get("level", 0)
    caster = caster_level or max(1, 2 * level - 1)
    return _built(known, caster, rules, Caster().dc(level, False) if dc is None else dc)


@lru_cache(maxsize=4096)
def _built(name: str, caster_level: int, rules: str, dc: int) -> Spell:
    data = at_level(entry(name, rules), caster_level)
    level, reach = data.get("level", 0), data.get("range", 0)
    ranges = {
        "close": 25 + 5 * (caster_level // 2),
        "medium": 100 + 10 * caster_level,
        "long": 400 + 40 * caster_level,
    }
    effect = data.get("effect")
    return Spell(
        name,
        level,
        build_effect(name, spelt_out(effect), dc=dc, rules=rules) if effect else None,
        components=data.get("components", "VS" if "level" in data else ""),
        range=ranges.get(reach, reach),
        **{key.replace("-", "_"): data[key] for key in _OF_THE_FILE if key in data},
    )


def find_effect(name: str, caster_level: int | None = None, rules: str = "3.5") -> Effect:
    effect = find_spell(name, caster_level, rules).effect
    if effect is None:
        raise unknown("effect", name, [each.name for each in bundled_effects(rules)])
    return effect


def bundled_effects(rules: str = "3.5") -> list[Effect]:
    effects = (find_spell(name, rules=rules).effect for name in spell_names())
    return [effect for effect in effects if effect is not None]


def _stands_alone(name: str, effect: Mapping[str, Any]) -> bool:
    """A user's own effect keeps its meaning when a spell of its name comes to be bundled."""
    only_a_dc = effect.keys() <= {"save"} and "kind" not in (effect.get("save") or {})
    return bundled_name(name) not in FIRST_BUNDLED and not only_a_dc


def named_effect(table: Mapping[str, Any], rules: str = "3.5") -> Effect:
    """From a checked table. One with a bundled effect's name changes what that gives."""
    given = dashed(table)
    name, level = given.pop("name"), given.pop("caster-level", None)
    if (bundled_name(name) and not _stands_alone(name, given)) or not given:
        effect, dc = find_effect(name, level, rules), (given.get("save") or {}).get("dc")
        bundled = effect_to_dict(effect if dc is None else at_dc(effect, dc))
        name, given = bundled["name"], merged(bundled, given)
    return build_effect(name, given, rules=rules)


def build_spell(table: Mapping[str, Any], caster: Caster | int | None = None) -> Spell:
    """From a table whose keys and values are known to be right, as the bundled creatures' are."""
    caster = caster if isinstance(caster, Caster) else Caster(caster)
    given = {key.replace("-", "_"): value for key, value in table.items()}
    name, dc, own = given.pop("name"), given.pop("dc", None), dashed(given.pop("effect", None))
    if given.get("uses") in (AT_WILL, CONSTANT):
        given["frequency"] = given.pop("uses")
    if "level" in given and (not base_of(name) or (own and _stands_alone(name, own))):
        spell = Spell(name, 0, dc=dc or 0)
    else:
        spell = _as_bundled(name, given, caster, dc)
    spell = replace(spell, **given)
    if own:
        effect = _own_effect(spell, own, dc, caster)
        spell = replace(spell, effect=effect, dc=0 if effect.save else spell.dc)
    return spell


def base_of(name: str) -> str | None:
    """The bundled spell of that name, after any words of metamagic."""
    return bundled_name(name) or bundled_name(without_metamagic(name))


def _as_bundled(full: str, given: Mapping[str, Any], caster: Caster, dc: int | None) -> Spell:
    name, level = base_of(full) or full, given.get("caster_level") or caster.level
    changed = bundled_name(full) is None
    usual, innate = find_spell(name, level, caster.rules), given.get("spell_like", False)
    own_dc = (
        caster.dc(usual.level if changed else given.get("level", usual.level), innate)
        if dc is None
        else dc
    )
    spell = find_spell(name, level, caster.rules, own_dc)
    if spell.effect is None and dc:
        spell = replace(spell, dc=dc)
    spell = with_metamagic(spell, full.lower()) if changed else spell
    return replace(spell, components="") if innate else spell


def _own_effect(spell: Spell, table: dict[str, Any], dc: int | None, caster: Caster) -> Effect:
    name, level = table.pop("name", "") or spell.name, table.pop("caster-level", None)
    base = spell.effect
    if (level or name != spell.name) and bundled_name(name) and not _stands_alone(name, table):
        base = find_spell(name, level or caster.level, caster.rules, dc).effect
    if base is not None:
        own_dc = (table.get("save") or {}).get("dc")
        base = base if own_dc is None else at_dc(base, own_dc)
        name, table = base.name, merged(effect_to_dict(base), table)
    if dc is not None and table.get("save"):
        table = merged(table, {"save": {"dc": dc}})
    return build_effect(name, table, dc=dc, rules=caster.rules)


def _easier_by(effect: Effect) -> int:
    """How far the DC of what follows it stands from its own, as that of an arc does."""
    then = effect.then
    if ARCS in effect.tags and effect.save and then and then.save:
        return then.save.dc - effect.save.dc
    return 0


def at_dc(effect: Effect, dc: int) -> Effect:
    """With that DC for its save, and for those of the effects within it."""
    pursuit = effect.pursuit
    return replace(
        effect,
        save=effect.save and replace(effect.save, dc=dc),
        instead=tuple(at_dc(other, dc) for other in effect.instead),
        then=effect.then and at_dc(effect.then, dc + _easier_by(effect)),
        pursuit=pursuit and replace(pursuit, dc=pursuit.dc and dc),
    )


def is_left_to_the_table(spell: Spell) -> bool:
    """It could change a fight, and has no effect to do so."""
    return spell.effect is None and matters_in_a_fight(spell.name)


def printed_dc(spell: Spell) -> int:
    """The DC of its first save; 0 where it has none."""
    effect = spell.effect
    parts = [] if effect is None else [effect, *effect.instead, effect.then]
    otherwise = (effect.pursuit.dc if effect and effect.pursuit else 0) or spell.dc
    return next((part.save.dc for part in parts if part and part.save), otherwise)


def spell_to_dict(spell: Spell, caster: Caster | int | None = None) -> dict[str, Any]:
    """Only what differs from the bundled spell of its name, or from a plain spell."""
    caster = caster if isinstance(caster, Caster) else Caster(caster)
    data: dict[str, Any] = {"name": spell.name}
    usual, dc = Spell(spell.name, -1), printed_dc(spell)
    if base_of(spell.name):
        given = {key: getattr(spell, key) for key in ("level", "caster_level", "spell_like")}
        named, at_its_dc = (
            _as_bundled(spell.name, given, caster, each) for each in (None, dc or None)
        )
        if at_its_dc.effect == spell.effect or bundled_name(spell.name) in FIRST_BUNDLED:
            usual = replace(at_its_dc, components=named.components)
            data |= {"dc": dc} if dc and dc != printed_dc(named) else {}
    if usual.level < 0 and spell.dc:
        data["dc"] = spell.dc
    for key in _PLAIN_KEYS:
        if getattr(spell, key) != getattr(usual, key):
            data[key.replace("_", "-")] = getattr(spell, key)
    if spell.frequency:
        data["uses"] = spell.frequency
    if spell.effect and spell.effect != usual.effect:
        data["effect"] = effect_to_dict(spell.effect)
    return data
