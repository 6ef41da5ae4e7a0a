"""Skill totals that hold only in places: in Pathfinder's brackets, and in 3.5's prose."""

import re
from collections.abc import Iterator
from typing import Final

from tussle.model.creature import Creature
from tussle.model.situations import (
    BRIGHT_LIGHT,
    DIM_LIGHT,
    FLYING,
    LURKING,
    OUTDOORS,
    conditional_skill,
)
from tussle.readers.blocks.phrases import SIGNED, number
from tussle.readers.blocks.sheet import Sheet
from tussle.rules.d20.body.checks import SKILL_ABILITY

_SITUATIONS: Final = {
    "heavy undergrowth": r"heavy undergrowth|thick vegetation",
    "undergrowth": r"(?<!heavy )undergrowth|(?<!thick )vegetation|foliage|overgrown|scrub|brush",
    "tall grass": r"grass",
    "forest": r"forest|wooded|woods|jungle",
    "swamp": r"swamp|marsh|\bmud",
    "stone": r"\bston[ey]|\brock|mountain",
    "underground": r"underground|\bcave|subterranean",
    "snow": r"snow|\bic[ey]\b",
    "sand": r"\bsand|desert",
    "water": r"water|submerged",
    DIM_LIGHT: r"dim light|shadow",
    "darkness": r"\bdark",
    BRIGHT_LIGHT: r"bright|daylight|well-lit",
    "smoke": r"smoke",
    "webs": r"\bwebs?\b",
    "lair": r"\blair",
    OUTDOORS: r"natural setting",
    LURKING: r"ambush|mimicking|motionless",
    FLYING: r"in flight",
}
_SKILL: Final = r"hide|move silently|spot|listen"
_SKILLS: Final = rf"((?:{_SKILL})(?:,? (?:and )?(?:{_SKILL}))*)"
_ADDED: Final = re.compile(rf"\+(\d+) (?:\w+ )?bonus on {_SKILLS} checks")
_RAISED_BY: Final = re.compile(rf"({_SKILL}) bonus increases by \+(\d+)")
_RAISED_TO: Final = re.compile(
    rf"(?:({_SKILL})|this|the) bonus (?:improves|rises|increases) to \+(\d+)"
)
_USUAL: Final = r"\+(\d+) racial bonus on [a-z, ]{{0,60}}{skill}"
_PLACE: Final = re.compile(r"\b(?:in|when|while|among|against)\b")


def situations_in(text: str) -> list[str]:
    return [name for name, words in _SITUATIONS.items() if re.search(words, text)]


def bracketed_totals(skill: str, rest: str) -> Iterator[tuple[str, int]]:
    """From what follows a skill's figure: " (+12 in dim light, +4 in bright light)"."""
    for note in re.findall(r"\(([^()]{1,200})\)", rest)[:1]:
        for total, place in re.findall(rf"({SIGNED}) ?([a-z][^+;]*?)(?=[,;] ?[+-]\d|;|$)", note):
            words = re.sub(r"^(?:in|when|while|on|to) |[,.]", "", place).strip()[:30].strip()
            yield conditional_skill(skill, situations_in(place) or [words]), number(total)


def totals_in_prose(creature: Creature, sheet: Sheet) -> dict[str, int]:
    """A bonus that "improves to +8" takes the place of the racial one that the total holds."""
    prose = sheet.prose("skills").lower()
    found: dict[str, int] = {}
    for sentence in re.split(r"(?<=\.)\s+|\*", prose):
        for skill, extra, where in _bonuses(sentence, prose):
            situations = situations_in(where) or (
                situations_in(sentence) if "native" in where else []
            )
            # A footnote shared by a family is for those whose own line has its star.
            starred = re.search(rf"{skill} {SIGNED}\*", sheet["skills"])
            if situations and extra > 0 and (starred or "*" not in sheet["skills"]):
                total = creature.skills.get(skill, _untrained(creature, skill)) + extra
                found.setdefault(conditional_skill(skill, situations), total)
    return found


def _untrained(creature: Creature, skill: str) -> int:
    return creature.modifier(SKILL_ABILITY[skill]) - (4 * creature.size if skill == "hide" else 0)


def _bonuses(sentence: str, prose: str) -> Iterator[tuple[str, int, str]]:
    """Each skill, what is added to its printed total, and the words that say where."""
    if not _PLACE.search(sentence):
        return
    if raised := _RAISED_BY.search(sentence):
        yield raised[1], int(raised[2]), sentence
    elif raised := _RAISED_TO.search(sentence):
        skill = raised[1] or "hide"
        yield skill, int(raised[2]) - _usual(skill, prose.partition(sentence)[0]), sentence
    elif added := list(_ADDED.finditer(sentence))[-1:]:
        before, after = sentence[: added[0].start()], sentence[added[0].end() :]
        where = f"{before} {after}" if _PLACE.match(before.strip()) or "native" in after else after
        for skill in re.findall(_SKILL, added[0][2]):
            usual = _usual(skill, prose.partition(sentence)[0]) if "racial" in added[0][0] else 0
            yield skill, int(added[0][1]) - usual, where


def _usual(skill: str, prose: str) -> int:
    usual = re.search(_USUAL.format(skill=skill), prose)
    return int(usual[1]) if usual else 0
