"""Puts a sheet's Russian terms into English. What is not known stays as it was written."""

import re
from dataclasses import replace
from functools import partial
from typing import Final

from tussle.model.creature import Creature
from tussle.model.sizes import SIZE_NAMES, parse_size, size_modifier
from tussle.readers.blocks.phrases import ABILITY_WORD, DICE
from tussle.readers.blocks.russian.glossary import CYRILLIC, PHRASE, glossary, translated
from tussle.readers.blocks.sheet import Passage, Sheet
from tussle.readers.weapons import find_weapon

_AS_WRITTEN: Final = ("gear", "other", "class")
_ATTACKS: Final = ("attack", "full", "melee", "ranged", "damage")
# Here an unknown word does no harm. Elsewhere half a name in English would be no name at all.
_WORD_BY_WORD: Final = (
    "ac",
    "hd",
    "speed",
    "space",
    "reach",
    "space_reach",
    "cmb",
    "cmd",
    "init",
    "alignment",
)
_JOINTS: Final = re.compile(r"(?i)((?:^| )(?:плюс|или|и)(?: |$))")
_TIME: Final = "(?:round|minute|hour|day)"
_ENGLISH_ORDER: Final = [
    (r"(?<![^\W\d])[кд](?=\d)", "d"),
    (r"(?<=\d),(?=5 ?ft)", "."),
    (r"(\d+) ?x ?(\d+ ft)", r"\1 ft by \2"),
    (rf"\b(damage|drain) ({ABILITY_WORD})", r"\2 \1"),
    (r"\bdamage (fire|cold|acid|electricity|sonic)\b", r"\1 damage"),
    (r"\b(cone|line) (\d+)[ -]ft\b\.?", r"\2-ft. \1"),
    (r"\bsave (fort|ref|will)\b(?: with)?", r"\1 save"),
    (r"\b(fort|ref|will)( save)? \(?with dc", r"\1\2 dc"),
    (r"\b([2-9]) (?:(consecutive )save|save (consecutive)|save)\b", r"\1 consecutive saves"),
    (rf"\bна (?=(?:{DICE}|\d+) {_TIME})", "for "),
    (rf"(?<=\d) ({_TIME})\b", r" \1s"),
    (rf"(?<![\dd+])1 ({_TIME})s", r"1 \1"),
    (r"\b(\d+) (?:раза? )?в (day|round|minute)", r"\1/\2"),
    (r"(?<=\d)-?(?:й|го|ый|ой|ий)\b(?: круг\w*| уров\w+)?", "th"),
    (r"\b(?:на )?(one|two|\d) size (smaller|larger)", r"\1 size \2"),
    (r"\bsize ((?:or|and) smaller)", r"\1"),
]


def is_russian(sheet: Sheet) -> bool:
    texts = [text for key, text in sheet.fields.items() if key not in _AS_WRITTEN]
    return any(map(CYRILLIC.search, [*texts, *(each.title for each in sheet.passages)]))


def put_in_english(sheet: Sheet) -> dict[str, str]:
    """Change the sheet, and return each translated passage with its original."""
    for key, text in sheet.fields.items():
        if key not in _AS_WRITTEN and CYRILLIC.search(text):
            sheet.fields[key] = _english(text, key).rstrip(". ")
    if sheet.fields.keys() & {"cmb", "cmd", "xp"}:  # "Внимание" is Spot in the third edition
        for key in sheet.fields.keys() & {"init", "senses", "skills"}:
            sheet.fields[key] = re.sub(r"\bspot\b", "perception", sheet.fields[key])
    _size_by_armour(sheet)
    russian, sheet.passages = sheet.passages, [_passage(each) for each in sheet.passages]
    return {
        new.text: old.text for new, old in zip(sheet.passages, russian, strict=True) if new.text
    }


def with_own_words(creature: Creature, originals: dict[str, str]) -> Creature:
    """Its reminders with the Russian of their passages."""

    def restored(text: str) -> str:
        start = next((each for each in originals if each[:200] in text), None)
        return text.partition(start[:200])[0] + originals[start] if start else text

    reminders = tuple(replace(each, text=restored(each.text)) for each in creature.reminders)
    return replace(creature, reminders=reminders)


def _english(text: str, field: str) -> str:
    text = re.sub(r"(\d{1,4}(?:[.,]\d\d?)?) ?(?:м|метр\w*)\b", _in_feet, text)
    text = PHRASE.sub(partial(_phrase, field), re.sub(r"(?<=\d)[кд](?=\d)", "d", text))
    for pattern, replacement in _ENGLISH_ORDER:
        text = re.sub(pattern, replacement, text)
    return " ".join(text.split()).replace("( ", "(").replace("vs..", "vs.")


def _in_feet(metres: re.Match[str]) -> str:
    """A square is a metre and a half."""
    return f"{round(float(metres[1].replace(',', '.')) / 1.5) * 5} ft"


def _phrase(field: str, found: re.Match[str]) -> str:
    known = glossary(field)
    if field == "prose" or field in _WORD_BY_WORD:
        return " ".join(translated(found[0], known))
    parts = []
    for part in _JOINTS.split(found[0]):
        words = translated(part, known)
        english = " ".join(word for word in words if word.isascii())
        # Of "зазубренный коготь" the rules need the claw.
        weapon = field in _ATTACKS and find_weapon(english)
        named = weapon and re.match(r" ?[+-]?\d", found.string[found.end() :])
        parts.append(english if named or all(map(str.isascii, words)) else part)
    return " ".join(parts).strip()


def _passage(passage: Passage) -> Passage:
    title = _english(passage.title, "special")
    if not title.isascii() or not CYRILLIC.search(passage.text):
        return replace(passage, title=title if title.isascii() else passage.title)
    return replace(passage, title=title, text=_english(passage.text, "prose"))


def _size_by_armour(sheet: Sheet) -> None:
    """Translations disagree on the small sizes: "маленький" is Tiny in some, Small in others."""
    printed = re.search(r"([+-]\d) size", sheet["ac"])
    for size in SIZE_NAMES if printed else ():
        if printed and size_modifier(parse_size(size)) == int(printed[1]) > 0:
            for key in sheet.fields.keys() & {"size", "type"}:
                sheet.fields[key] = re.sub("fine|diminutive|tiny|small", size, sheet[key])
