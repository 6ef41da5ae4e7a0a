"""Finds the words for a code in the modules of `wording`, and fills them in."""

import importlib
import pkgutil
import re
from collections.abc import Mapping
from functools import cache
from string import Formatter
from types import ModuleType
from typing import Any, Final

from tussle.text import wording
from tussle.text.forms import Phrase
from tussle.text.language import Plural, _, ngettext

_SIDE_EFFECTS: Final = ": side effects"  # what is left of an ability that is played in part

_CREATURES = ("actor", "target")


@cache
def wording_modules() -> list[ModuleType]:
    found = pkgutil.walk_packages(wording.__path__, f"{wording.__name__}.")
    return [importlib.import_module(module.name) for module in found]


@cache
def section(name: str) -> dict[str, Any]:
    """The dictionaries called `name` in all modules of `wording`, merged."""
    merged: dict[str, Any] = {}
    for module in wording_modules():
        merged |= getattr(module, name, {})
    return merged


def term(word: str) -> str:
    """A game term, such as a modifier or a weapon, translated. A user's own words stay."""
    if text := section("TERMS").get(word):
        return _(text)
    if text := section("SPELLS").get(word):
        return re.sub(r" [ivx]+$", lambda numeral: numeral[0].upper(), _(text))
    if word.endswith(_SIDE_EFFECTS):
        return _("{ability}: side effects").format(ability=term(word.removesuffix(_SIDE_EFFECTS)))
    first, _space, rest = word.partition(" ")
    qualifier = section("QUALIFIERS").get(first) if rest else None
    return _(qualifier).format(name=term(rest)) if qualifier and term(rest) != rest else word


def signed(number: int) -> str:
    return f"{number:+d}".replace("-", "−")


class _Filler(Formatter):
    """`{x:term}` translates a term, `{x:name}` a creature's name, and `{x:+}` signs a number.

    A list is joined by commas.
    """

    def __init__(self, names: Mapping[str, str]) -> None:
        self.names = names

    def format_field(self, value: Any, format_spec: str) -> str:
        if isinstance(value, Phrase):
            return fill(value.template, value.args, self.names)
        if isinstance(value, list | tuple):
            return ", ".join(self.format_field(item, format_spec) for item in value)
        if format_spec == "term":
            return term(str(value))
        if format_spec == "name":
            return self.names.get(value, str(value))
        if format_spec == "+":
            return signed(value)
        if isinstance(value, int) and not format_spec:
            return str(value).replace("-", "−")
        return format(value, format_spec)


def fill(
    template: str | Plural, args: Mapping[str, Any], names: Mapping[str, str] | None = None
) -> str:
    """Translate a template and put the arguments in. `names` are creatures' names as shown."""
    if isinstance(template, Plural):
        text = ngettext(template.one, template.many, abs(args[template.by]))
    else:
        text = _(template)
    shown = (
        {key: names.get(args[key], args[key]) for key in _CREATURES if key in args} if names else {}
    )
    return _Filler(names or {}).vformat(text, (), {**args, **shown})
