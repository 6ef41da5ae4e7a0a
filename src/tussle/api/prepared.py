"""A prepared encounter with its party as that is now: to fight, to lay out, or as a file."""

from collections.abc import Mapping
from typing import Any, Final

from tussle.api.encounters import make_encounter
from tussle.api.fight import Fight
from tussle.api.history import History
from tussle.api.parties import PARTY_SIDE, combatant_tables
from tussle.api.simulation_work import first_state
from tussle.api.values import creature_from
from tussle.engine.moments import Moment
from tussle.model.creature import Creature
from tussle.model.encounter import Encounter
from tussle.model.messages import InputError
from tussle.readers.creature_file import creature_to_dict
from tussle.readers.creature_file.layout import toml_lines
from tussle.readers.encounter_file import FORMAT_VERSION
from tussle.store import parties
from tussle.store.encounters import Prepared

# Faces an encounter that has one side so far.
STAND_IN: Final = "…"


def keys_of(prepared: Prepared) -> dict[str, Any]:
    """The keys of its encounter file, with the members after its own combatants, so that an
    error's place counts as they do."""
    data = {"map": "none", **prepared.encounter}
    if prepared.party is not None:
        party = parties.get(prepared.party)
        data.setdefault("rules", party.rules)
        members = combatant_tables(party, prepared.party_keys, prepared.member_keys)
        data["combatant"] = [*_take_tables(data), *members]
    return data


def drafted(prepared: Prepared) -> Encounter:
    """As `make_encounter` checks it, but it may still lack its party or its foes."""
    data = keys_of(prepared)
    try:
        return make_encounter(data)
    except InputError as error:
        if error.code != "one-side":
            raise
    tables = _take_tables(data)
    creature = {"name": STAND_IN, "hp": 1, "ac": 10}
    sides = [STAND_IN, *([] if tables else [PARTY_SIDE])]
    stand_ins = [{"creature": creature, "side": side, "arrives": 1} for side in sides]
    return make_encounter(data | {"combatant": [*tables, *stand_ins]})


def laid_out(encounter: Encounter) -> Fight:
    """Everyone on their squares, before any die is rolled. It is for showing, not for playing."""
    return Fight._from_history(History(0, [Moment(first_state(encounter))]))


def encounter_file(prepared: Prepared) -> str:
    """With every creature written out, so that the file needs nothing beside it."""
    rules = drafted(prepared).rules
    data = _given(keys_of(prepared))
    tables = _take_tables(data)
    sections = {key: data.pop(key) for key in ("settings", "scene") if key in data}
    parts = [toml_lines({"version": FORMAT_VERSION, **data})]
    parts += [f"[{key}]\n{toml_lines(table)}" for key, table in sections.items()]
    for table in tables:
        creature = table.get("creature")
        if isinstance(creature, str | Creature):
            creature = creature_to_dict(creature_from(creature, rules))
        if isinstance(creature, dict):
            # A member's wounds are written only where it has some.
            keys = {k: v for k, v in table.items() if k != "creature" and not _is_unhurt(k, v)}
            parts.append(f"[[combatant]]\n{toml_lines(keys)}")
            parts.append(f"[combatant.creature]\n{toml_lines(creature)}")
        else:
            parts.append(f"[[combatant]]\n{toml_lines(table)}")
    return "\n".join(parts)


def _is_unhurt(key: str, value: Any) -> bool:
    lost = ("ability_damage", "ability_drain", "negative_levels")
    return not value and key in ("nonlethal", *lost, "spent", "afflictions")


def _take_tables(data: dict[str, Any]) -> list[Any]:
    tables = data.pop("combatant", None) or data.pop("combatants", [])
    return tables if isinstance(tables, list) else [tables]


def _given(value: Any) -> Any:
    """Without the nulls, which JSON has and TOML lacks."""
    if isinstance(value, Mapping):
        return {key: _given(item) for key, item in value.items() if item is not None}
    return [_given(item) for item in value] if isinstance(value, list | tuple) else value
