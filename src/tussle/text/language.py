"""The reader's language, and gettext look-ups in it."""

import gettext
import io
import locale
import os
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from typing import NamedTuple

from tussle.model.messages import unknown

LANGUAGES = ("en", "ru")
LOCALE_FOLDER = Path(__file__).with_name("locale")

_current: ContextVar[str] = ContextVar("language", default="en")


class Plural(NamedTuple):
    """Wording that depends on the argument named `count`."""

    one: str
    many: str
    by: str = "count"


def system_language() -> str:
    variables = (os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    name = next((value for value in variables if value), None) or locale.getlocale()[0] or ""
    wishes = (wish[:2].lower() for wish in name.split(":"))  # LANGUAGE may list several
    return next((wish for wish in wishes if wish in LANGUAGES), "en")


def current_language() -> str:
    return _current.get()


@contextmanager
def use_language(language: str | None) -> Iterator[None]:
    """Word everything inside the block in `language`; None keeps the present one."""
    if language is not None and language not in LANGUAGES:
        raise unknown("language", str(language), LANGUAGES)
    token = _current.set(language or _current.get())
    try:
        yield
    finally:
        _current.reset(token)


@cache
def _translations(language: str) -> gettext.NullTranslations:
    """Each area of the program has a catalogue, and a text is in only one of them."""
    found = gettext.NullTranslations()
    for catalogue in sorted((LOCALE_FOLDER / language).glob("*.po")):
        found.add_fallback(gettext.GNUTranslations(io.BytesIO(_compiled(catalogue))))
    return found


def _compiled(path: Path) -> bytes:
    """A built package has the .mo; a checkout compiles its .po as it starts."""
    if (built := path.with_suffix(".mo")).exists():
        return built.read_bytes()
    from babel.messages.mofile import write_mo
    from babel.messages.pofile import read_po

    compiled = io.BytesIO()
    with path.open("rb") as source:
        write_mo(compiled, read_po(source))
    return compiled.getvalue()


def _(text: str) -> str:
    return _translations(_current.get()).gettext(text)


def ngettext(one: str, many: str, count: int) -> str:
    return _translations(_current.get()).ngettext(one, many, count)


def N_(text: str) -> str:
    """Mark text for the catalogue, to be translated when it is shown."""
    return text
