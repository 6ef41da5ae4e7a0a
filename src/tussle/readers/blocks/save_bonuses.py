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


def read_save_prose(title: str, prose: str) -> list[Reading]:
    """From racial traits and the like. Whatever else they give in a fight stays a reminder."""
    text = prose.lower()
    bonuses: dict[str, int] = {}
    for found in _NOTE.finditer(text):
        known = _against(found[2]) if "on sav" in found[0] else []
        bonuses |= {tag: int(found[1]) for tags, _ in known for tag in tags}
    more = re.search(
        r"(?:attack rolls|armor class|\bac) against|\bdc \d|spell-like abilities:", text
    )
    return _as_feature(title, bonuses, bool(more) or "in addition to" in text)
