"""Joins the lines of one field, leaving out what a page's edge put between them."""

import re
from itertools import pairwise
from typing import Final

from tussle.model.attacks import NATURAL
from tussle.readers.blocks.phrases import mask_brackets, split_outside
from tussle.readers.weapons import find_weapon

# Parts of a field that may have lines of their own.
PART: Final = re.compile(
    r"(?i)(?:fort(?:itude)?|ref(?:lex)?|will)(?: save)?|name|str(?:ength)?|dex(?:terity)?"
    r"|con(?:stitution)?|int(?:elligence)?|wis(?:dom)?|cha(?:risma)?"
    r"|(?:touch|flat-? ?footed|ff)(?: ?ac)?|tac"
)
_SENTENCE_WORD: Final = re.compile(
    r"\b(?:the|is|are|an?|has|have|can|its?|this|these|they|their|he|she|his|her|that"
    r"|это|этот|эти|она?|они|его|е[её]|их|котор\w+|может|могут|если|когда|что|как|не|на|в|и)\b",
    re.I,
)
_FOOTER: Final = re.compile(
    r"page \d{1,3}|(?:chapter|appendix) \w{1,9}\b.{0,60}|.{0,80}(?:©|https?://|www\.).*", re.I
)
_PAGE_NUMBER: Final = re.compile(r"\d{1,3}")
_RUNNING_HEAD: Final = re.compile(r"[A-Z][A-Za-z':]+(?: (?:[A-Z][A-Za-z':]*|of|the|and|&|\d)){0,7}")
# The late 3.5 layout may put hit points and damage reduction above this line.
_WHO: Final = re.compile(r"(?:Male|Female) |(?:(?:Always|Usually|Often) )?(?:[LNC][GNE]|N) [A-Z]")
_ATTACK_LINES: Final = ("attack", "full", "melee", "ranged")
_LISTS_OF_WORDS: Final = ("immune", "weak", "feats")
_WANTS_NO_NUMBER: Final = re.compile(r"(?:[,)\d]|ft\.|\bplus|\d/[a-z ]+)$")


def is_sentence(line: str) -> bool:
    return line[:1].isupper() and len(_SENTENCE_WORD.findall(re.sub(r"\([^()]*\)", "", line))) > 1


def _is_wordy(line: str) -> bool:
    return not re.search(r"\d", line) and len(re.findall(r" [a-z]{3}", line)) > 1


def field_value(key: str, body: str, double_spaced: bool) -> str:
    """A field's lines, joined, up to where prose or a stray heading begins."""
    lines = body.strip().split("\n")
    heads = _running_heads(lines) if key not in ("feats", "skills") else set()
    value, gap = lines[0], False
    for index, line in enumerate(lines[1:], start=1):
        if not line:
            gap = True
            continue
        if index in heads or _FOOTER.fullmatch(line):
            continue
        if _PAGE_NUMBER.fullmatch(line) and (gap or _is_complete(key, value)):
            continue
        unfinished = value.count("(") > value.count(")") or re.search(
            r"(?:[,/+]|\b(?:or|and|plus))$", value[-5:]
        )
        apart = gap and line[0].isupper() and (not double_spaced or _is_wordy(line))
        apart = apart and not (key == "saves" and PART.match(line) and not _is_wordy(line))
        if not unfinished and (apart or is_sentence(line) or _WHO.match(line)):
            break
        if key == "dr" and line[0].isupper() and not unfinished and re.search("/.", value):
            break
        choice = key in _ATTACK_LINES and value.endswith(")") and _opens_with_weapon(line)
        value, gap = f"{value}{' or ' if choice and not unfinished else ' '}{line}", False
    return value.strip(" ;,")


def _opens_with_weapon(line: str) -> bool:
    """Weapons listed one to a line are choices, where natural attacks are made together."""
    swing = re.match(r"(?!(?:or|and|plus)\b)(.{3,60}?) [+-]\d[\d/+-]*[a-z ]{0,13}\(", line.lower())
    weapon = find_weapon(re.sub(r"[^a-z -]", " ", swing[1])) if swing else None
    return bool(weapon and weapon[0].grip != NATURAL)


def are_other_limbs(first: str, second: str) -> bool:
    """Whether two lines hold only natural attacks and share none, so they are one full attack."""
    if re.search(r"\bor\b|:", mask_brackets(f"{first} {second}")) or not first.endswith(")"):
        return False
    limbs = []
    for line in (first, second.lower()):
        for entry in split_outside(line, r",|\band\b") or [""]:
            weapon = find_weapon(re.split(r" ?[(+]| -\d", entry)[0])
            if not weapon or weapon[0].grip != NATURAL or "touch" in entry or "rake" in entry:
                return False
            limbs.append(weapon[0].name)
    return len(set(limbs)) == len(limbs)


def _is_complete(key: str, value: str) -> bool:
    """Whether a lone number after a value cannot belong to it, as it does after "Resist fire"."""
    if key == "abilities":  # a table's scores may have a line each
        return value[-1:] in ",)"
    return key in _LISTS_OF_WORDS or bool(_WANTS_NO_NUMBER.search(value[-40:]))


def _running_heads(lines: list[str]) -> set[int]:
    """The indices of titles that stand next to a page number, and of those numbers."""
    filled = [index for index, line in enumerate(lines) if line and index]
    heads: set[int] = set()
    for pair in pairwise(filled):
        number, title = sorted(lines[index] for index in pair)
        if _PAGE_NUMBER.fullmatch(number) and _RUNNING_HEAD.fullmatch(title):
            heads.update(() if PART.fullmatch(title) else pair)
    return heads
