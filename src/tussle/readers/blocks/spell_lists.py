"""Reads a block's spell lists and spell-like abilities, with their levels, DCs and uses."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, Final

from tussle.model.creature import Creature
from tussle.model.effects import AT_WILL, CONSTANT, Spell
from tussle.readers.blocks.phrases import split_outside
from tussle.readers.blocks.sheet import Sheet
from tussle.readers.blocks.universal import age_category
from tussle.readers.effects.spell_files import (
    bundled_name,
    entry,
    plain_spelling,
)
from tussle.readers.effects.spells import Caster, base_of, build_spell, find_spell, printed_dc

MAX_SPELLS: Final = 200
ANYONE_IN_SIGHT: Final = 1_000  # the range of a spell of which only the name is known

_PROSE_LISTS: Final = ("spell-like abilities", "psionics")
_INNATE: Final = {"components": ""}
_DASH: Final = r"\s?(?:[—–:]|--?)\s?"
_HEADING: Final = re.compile(
    r"(?<![\w/(+])(?:(?P<level>\d)(?:st|nd|rd|th)?(?:[ -]level)?(?: ?\((?P<slots>[^()]{1,20})\))?"
    rf"|(?P<often>at[ -]will|constant|always active|(?P<times>\d{{1,2}})/"
    r"(?:day|week|month|year|hour)))"
    rf"{_DASH}(?=[a-zа-яё*])(?!level\b|ft\b|foot\b)"
)
_DOMAIN_MARK: Final = re.compile(r"(?<=[a-zIVX])D\b")  # a superscript that has lost its height
_CASTER_LEVEL: Final = re.compile(r"(?:\bcl|caster level):? (\d{1,2})")
# Where a list gives way to the sentences or the labels that follow it.
_END: Final = re.compile(
    r"\.(?: |$)| d,? domain|\b(?:domains?|bloodline|opposition schools?|prohibited schools?"
    r"|mystery|patron|caster level)\b|\(cl \d|\* ?domain"
)
_AGES: Final = [
    *("wyrmling", "very young", "young", "juvenile", "young adult", "adult", "mature adult"),
    *("old", "very old", "ancient", "wyrm", "great wyrm"),
]
_OF_AGE: Final = re.compile(rf"({'|'.join(sorted(_AGES, key=len, reverse=True))})(?: or older)?")


@dataclass(frozen=True)
class _Listed:
    """One entry of a list, with what its heading says."""

    text: str
    level: int | None  # None for a spell-like ability
    uses: int | str | None  # None where each entry is one prepared spell
    caster_level: int
    base_dc: int  # of "save DC 15 + spell level"


def with_spells(creature: Creature, sheet: Sheet) -> Creature:
    texts = [_DOMAIN_MARK.sub("", sheet.fields.get("spells", "")).lower(), sheet["spell_like"]]
    # The prose under a table is of those columns alone that name the ability.
    own = [each.name for each in creature.reminders if each.name in _PROSE_LISTS]
    if "true dragon" in sheet["qualities"]:  # its tables do not name the list
        own = [_PROSE_LISTS[0]]
    texts += [sheet.prose(title).lower() for title in own]
    if own and texts[-1].startswith("in addition to"):
        texts += [each.text.lower() for each in sheet.passages if each.title in own][1:2]
    spells: dict[tuple[str, bool], Spell] = {}
    for text in dict.fromkeys(filter(None, texts)):
        for listed in _entries(text.replace("’", "'"), creature, sheet):
            spell = _spell(listed, creature)
            if spell is not None and len(spells) < MAX_SPELLS:
                key = (spell.name, spell.spell_like)
                spells[key] = _joined(spells.get(key), spell)
    return replace(creature, spells=tuple(spells.values()))


def _joined(earlier: Spell | None, spell: Spell) -> Spell:
    """A spell that is prepared at two levels has the uses of both."""
    if earlier is None:
        return spell
    if earlier.slots or spell.slots or earlier.spell_like or earlier.frequency:
        return earlier
    return replace(spell, uses=earlier.uses + spell.uses)


def _entries(text: str, creature: Creature, sheet: Sheet) -> Iterator[_Listed]:
    headings = [each for each in _HEADING.finditer(text) if _is_outside(text, each.start())]
    base = re.search(r"dc (\d{1,2}) ?\+ ?spell level", text)
    slots = re.search(r"\((\d{1,2}(?:/\d{1,2})+)", text) if _knows(text, sheet) else None
    per_day = [int(count) for count in slots[1].split("/")] if slots else []
    for heading, following in zip(headings, [*headings[1:], None], strict=False):
        body = text[heading.end() : following.start() if following else None]
        ends = (each.start() for each in _END.finditer(body) if _is_outside(body, each.start()))
        level = None if heading["often"] else int(heading["level"])
        caster_level = _caster_level(text, heading.start(), creature, level is None, sheet)
        uses = _uses(heading, per_day)
        for item in split_outside(body[: next(ends, None)], r"[,;]"):
            yield _Listed(item, level, uses, caster_level, int(base[1]) if base else 0)


def _is_outside(text: str, index: int) -> bool:
    """Of any brackets."""
    return text.rfind("(", 0, index) <= text.rfind(")", 0, index)


def _knows(text: str, sheet: Sheet) -> bool:
    """Whether 3.5's "(6/7/4)" are a spontaneous caster's slots, or only count what is prepared."""
    about = f"{sheet.name} {sheet['class']} {sheet.prose('spells')[:200]}".lower()
    if "known" in text[:80] or re.search(r"sorcerer|bard", about):
        return True
    slots = re.search(r"\((\d{1,2}(?:/\d{1,2})+)", text)
    first = re.search(rf"\b1st{_DASH}([^;]*)", text)
    if slots is None or first is None:
        return False
    copies = [re.search(r"\((\d)\)", item) for item in split_outside(first[1], ",")]
    return not any(copies) and int(slots[1].split("/")[1]) > len(copies) + 1


def _uses(heading: re.Match[str], per_day: list[int]) -> int | str | None:
    often = heading["often"] or heading["slots"] or ""
    if counted := re.match(r"\d+", often):
        return int(counted[0])
    if often:
        return AT_WILL if "will" in often else CONSTANT if heading["often"] else None
    level = int(heading["level"])
    return per_day[level] if level < len(per_day) else None


def _caster_level(text: str, at: int, creature: Creature, innate: bool, sheet: Sheet) -> int:
    """The last that is printed before a heading, or else the first after it."""
    before = _CASTER_LEVEL.findall(text[:at])
    after = [m for m in _CASTER_LEVEL.finditer(text, at) if _is_outside(text, m.start())]
    if before or after:
        return int(before[-1] if before else after[0][1])
    classed = re.search(r"(\d{1,2})\w\w-level", f"{sheet.prose('spells')} {sheet.name}".lower())
    if classed and not innate:
        return int(classed[1])
    if innate and "true dragon" in sheet["qualities"]:
        return max(creature.caster_level, age_category(creature))
    return creature.caster_level or creature.hit_dice


def _spell(listed: _Listed, creature: Creature) -> Spell | None:
    printed, _, note = listed.text.strip().partition("(")
    name = _name(printed)
    if not name or len(name.split()) > 7 or _is_too_young(creature, note):
        return None
    table = {"name": name, **_frequency(listed, note)}
    own_level = _CASTER_LEVEL.search(note)
    caster_level = int(own_level[1]) if own_level else listed.caster_level
    if caster_level != creature.caster_level:
        table["caster-level"] = min(100, caster_level)
    if dc := re.search(r"\bdc (\d{1,2})", note):
        table["dc"] = int(dc[1])
    if name.startswith("summon") and not bundled_name(name) and note:
        table["name"] = f"{name} ({note}"[:100]
    figures = _figures(name, listed, note, table.get("dc"), creature)
    table = table | figures | ({"dc": table["dc"]} if dc else {})
    caster = Caster(creature.caster_level, creature.rules, creature.abilities)
    spell = build_spell(table, caster)
    return replace(spell, personal=True) if _is_for_itself(spell, note) else spell


def _name(printed: str) -> str:
    """Without the marks of a domain spell or of a footnote."""
    name = re.sub(r"^(?:and|or) |[*†‡]| (?:d|b|s|apg|um|uc)$", "", printed.strip()).strip(" .")
    if not re.fullmatch(r"[a-zа-яё][a-zа-яё' /-]+", name):
        return ""
    return bundled_name(name) or plain_spelling(name)


def _frequency(listed: _Listed, note: str) -> dict[str, Any]:
    if listed.level is None:
        return {"uses": listed.uses, "spell-like": True}
    if listed.uses is None and "already cast" in note:
        return {"uses": 0}
    if listed.uses is None:
        copies = re.match(r"(\d{1,2})\s*[),;]", note)
        return {"uses": int(copies[1]) if copies else 1}
    shared = {} if listed.uses == AT_WILL else {"slots": f"level {listed.level}"}
    return {"uses": listed.uses, **shared}


def _figures(
    name: str, listed: _Listed, note: str, dc: int | None, creature: Creature
) -> dict[str, Any]:
    """Its level, its DC where the list gives a formula, and what metamagic makes of it."""
    base = base_of(name)
    usual = entry(base, creature.rules).get("level") if base else None
    level = listed.level
    if level is None:
        said = re.search(r"level (\d)\b", note)
        by_dc = 0 if dc is None else dc - 10 - creature.modifier("cha")
        level = usual if usual is not None else int(said[1]) if said else by_dc
    figures: dict[str, Any] = {"level": max(0, min(9, level))}
    if usual is not None:
        plain = level if bundled_name(name) else usual  # metamagic raises no DC
        saves = printed_dc(find_spell(base or name, None, creature.rules)) > 0
        return figures | ({"dc": listed.base_dc + plain} if listed.base_dc and saves else {})
    if base:  # a bundled effect that is no spell, as a barbarian's rage is
        figures["name"] = f"{name} spell"
    if name.startswith("quickened "):
        figures["casting-time"] = "swift"
    return figures | {"range": ANYONE_IN_SIGHT} | ({} if listed.level is not None else _INNATE)


def _is_for_itself(spell: Spell, note: str) -> bool:
    effect = spell.effect
    simple = effect is None or not (effect.radius or effect.teleport)
    return simple and bool(re.match(r"self\b", note))


def _is_too_young(creature: Creature, note: str) -> bool:
    """3.5 lists a dragon's abilities once, each with the age that brings it."""
    needed = _OF_AGE.search(note) if creature.type == "dragon" else None
    own = _OF_AGE.search(creature.name.lower().rpartition(",")[2]) if needed else None
    return bool(needed and own and _AGES.index(own[1]) < _AGES.index(needed[1]))
