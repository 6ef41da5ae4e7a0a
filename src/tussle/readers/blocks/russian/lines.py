"""Puts a Russian block's labels, headings and line of size and type into English."""

import re
from dataclasses import replace
from functools import cache
from typing import Final

from tussle.readers.blocks.alignment import parse_alignment
from tussle.readers.blocks.labels import SIZE, TYPE
from tussle.readers.blocks.markup import Line
from tussle.readers.blocks.russian.glossary import (
    CYRILLIC,
    glossary,
    kinds,
    spellings,
    table,
    translated,
)

_IN_ENGLISH_TOO: Final = r"\.?(?: ?\((?:[A-Za-z /]{2,30}|(?-i:[А-Я]{2,3}))\))?"
_ALIGNMENT: Final = re.compile(
    r"(?i)(?:нейтральн|принципиальн|хаотич|законн|законопослушн|упорядоченн|добр|истинн)\w*"
    r"|зл(?:ой|ая|ое)|[пхнз][днз]|н|[lnc][gne]|n|размер\w*|всегда|обычно|часто|существо"
)
_TAGS: Final = {
    "Ex": r"э|эк|экс\w*|искл\w*|необ\w*|нб",
    "Su": r"св|сх|се|су|сверх\w*",
    "Sp": r"пз|пс|псевдо\w*|зк|закл\w*|маг\w*",
}
_REWRITES: Final = [
    (r"(?<![^\W\d])[кд](?=\d)", "d"),
    (r"(?<=\d)(?=[а-я]{2})", " "),
    (r"(?<![^\W\d])х(?= ?\d)", "x"),
    (r"^(\d{1,3}(?:[ ,]?\d{3})*) (?:по|опыта|оп)\.?$", r"XP \1"),
    (r"(?<=\w) \(?(?-i:КО|ПО|УС|УВ):? ?(\d[\d/]{0,3})\)?$", r" CR \1"),
    (r"^(?:кз|кд)(?=:?[ \t][\d/]{1,4}d\d)", "HD"),  # with dice, these are the Hit Dice
    (r"^(?=(?:внимание|восприятие):? [+-]\d)", "Senses: "),
    (r"^(?:перед боем|до боя)\b:?", "Before Combat"),
    (r"^(?:во время боя|в бою(?=:? \w))\b:?", "During Combat"),
    (r"^боевой дух\b:?", "Morale"),
    (r"^(?:базовые|исходные) параметры\b:?", "Base Statistics"),
    *((rf"(?<=\w) ?\((?:{tags})\.?\)", f" ({english})") for english, tags in _TAGS.items()),
]
_ENGLISH_KIND: Final = re.compile(rf"(?i)\b(?:{SIZE}) (?:{TYPE})\b")
_NAME_WITHIN: Final = 4  # lines above the size and type


@cache
def _labels(section: str) -> tuple[str, dict[str, str]]:
    known = spellings(table(section))
    choices = "|".join(re.escape(label) for label in sorted(known, key=len, reverse=True))
    return choices.replace("е", "[её]").replace("/", " ?/ ?"), known


def _english(section: str, label: str) -> str:
    return _labels(section)[1].get(re.sub(" ?/ ?", "/", label.lower().replace("ё", "е")), "")


@cache
def _patterns() -> dict[str, re.Pattern[str]]:
    figures, lines, scores = (_labels(each)[0] for each in ("figures", "lines", "scores"))
    patterns = {
        "figures": rf"(?:^|(?<=[;,.)\d] )|(?<=\t))({figures}){_IN_ENGLISH_TOO}"
        r"(?: ?[:=] ?| — (?=[+\d])| |(?=\t)|(?=[+-]\d))(?=\t?(?:\(?[+-]? ?\d|[—-]|$))",
        "lines": rf"(?:^|(?<=[;.] ))({lines}){_IN_ENGLISH_TOO}(?: ?: ?| — | |(?=\t))(?=.|(?<=:))",
        "scores": rf"\b({scores})\.?(?=:?[ \t]?(?:[+-]? ?\d{{1,3}}(?![\dd])|[—-](?! ?[а-я])))",
        "score": rf"\b({scores})\b",
    }
    return {name: re.compile(pattern, re.IGNORECASE) for name, pattern in patterns.items()}


def with_english_labels(lines: list[Line]) -> list[Line]:
    if not any(CYRILLIC.search(line.text) for line in lines):
        return lines
    lines = [
        replace(line, text=_labelled(line.text)) if CYRILLIC.search(line.text) else line
        for line in lines
    ]
    # From the bottom up, since a name such as "Огромный дракон" looks like the line below it.
    since_kind = _NAME_WITHIN
    for line in reversed(lines):
        since_kind = 0 if _ENGLISH_KIND.search(line.text) else since_kind + bool(line.text)
        if since_kind > _NAME_WITHIN and len(line.text) < 3000 and CYRILLIC.search(line.text):
            text = re.sub(r"[^;\t]+", _kind, line.text)
            since_kind, line.text = since_kind if text == line.text else 0, text
    return lines


def _labelled(text: str) -> str:
    if section := _english("sections", text.strip(" .")):
        return section
    for pattern, replacement in _REWRITES:
        text = re.sub(pattern, replacement, text, flags=re.IGNORECASE)
    patterns = _patterns()
    text = patterns["figures"].sub(_figure_label, text)
    text = patterns["lines"].sub(_line_label, text)
    bare = not CYRILLIC.search(patterns["score"].sub("", text))  # the heads of a table's columns
    text = patterns["score" if bare else "scores"].sub(_score, text)
    return _titled(text)


def _figure_label(found: re.Match[str]) -> str:
    """In mid-line a label has a capital, where "…, захват +4" is only a word in a list."""
    english = _english("figures", found[1])
    before = found.string[: found.start()]
    in_list = found[1].islower() and before and english not in ("hp", "AC")
    listed = english in ("DR", "SR") and before.endswith(", ")
    if in_list or listed or before.count("(") > before.count(")") or _is_prose(before):
        return found[0]
    return f"{english}: "


def _is_prose(start: str) -> bool:
    return bool(re.search(r"\((?:Ex|Su|Sp)\)", start[:80]))


def _line_label(found: re.Match[str]) -> str:
    """Without a colon, "Атака этого зверя…" is a sentence and "Аура страха (Su)" a title."""
    english, rest = _english("lines", found[1]), found.string[found.end() :]
    marked = ":" in found[0] or rest.startswith("\t")
    sentence = re.match(r"(?:[а-яё]+ ){4}(?![^.]*$)|[а-яё ]{0,40}\((?:Ex|Su|Sp)\)", rest)
    if re.match(r"[^.]{0,80}[+-]\d", rest) and not _is_prose(rest):
        sentence = None
    figures = re.search(r"\d", rest) or english not in ("Attack", "Damage", "Speed", "Abilities")
    unsure = (
        found[1].islower() or sentence or not figures or found.string[: found.start()][-2:] == ". "
    )
    skill = english == "Senses" and re.match(r"[+-]\d", rest)
    if skill or (unsure and not marked) or _is_prose(found.string[: found.start()]):
        return found[0]
    return f"{english}: "


def _score(found: re.Match[str]) -> str:
    return found[0] if _is_prose(found.string) else _english("scores", found[1])


def _titled(text: str) -> str:
    """Mark "Удушение: …" as an ability's passage."""
    title = re.match(r"([А-ЯЁ][а-яё -]{1,40})[:.] (?=\S)", text)
    if not title:
        return text
    words = translated(title[1], glossary("special"))
    known = len(words) == 1 and words[0].isascii()
    return f"{title[1]} (Ex): {text[title.end() :]}" if known and ":" in title[0] else text


def _kind(clause: re.Match[str]) -> str:
    """Rewrite "Нейтральное крупное животное (водное)" as "N large animal (водное)"."""
    parts = re.fullmatch(r"( ?(?:Size(?:/Type)?: )?)([^()\d]{3,90})(\([^()]*\))?[ .]*", clause[0])
    if not parts:
        return clause[0]
    said = translated(parts[2], kinds())
    words = [word for word in said if not _ALIGNMENT.fullmatch(word)]
    sizes = [word for word in words if word in table("sizes")]
    types = [word for word in words if word in table("types")]
    whole = len(sizes) == len(types) == 1 or (parts[1].strip() and len(words) == 1)
    if not whole or len(sizes + types) < len(words):
        return clause[0]
    outlook = " ".join(word for word in said if word not in words)
    alignment = parse_alignment(" ".join(translated(outlook, glossary("alignment"))))
    kind = " ".join(sizes + types).capitalize()
    return parts[1] + " ".join(filter(None, [alignment, kind, parts[3]]))
