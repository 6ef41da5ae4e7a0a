"""Encounters from files, from plain values and from creatures."""

import os
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any

from tussle.api.arguments import expect, expect_optional, texts_by_name
from tussle.api.creatures import find_creatures, find_named, tell_of_guess
from tussle.model.creature import Creature
from tussle.model.encounter import Encounter, Entry
from tussle.model.messages import InputError
from tussle.readers import encounter_file
from tussle.readers.encounter_file import LookUp
from tussle.readers.files import read_text
from tussle.readers.toml_text import line_of
from tussle.text.language import current_language


def read_encounter(
    *sources: str | PathLike[str] | Creature,
    rules: str | None = None,
    preset: str | None = None,
    settings: Mapping[str, str] | None = None,
) -> Encounter:
    """One encounter file, or a duel of two creatures. The arguments override the file's."""
    _check_types(preset, settings)
    for source in sources:
        expect("source", source, str, PathLike, Creature)
    if len(sources) == 2:
        pair = [each if isinstance(each, Creature) else str(each) for each in sources]
        return encounter_file.duel(pair, find_creatures, rules, preset, settings)
    if len(sources) != 1 or isinstance(sources[0], Creature):
        raise InputError("file-or-duel")
    path = Path(sources[0])
    folder = os.path.isdir(path)  # noqa: PTH112 - Path.is_dir raises for a name that is too long
    if path.suffix.lower() != ".toml" and not folder and _is_creature(str(sources[0])):
        raise InputError("not-an-encounter", file=str(path))

    def beside_it(name: str, edition: str | None) -> list[Creature]:
        return find_creatures(name, edition, path.parent)

    text, guessed = read_text(path)
    if guessed:
        tell_of_guess(path, guessed)
    return _in_own_language(
        encounter_file.read_encounter_text(text, str(path), beside_it, rules, preset, settings)
    )


def make_encounter(
    data: Mapping[str, Any] | str,
    *,
    rules: str | None = None,
    preset: str | None = None,
    settings: Mapping[str, str] | None = None,
    look_up: LookUp = find_named,
) -> Encounter:
    """From the text of an encounter file, or its keys as a dictionary. No path is ever read."""
    _check_types(preset, settings)
    if isinstance(data, str):
        encounter = encounter_file.read_encounter_text(data, "", look_up, rules, preset, settings)
    else:
        encounter = encounter_file.encounter_from_dict(data, look_up, rules, preset, settings)
    return _in_own_language(encounter)


def make_entries(
    data: Mapping[str, Any], rules: str, taken: Iterable[str] = (), look_up: LookUp = find_named
) -> tuple[Entry, ...]:
    """The `value` of a "join" ruling, from the keys of one `[[combatant]]` table."""
    return encounter_file.entries_from_dict(data, look_up, rules, taken)


def with_line(error: InputError) -> InputError:
    """Find the line of an error that came up in play, when only its file and place were known."""
    if error.file and error.place and not error.line and Path(error.file).is_file():
        with suppress(InputError):
            error.line = line_of(error.place, read_text(Path(error.file)).text)
    return error


def _check_types(preset: str | None, settings: Mapping[str, str] | None) -> None:
    expect_optional("preset", preset, str)
    texts_by_name("settings", settings)


def _is_creature(name_or_path: str) -> bool:
    try:
        return bool(find_creatures(name_or_path))
    except InputError:
        return False


def _in_own_language(encounter: Encounter) -> Encounter:
    language = current_language()
    return replace(
        encounter,
        title=encounter.titles.get(language, encounter.title),
        description=encounter.descriptions.get(language, encounter.description),
    )
