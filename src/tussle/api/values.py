"""Actions from plain values, those that bring an effect, a creature or a scene included.

The readers are imported on first use, and none of them is given a path to read.
"""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, Final

from tussle.api.actions import combatant_named, make_action, well_formed
from tussle.api.arguments import expect
from tussle.engine.state import State
from tussle.model.action import Action
from tussle.model.creature import Creature
from tussle.model.effects import Effect, Spell
from tussle.model.encounter import Entry
from tussle.model.messages import InputError
from tussle.model.scene import Scene
from tussle.model.settings import Settings, make_settings
from tussle.readers.toml_text import within

_BROUGHT: Final = ("effect", "spell", "creature", "scene", "settings", "combatants")
VALUE_FIELDS: Final = (*_BROUGHT, "caster_level", "dc")


def action_from(state: State, kind: str, fields: Mapping[str, Any]) -> Action:
    """Each of VALUE_FIELDS takes a name, the keys of its file, or the model's own value."""
    given = {name: value for name, value in fields.items() if value is not None}
    plain = {name: value for name, value in given.items() if name not in VALUE_FIELDS}
    if isinstance(then := plain.get("then"), Mapping):
        with within("then"):
            rest = {name: value for name, value in then.items() if name != "kind"}
            plain["then"] = action_from(state, then.get("kind", ""), rest)
    brought = [name for name in _BROUGHT if name in given]
    if len(brought) > 1:
        raise InputError("brings-two", first=brought[0], second=brought[1])
    for name in brought:
        with within(name):
            plain["value"] = _value(state, name, given[name], given.get("caster_level"))
        if "dc" in given:
            plain["value"] = _with_dc(plain["value"], given["dc"])
        if isinstance(plain["value"], Spell):
            plain["name"] = plain["value"].name
    return well_formed(state, make_action(kind, **plain))


def creature_from(source: Any, rules: str | None) -> Creature:
    """By its name, or from the keys of the creature file. It must be of the edition given."""
    from tussle.api.creatures import find_named
    from tussle.readers.creature_file import creature_from_dict
    from tussle.readers.editions import parse_edition

    rules = parse_edition(rules) if rules else None
    if isinstance(source, str):
        return find_named(source, rules)
    creature = source if isinstance(source, Creature) else creature_from_dict(source, rules)
    if rules and creature.rules != rules:
        raise InputError("only-in-edition", name=creature.name, rules=rules, other=creature.rules)
    return creature


def _value(state: State, name: str, source: Any, caster_level: int | None) -> object:
    if isinstance(source, Effect | Spell | Scene | Settings):
        return source
    if name == "effect":
        return _effect(source, caster_level, state.edition.name)
    if name == "spell":
        return _spell(source, caster_level, state.edition.name)
    if name == "creature":
        return creature_from(source, state.edition.name)
    if name == "combatants":
        return _newcomers(state, source if isinstance(source, list | tuple) else [source])
    if not isinstance(source, Mapping):
        raise InputError("expected-table", value=str(source)[:60])
    return _scene(state, source) if name == "scene" else _settings(state.settings, source)


def _with_dc(value: object, dc: int) -> object:
    """It means nothing to an effect that allows no save."""
    from tussle.readers.effects.spells import at_dc

    expect("dc", dc, int)
    if isinstance(value, Spell) and value.effect is not None:
        return replace(value, effect=at_dc(value.effect, dc))
    return at_dc(value, dc) if isinstance(value, Effect) else value


def _effect(source: Any, caster_level: int | None, rules: str) -> Effect:
    """The user's own effect hides a bundled one of its name."""
    from tussle.readers.bundled import name_key
    from tussle.readers.effects import effect_from_dict, find_effect
    from tussle.store.effects import effects

    if isinstance(source, str):
        return effects().get(name_key(source)) or find_effect(source, caster_level, rules)
    return effect_from_dict(source, rules)


def _spell(source: Any, caster_level: int | None, rules: str) -> Spell:
    from tussle.readers.effects import spell_from_dict
    from tussle.readers.effects.spells import Caster

    return spell_from_dict(source, Caster(caster_level, rules))


def _scene(state: State, changes: Mapping[str, Any]) -> Scene:
    """Only the keys given change; None or an empty text clears one."""
    from tussle.readers.encounter_file import scene_from_dict, scene_to_dict

    merged = {**scene_to_dict(state.scene), **changes}
    scene = scene_from_dict(
        {key: each for key, each in merged.items() if each not in (None, "")}, state.edition.name
    )
    attacker = scene.attacker and combatant_named(state, scene.attacker).name
    return replace(scene, attacker=attacker)


def _settings(now: Settings, changes: Mapping[str, str]) -> Settings:
    """A new preset starts afresh; otherwise what was changed before stays."""
    named = {name: value for name, value in changes.items() if name != "preset"}
    preset = changes.get("preset", now.preset)
    return make_settings(preset, now.changed() | named if preset == now.preset else named)


def _newcomers(state: State, tables: list[Any] | tuple[Any, ...]) -> tuple[Entry, ...]:
    from tussle.api.encounters import make_entries

    entries: list[Entry] = []
    for table in tables:
        taken = [*state.named, *(entry.name for entry in entries)]
        entries += make_entries(table, state.edition.name, taken)
    return tuple(entries)
