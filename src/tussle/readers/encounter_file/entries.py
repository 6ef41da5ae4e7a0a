"""Builds the combatants: their creatures, their names and what they come with."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import Any

from tussle.model.creature import Creature
from tussle.model.effects import Effect
from tussle.model.encounter import Entry
from tussle.model.limits import MAX_COMBATANTS
from tussle.model.messages import InputError, unknown
from tussle.readers.creature_file import creature_from_dict
from tussle.readers.editions import DEFAULT_EDITION
from tussle.readers.effects import affliction_from_dict, effect_from_dict, find_effect
from tussle.readers.encounter_file.schema import CombatantTable
from tussle.readers.toml_text import fold, within
from tussle.rules.d20.body.reserves import reserves_of
from tussle.rules.d20.body.weapons import held_weapons
from tussle.rules.editions import edition_named

# From a name (or a path, if it reads any) and an edition, to the creature or the party.
LookUp = Callable[[str, str | None], Creature | list[Creature]]


class Bestiary:
    """Turns what a `creature` key holds into creatures, looking each name up once."""

    def __init__(self, look_up: LookUp) -> None:
        self._look_up = look_up
        self._found: dict[tuple[str, str | None], list[Creature]] = {}

    def any_edition(self, source: Any, rules: str | None) -> list[Creature]:
        if isinstance(source, Creature):
            return [source]
        if isinstance(source, Mapping):
            return [creature_from_dict(source, rules)]
        if not isinstance(source, str) or not source.strip():
            raise InputError("expected-text", value=str(source)[:60])
        if (source, rules) not in self._found:
            found = self._look_up(source, rules)
            self._found[source, rules] = found if isinstance(found, list) else [found]
        return self._found[source, rules]

    def creatures(self, source: Any, rules: str) -> list[Creature]:
        found = self.any_edition(source, rules)
        for creature in found:
            if creature.rules != rules:
                raise InputError(
                    "only-in-edition", name=creature.name, rules=rules, other=creature.rules
                )
        return found

    def edition_of(self, sources: Iterable[tuple[str, Any]]) -> str:
        """Where none is named: that of the first creature which is not the default edition's."""
        for place, source in sources:
            with within(place):
                for creature in self.any_edition(source, None):
                    if creature.rules != DEFAULT_EDITION:
                        return creature.rules
        return DEFAULT_EDITION


def build_effect(source: Any, caster_level: int | None = None, rules: str = "3.5") -> Effect:
    """From a bundled effect's name, or from a table."""
    if isinstance(source, Effect):
        return source
    if isinstance(source, Mapping):
        return effect_from_dict(source, rules)
    return find_effect(str(source), caster_level, rules)


def exact_name(name: str, names: Iterable[str], what: str = "combatant") -> str:
    by_folded = {fold(each): each for each in names}
    if not by_folded:
        raise InputError("none-to-name", what=what, value=name)
    if fold(name) not in by_folded:
        raise unknown(what, name, by_folded.values())
    return by_folded[fold(name)]


def build_entries(
    tables: list[tuple[str, CombatantTable]],
    bestiary: Bestiary,
    rules: str,
    taken: Iterable[str] = (),
) -> tuple[list[Entry], list[str]]:
    """The entries of tables that come with their places, and the place of each entry."""
    entries: list[Entry] = []
    places: list[str] = []
    sides: dict[str, str] = {}
    own_names: set[str] = set()
    for place, table in tables:
        with within(place):
            built = _entries(table, bestiary, rules, sides.setdefault(fold(table.side), table.side))
            if len(entries) + len(built) > MAX_COMBATANTS:
                raise InputError("too-many-combatants", limit=MAX_COMBATANTS)
            if table.name and table.count == 1:
                if table.name.casefold() in own_names:
                    raise InputError("name-twice", place="name", name=table.name)
                own_names.add(table.name.casefold())
        first = len(entries)
        for entry in built:
            shares = table.count > 1 and table.shared_initiative and not entry.group
            entries.append(replace(entry, group=f"{entry.name}#{first}") if shares else entry)
            places.append(place)
    names = distinct_names([entry.name for entry in entries], taken)
    return [replace(entry, name=name) for entry, name in zip(entries, names, strict=True)], places


def distinct_names(wanted: list[str], taken: Iterable[str] = ()) -> list[str]:
    """Those who share a name are numbered: Goblin 1, Goblin 2."""
    uses = Counter(name.casefold() for name in (*wanted, *taken))
    in_use = set(uses)
    numbers: Counter[str] = Counter(name.casefold() for name in taken)
    names = []
    for name in wanted:
        key, free = name.casefold(), name
        while (uses[key] > 1 or f"{key} 1" in in_use) and free.casefold() in in_use:
            numbers[key] += 1
            free = f"{name} {numbers[key]}"
        in_use.add(free.casefold())
        names.append(free)
    return names


def _entries(table: CombatantTable, bestiary: Bestiary, rules: str, side: str) -> list[Entry]:
    with within("creature"):
        creatures = [each for item in table.creature for each in bestiary.creatures(item, rules)]
    if table.name and len(creatures) > 1:
        raise InputError("one-name-for-several", place="name", count=len(creatures))
    if len(creatures) * table.count > MAX_COMBATANTS:
        raise InputError("too-many-combatants", limit=MAX_COMBATANTS)
    entries = [each for c in creatures for each in [_entry(table, c, side)] * table.count]
    if len(table.at) > len(entries):
        raise InputError("more-squares", place="at", squares=len(table.at), count=len(entries))
    placed = [replace(entry, at=at) for entry, at in zip(entries, table.at, strict=False)]
    return placed + entries[len(placed) :]


def _entry(table: CombatantTable, creature: Creature, side: str) -> Entry:
    name = table.name or creature.name
    if table.translations:
        creature = replace(creature, name=name, translations=table.translations)
    if table.hp is not None and table.hp > creature.hp:
        creature = replace(creature, hp=table.hp)
    if table.door and not table.arrives:
        raise InputError("door-needs-arrival", place="door")
    return Entry(
        creature,
        name,
        side,
        tactic=table.tactic,
        hp=table.hp,
        nonlethal=table.nonlethal,
        stable=table.stable,
        ability_damage=tuple(table.ability_damage.items()),
        ability_drain=tuple(table.ability_drain.items()),
        negative_levels=table.negative_levels,
        spent=_spent(creature, table.spent),
        afflictions=_afflictions(table.afflictions, creature.rules),
        wielding=None if table.wielding is None else _wielded(creature, table.wielding),
        conditions=tuple(dict.fromkeys(table.conditions + ["asleep"] * table.asleep)),
        effects=_effects("effects", table.effects, creature),
        initiative=table.initiative,
        group=table.group or "",
        aware=table.aware,
        hiding=table.hiding,
        cover=table.cover or "",
        distracted=table.distracted,
        flees_at=table.flees_at,
        yields_at=table.yields_at,
        light=table.light,
        height=table.height,
        prepares=_effects("prepares", table.prepares, creature),
        arrives=table.arrives or 0,
        door=table.door or "",
        alias=table.alias or "",
    )


def _wielded(creature: Creature, names: list[str]) -> tuple[str, ...]:
    weapons = held_weapons(creature)
    with within("wielding"):
        return tuple(exact_name(name, weapons, "weapon") for name in names)


def _spent(creature: Creature, spent: Mapping[str, int]) -> tuple[tuple[str, int], ...]:
    if not spent:
        return ()
    edition_named(creature.rules)  # loading an edition registers the features that have code
    names = reserves_of(creature)
    with within("spent"):
        return tuple(
            (exact_name(name, names, "spell or ability"), count) for name, count in spent.items()
        )


def _afflictions(tables: list[Any], rules: str) -> tuple[Effect, ...]:
    found = []
    for number, table in enumerate(tables, 1):
        with within(f"afflictions[{number}]"):
            found.append(affliction_from_dict(table, rules))
    return tuple(found)


def _effects(key: str, sources: list[Any], creature: Creature) -> tuple[Effect, ...]:
    effects = []
    for number, source in enumerate(sources, 1):
        with within(f"{key}[{number}]"):
            effects.append(build_effect(source, creature.caster_level or None, creature.rules))
    return tuple(effects)
