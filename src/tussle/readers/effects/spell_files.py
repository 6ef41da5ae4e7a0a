"""The files of data/spells: one for each spell, read only when it is asked for.

In a text, `{cl}` is the caster level. It may be worked on, rounding down, and is at least 1:
`{2*cl}`, `{cl/3+1}`, `{(cl+1)/2 up to 5}`. `[edition.pf1]` and `[edition."3.5"]` change any key.
"""

import re
import tomllib
from functools import cache
from pathlib import Path
from typing import Any, Final

from tussle.readers.effects.tables import merged, short_modifier

FOLDER: Final = Path(__file__).parents[2] / "data" / "spells"

_FORMULA: Final = re.compile(
    r"\{(?:(\d+)\*)?\(?cl([+-]\d+)?\)?(?:/(\d+))?([+-]\d+)?(?: up to (\d+))?\}"
)
_OWNERS: Final = re.compile(r"\b(bull|cat|bear|owl|fox|eagle|nature|mage|order)s(?= )")
_PASSED_ON: Final = ("radius", "shape", "tags", "spares")  # to the effects within an effect


@cache
def _files() -> dict[str, Path]:
    return {name_of(path): path for path in sorted(FOLDER.glob("*.toml"))}


def name_of(path: Path) -> str:
    """The file "bulls-strength" holds "bull's strength"."""
    return _OWNERS.sub(r"\1's", path.stem.replace("-", " "))


def spell_names() -> list[str]:
    return list(_files())


def plain_spelling(name: str) -> str:
    """Of "Invisibility, Greater", "blindness/deafness" or "bulls strength"."""
    last, _, first = name.lower().replace("’", "'").partition(",")
    words = re.sub("[-/]", " ", f"{first} {last}").split()
    return _OWNERS.sub(r"\1's", " ".join(words))


def bundled_name(name: str) -> str | None:
    return _by_letters().get(_letters(name))


def _letters(name: str) -> str:
    """What its spellings share: "fire storm" is "firestorm", and "Melf's acid arrow" is one too."""
    return re.sub(r"^(?:melf|tasha|otiluke|evard|bigby)'s|[ ']", "", plain_spelling(name))


@cache
def _by_letters() -> dict[str, str]:
    return {_letters(name): name for name in _files()}


@cache
def _without_effect() -> frozenset[str]:
    text = (FOLDER.parent / "spells-without-effect.toml").read_text(encoding="utf-8")
    return frozenset(map(_letters, tomllib.loads(text)["names"]))


def matters_in_a_fight(name: str) -> bool:
    return _letters(name) not in _without_effect()


@cache
def entry(name: str, rules: str) -> dict[str, Any]:
    """Its figures in that edition. The table is not to be changed."""
    data = tomllib.loads(_files()[name].read_text(encoding="utf-8"))
    own = data.pop("edition", {}).get(rules, {})
    return merged(data, own)


def at_level(data: Any, caster_level: int) -> Any:
    """With its formulas worked out."""
    if isinstance(data, dict):
        return {key: at_level(value, caster_level) for key, value in data.items()}
    if isinstance(data, list):
        return [at_level(item, caster_level) for item in data]
    if not isinstance(data, str) or "{" not in data:
        return data
    text = _FORMULA.sub(lambda found: str(_worked_out(found, caster_level)), data)
    return int(text) if text.isdigit() else text


def _worked_out(formula: re.Match[str], caster_level: int) -> int:
    times, before, divisor, after, most = formula.groups()
    value = int(times or 1) * ((caster_level + int(before or 0)) // int(divisor or 1))
    value = max(1, value + int(after or 0))
    return min(value, int(most or value))


def spelt_out(effect: dict[str, Any]) -> dict[str, Any]:
    """An effect's table without the short forms, as `build_effect` takes it."""
    table = {key: value for key, value in effect.items() if value != "" and value is not False}
    if isinstance(table.get("save"), str):
        kind, _, half = table["save"].partition(" ")
        table["save"] = {"kind": kind, "half": bool(half)}
    table["modifiers"] = [
        short_modifier(each) if isinstance(each, str) else each
        for each in table.get("modifiers", ())
    ]
    inherited = {key: table[key] for key in _PASSED_ON if key in table}
    table["instead"] = [spelt_out(inherited | each) for each in table.get("instead", ())]
    for key in ("then", "after-save", "afterwards"):
        if key in table:
            table[key] = spelt_out(inherited | table[key])
    return table
