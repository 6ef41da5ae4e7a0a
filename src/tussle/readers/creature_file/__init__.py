"""The project's own creature file. Pydantic is loaded only once there is something to check."""

from collections.abc import Mapping
from typing import Any, Final

from tussle.model.creature import Creature
from tussle.model.messages import InputError
from tussle.readers.creature_file.building import build_creature, edition_of, with_known_limbs
from tussle.readers.creature_file.layout import toml_lines
from tussle.readers.creature_file.writing import creature_to_dict
from tussle.readers.effects.upgrading import with_tags
from tussle.readers.toml_text import fold, locating, parse_toml, within

__all__ = [
    "FORMAT_VERSION",
    "creature_from_dict",
    "creature_to_dict",
    "read_creature_file",
    "write_creature_file",
    "write_creatures_file",
]

FORMAT_VERSION: Final = 2


def read_creature_file(text: str, name: str = "", rules: str | None = None) -> list[Creature]:
    """One creature, or a `[[creature]]` table for each. `rules` is for a file that names none."""
    from tussle.readers.creature_file.schema import CreaturesFile
    from tussle.readers.validation import validate

    with locating(text, name):
        data = without_version(parse_toml(text, name))
        keys = {fold(key) for key in data}
        if keys & {"combatant", "combatants"}:
            raise InputError("creature-file-is-encounter")
        if not keys & {"creature", "creatures"}:
            return [creature_from_dict(data, rules)]
        file = validate(CreaturesFile, data)
        creatures = []
        for number, table in enumerate(file.creature, 1):
            with within(f"creature[{number}]"):
                creatures.append(creature_from_dict(table, file.rules or rules))
        return creatures


def creature_from_dict(data: Mapping[str, Any], rules: str | None = None) -> Creature:
    """Check and build a creature from the keys of the creature file."""
    from tussle.readers.creature_file.schema import CreatureTable
    from tussle.readers.validation import typed_key, validate

    table = validate(CreatureTable, without_version(data) if isinstance(data, Mapping) else data)
    checked = table.model_dump(by_alias=True, exclude_unset=True)
    try:
        if "forms" in checked:
            checked["forms"] = _checked_forms(checked["forms"], edition_of(checked, rules))
        return with_known_limbs(build_creature(checked, rules))
    except InputError as error:
        key, bracket, rest = error.place.partition("[")
        error.place = fold(typed_key(key, data, CreatureTable.synonyms) or key) + bracket + rest
        raise


def _checked_forms(forms: list[Any], rules: str) -> list[Any]:
    checked = []
    for number, form in enumerate(forms, 1):
        with within(f"forms[{number}]"):
            checked.append(form if isinstance(form, str) else creature_from_dict(form, rules))
    return checked


def write_creature_file(creature: Creature) -> str:
    return toml_lines({"version": FORMAT_VERSION} | creature_to_dict(creature))


def write_creatures_file(creatures: list[Creature]) -> str:
    if len(creatures) == 1:
        return write_creature_file(creatures[0])
    tables = (f"\n[[creature]]\n{toml_lines(creature_to_dict(each))}" for each in creatures)
    return toml_lines({"version": FORMAT_VERSION}) + "".join(tables)


def without_version(data: Mapping[str, Any], known: int = FORMAT_VERSION) -> dict[str, Any]:
    """The version is checked first: a newer file's new keys are no misspellings."""
    rest, version = {}, ""
    for key, value in data.items():
        if fold(str(key)) != "version":
            rest[key] = value
        elif not (version := str(value).strip()[:9]).isdecimal():
            raise InputError("expected-number", place="version", value=version)
        elif int(version) > known:
            raise InputError("file-newer", place="version", version=version, known=known)
    return dict(with_tags(rest)) if version and int(version) == 1 else rest
