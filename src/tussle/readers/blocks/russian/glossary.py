"""Looks Russian phrases up by their stems, in `data/russian-blocks.toml` and Tussle's own terms."""

import re
import tomllib
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any, Final

from snowballstemmer.russian_stemmer import RussianStemmer  # type: ignore[import-untyped]

from tussle.readers import russian
from tussle.readers.effects.spell_files import spell_names
from tussle.readers.weapons import WEAPONS
from tussle.rules.d20.body.checks import SKILL_ABILITY
from tussle.rules.d20.registry import all_entries

CYRILLIC: Final = re.compile("[а-яё]", re.IGNORECASE)
# Words with nothing but spaces, hyphens or an abbreviation's dot between them.
PHRASE: Final = re.compile(r"[а-яё]+(?:(?:[ -]|(?<=\b[а-я]{2})\. ?(?=бо)|\.(?=бо))[а-яё]+)*", re.I)
_LONGEST: Final = 6  # words
# Their stems are those of other words: "больше" is not "большой".
_UNSTEMMED: Final = frozenset(["больше", "крупнее", "среднее", "или", "для", "оба", "су", "со"])

Glossary = dict[tuple[str, ...], str]


@cache
def table(name: str) -> dict[str, Any]:
    text = (files("tussle") / "data" / "russian-blocks.toml").read_text(encoding="utf-8")
    found: dict[str, Any] = tomllib.loads(text)[name]
    return found


def spellings(section: dict[str, str]) -> dict[str, str]:
    """The English for each spelling, in which a bar stands for a slash."""
    return {
        spelling.replace("|", "/"): english
        for english, listed in section.items()
        for spelling in listed.split("/")
    }


@lru_cache(maxsize=50_000)
def _stem(word: str) -> str:
    word = word.lower().replace("ё", "е")
    return word if word in _UNSTEMMED or len(word) < 3 else str(RussianStemmer().stemWord(word))


def _words(phrase: str) -> list[str]:
    return re.findall(r"[^\W\d]+", phrase)


def _by_stems(pairs: dict[str, str]) -> Glossary:
    return {tuple(map(_stem, _words(phrase))): english for phrase, english in pairs.items()}


@cache
def kinds() -> Glossary:
    """Sizes and types. "Среднее" is a size here, and an average elsewhere."""
    return _by_stems(spellings(table("sizes") | table("types")) | {"среднее": "medium"})


@cache
def glossary(field: str) -> Glossary:
    """For one field of a sheet, or for "prose". A later source wins over an earlier one."""
    own = russian.own_terms()

    def named(names: list[str]) -> dict[str, str]:
        return {own[name]: name for name in names if name in own}

    abilities = named([*SKILL_ABILITY, *all_entries()])
    weapons = russian.ATTACK_WORDS | named(list(WEAPONS))
    scores = {word: english.lower() for word, english in spellings(table("scores")).items()}
    sources = [russian.FEATS, abilities, weapons, scores, spellings(table("terms"))]
    if field == "feats":
        sources += [russian.FEATS, abilities]
    elif field in ("spells", "spell_like"):
        sources.append(named(list(spell_names())))
    sources.append(spellings(table("prose") if field == "prose" else table("field").get(field, {})))
    return kinds() | {key: word for each in sources for key, word in _by_stems(each).items()}


def translated(phrase: str, known: Glossary) -> list[str]:
    """The longest known phrases in English, and the other words as they are."""
    words = _words(phrase)
    stems = tuple(map(_stem, words))
    found, start = [], 0
    while start < len(words):
        ends = range(min(start + _LONGEST, len(words)), start, -1)
        end = next((end for end in ends if stems[start:end] in known), 0)
        found.append(known[stems[start:end]] if end else words[start])
        start = end or start + 1
    return [word for word in found if word]
