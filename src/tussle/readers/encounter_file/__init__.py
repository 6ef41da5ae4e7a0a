"""The encounter file. Nothing here opens a path: creatures come from the look-up that is given."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, Final

from tussle.model.creature import Creature
from tussle.model.encounter import Encounter, Entry
from tussle.model.messages import InputError
from tussle.model.scene import NO_SCENE, Scene
from tussle.model.settings import RECOMMENDED, Settings, make_settings
from tussle.readers.creature_file import without_version
from tussle.readers.editions import parse_edition
from tussle.readers.encounter_file.entries import (
    Bestiary,
    LookUp,
    build_entries,
    distinct_names,
    exact_name,
)
from tussle.readers.encounter_file.scenes import build_scene, check_positions, scene_to_dict
from tussle.readers.encounter_file.schema import (
    CombatantTable,
    EncounterTable,
    OpeningTable,
    SceneTable,
)
from tussle.readers.encounter_file.scripts import build_cue, build_planned
from tussle.readers.toml_text import fold, locating, parse_toml, within
from tussle.readers.validation import validate

__all__ = [
    "FORMAT_VERSION",
    "LookUp",
    "duel",
    "encounter_from_dict",
    "entries_from_dict",
    "read_encounter_text",
    "scene_from_dict",
    "scene_to_dict",
]

FORMAT_VERSION: Final = 2


def read_encounter_text(
    text: str,
    name: str,
    look_up: LookUp,
    rules: str | None = None,
    preset: str | None = None,
    settings: Mapping[str, str] | None = None,
) -> Encounter:
    """`rules`, `preset` and `settings` override the file's."""
    _check_overrides(rules, preset, settings)
    with locating(text, name):
        return encounter_from_dict(parse_toml(text, name), look_up, rules, preset, settings)


def _check_overrides(
    rules: str | None, preset: str | None, settings: Mapping[str, str] | None
) -> None:
    """Apart from the file, so that it is not blamed for them."""
    make_settings(preset or RECOMMENDED, settings)
    if rules:
        parse_edition(rules)


def encounter_from_dict(
    data: Mapping[str, Any],
    look_up: LookUp,
    rules: str | None = None,
    preset: str | None = None,
    settings: Mapping[str, str] | None = None,
) -> Encounter:
    """From the keys of the file. A `creature` or an effect may also be the model's value."""
    keys = {fold(str(key)) for key in data}
    if keys & {"hp", "creature"} and not keys & {"combatant", "combatants"}:
        raise InputError("not-an-encounter")
    file = validate(EncounterTable, without_version(data, FORMAT_VERSION))
    chosen = _settings(file, preset, settings)
    bestiary = Bestiary(look_up)
    tables = [(f"combatant[{number}]", table) for number, table in enumerate(file.combatant, 1)]
    sources = ((f"{place}.creature", item) for place, table in tables for item in table.creature)
    rules = parse_edition(rules) if rules else file.rules or bestiary.edition_of(sources)
    entries, places = build_entries(tables, bestiary, rules)
    if len({entry.side for entry in entries}) < 2:
        raise InputError("one-side", place="combatant")
    names = [entry.name for entry in entries]
    with within("scene"):
        scene = _scene(file.scene, entries) if file.scene else None
    for index, entry in enumerate(entries):
        with within(places[index]):
            entries[index] = _in_scene(entry, file.scene, scene or NO_SCENE)
    if file.map == "grid":
        check_positions(scene or NO_SCENE, entries, places)
    planned, script = [], []
    for number, scheduled in enumerate(file.scheduled, 1):
        with within(f"scheduled[{number}]"):
            planned.append(build_planned(scheduled, names))
    for number, cue in enumerate(file.script, 1):
        with within(f"script[{number}]"):
            script.append(build_cue(cue, bestiary, rules))
    opening = file.opening or OpeningTable()
    return Encounter(
        rules,
        tuple(entries),
        chosen,
        scene,
        file.map == "grid",
        file.title.strip(),
        tuple(opening.dice),
        opening.choices,
        tuple(script),
        tuple(planned),
        file.description.strip(),
        {lang: each.title for lang, each in file.translations.items() if each.title},
        {lang: d for lang, each in file.translations.items() if (d := each.description.strip())},
    )


def entries_from_dict(
    data: Mapping[str, Any], look_up: LookUp, rules: str, taken: Iterable[str] = ()
) -> tuple[Entry, ...]:
    """The newcomers of one `[[combatant]]` table, with names that are not `taken`."""
    tables = [("", validate(CombatantTable, data))]
    return tuple(build_entries(tables, Bestiary(look_up), rules, list(taken))[0])


def scene_from_dict(data: Mapping[str, Any], rules: str = "3.5") -> Scene:
    """From the keys of `[scene]`, for a change of scene in mid-fight."""
    table = validate(SceneTable, data)
    return build_scene(table, table.attacker or "", rules)


def duel(
    sources: Sequence[str | Creature],
    look_up: LookUp,
    rules: str | None = None,
    preset: str | None = None,
    settings: Mapping[str, str] | None = None,
) -> Encounter:
    """Each source is a side: a creature, or the party that a file holds."""
    chosen = make_settings(preset or RECOMMENDED, settings)
    bestiary = Bestiary(look_up)
    rules = parse_edition(rules) if rules else bestiary.edition_of(("", each) for each in sources)
    found = [bestiary.creatures(source, rules) for source in sources]
    sides = distinct_names([each[0].name if len(each) == 1 else "party" for each in found])
    tables = [
        ("", CombatantTable(creature=creatures, side=side))
        for creatures, side in zip(found, sides, strict=True)
    ]
    return Encounter(rules, tuple(build_entries(tables, bestiary, rules)[0]), chosen)


def _settings(
    file: EncounterTable, preset: str | None, overrides: Mapping[str, str] | None
) -> Settings:
    own = {fold(name): fold(value) for name, value in file.settings.items()}
    for name, value in own.items():
        try:
            make_settings(changes={name: value})
        except InputError as error:
            error.place = f"settings.{name}"
            raise
    return make_settings(preset or file.preset, own | dict(overrides or {}))


def _scene(table: SceneTable, entries: list[Entry]) -> Scene:
    with within("attacker"):
        present = [entry.name for entry in entries if not entry.arrives]
        attacker = exact_name(table.attacker, present) if table.attacker else ""
    return build_scene(table, attacker, entries[0].creature.rules)


def _in_scene(entry: Entry, table: SceneTable | None, scene: Scene) -> Entry:
    if entry.door:
        with within("door"):
            door = exact_name(entry.door, [door.name for door in scene.doors], "door")
        return replace(entry, door=door)
    if table and entry.aware is None and not entry.arrives:
        return replace(entry, aware=table.aware)
    return entry
