"""Reads the bonuses on saves that hold against some effects only, such as "+4 vs. poison"."""

import re
from typing import Final

from tussle.model.creature import Creature
from tussle.readers.blocks.ability_prose import Reading

# Each with the save that is usual against it.
_AGAINST: Final = {
    "poisons?": (["poison"], "fort"),
    "(?:nonmagical )?diseases?": (["disease"], "fort"),
    "death": (["death"], "fort"),
    "fear": (["fear"], "will"),
    "(?:all )?charms?": (["charm"], "will"),
    "compulsions?": (["compulsion"], "will"),
    "enchantments?(?: spells(?: or| and)?)?": (["charm", "compulsion"], "will"),
    "illusions?": (["illusion"], "will"),
    "mind[- ]affecting": (["mind-affecting"], "will"),
    "sleep": (["sleep"], "will"),
    "paralysis": (["paralysis"], ""),
    "stun(?:ning)?": (["stunning"], ""),
    "sonics?": (["sonic"], ""),
    "gazes?": (["gaze"], ""),
    "spells|spell-like(?: abilities)?": (["spell"], ""),
}
_NOTE: Final = re.compile(
    r"\+(\d\d?)(?: (?:racial|morale|resistance))?(?: bonus)?(?: on (?:saves|saving throws))? "
    r"(?:vs\.?|versus|against) ([a-z, -]+)(?: \((fort|ref|will)\))?"
)

_FOES: Final = r" (?:against|vs\.?) ((?:[a-z, -]|\([a-z, -]+\))+)"
_RACIAL: Final = {
    "hatred": re.compile(rf"\+(\d)(?: racial)?(?: bonus)? (?:on|to) attacks?(?: rolls)?{_FOES}"),
    "defensive training": re.compile(rf"\+(\d) dodge(?: bonus)?(?: to (?:armor class|ac))?{_FOES}"),
}
_RACE_WORDING: Final = re.compile(
    r" ?\([^()]*\)| due to .*|(?:humanoid )?(?:creatures|monsters) of the "
    r"| (?:sub)?types?| humanoids"
)
_RACES: Final = {
    **dict.fromkeys(["dwarves", "dwarven"], "dwarf"),
    "elves": "elf",
    **{race: race for race in ("giant", "gnome", "goblinoid", "kobold", "orc", "reptilian")},
}


def _against(words: str) -> list[tuple[list[str], str]]:
    """Empty unless each of the words is known."""
    plain = re.sub(r" (?:effects|attacks)\b", "", words.strip())
    found = []
    for word in re.split(r",? and |,? or |, ", plain):
        known = [each for pattern, each in _AGAINST.items() if re.fullmatch(pattern, word)]
        if not known:
            return []
        found += known
    return found


def _as_feature(name: str, bonuses: dict[str, int], partial: bool) -> list[Reading]:
    modifiers = [{"stat": f"against-{tag}", "amount": size} for tag, size in bonuses.items()]
    table = {"name": name, "kind": "save bonus", "effect": {"modifiers": modifiers}}
    return [Reading(table, partial)] if modifiers else []


def read_save_note(creature: Creature, note: str, saves_line: str) -> list[Reading]:
    """In brackets after the save that it bears on, the figure is that save's total."""
    found = _NOTE.fullmatch(note)
    if not found:
        return []
    bracketed = rf"\b(fort|ref|will)[a-z]* [+-]\d+ ?[(\[]\+{found[1]} \S+ {re.escape(found[2][:4])}"
    after = re.search(bracketed, saves_line)
    bonuses: dict[str, int] = {}
    for tags, usual in _against(found[2]):
        base = creature.saves.get(usual, 0) if after and after[1] == usual else 0
        size = int(found[1]) - (base if base < int(found[1]) else 0)
        bonuses |= dict.fromkeys(tags, size)
    return _as_feature("save bonus", bonuses, False)


def read_racial_bonuses(text: str) -> list[Reading]:
    """On attacks, or to AC, against some races."""
    found = []
    for kind, pattern in _RACIAL.items():
        for bonus in pattern.finditer(text):
            words = re.split(r",? (?:and|or) |, ", _RACE_WORDING.sub("", bonus[2]).strip())
            races = [_RACES.get(word, word.removesuffix("s")) for word in words]
            if all(race in _RACES.values() for race in races):
                table = {"name": kind, "kind": kind, "amount": int(bonus[1])}
                found.append(Reading(table | {"effect": {"only": races}}))
    return found


def read_save_prose(title: str, prose: str) -> list[Reading]:
    """From racial traits and the like. Whatever else they give in a fight stays a reminder."""
    text = prose.lower()
    text = text.replace("saving throw bonus against", "bonus on saves against")
    racial = read_racial_bonuses(text)
    bonuses: dict[str, int] = {}
    for found in _NOTE.finditer(text):
        known = _against(found[2]) if "on sav" in found[0] else []
        bonuses |= {tag: int(found[1]) for tags, _ in known for tag in tags}
    against = re.findall(r"(?:attack rolls|armor class|\bac) against", text)
    more = len(against) > len(racial) or re.search(r"\bdc \d|spell-like abilities:", text)
    saves = _as_feature(title, bonuses, bool(more) or "in addition to" in text)
    return saves and [*saves, *racial]
