"""Reads what a failed save does, such as "1d4 Con plus staggered for 1 round", in lower case."""

import re
from typing import Any, Final

from tussle.model.dice import Dice, parse_dice
from tussle.readers.blocks.phrases import ABILITY_WORD, DICE, ENERGY, energy_named
from tussle.rules.d20.body.conditions import CONDITION_MODIFIERS

Table = dict[str, Any]  # with the keys of a creature file

AMOUNT: Final = rf"(?:{DICE}|(?<![\w+-])\d{{1,3}}|\bone|\btwo)"
TIME: Final = rf"{AMOUNT} (?:round|minute|hour|day|week)s?\b"

_OTHER_WORDS: Final = {
    "asleep": "sleep",
    "blinded": "blindness",
    "confused": "confusion",
    "deafened": "deafness",
    "exhausted": "exhaustion",
    "fatigued": "fatigue",
    "nauseated": "nausea",
    "paralysed": "paralyzed|paralysis",
    "petrified": "petrification|turned to stone|turn to stone",
    "unconscious": "unconsciousness",
}
_CONDITIONS: Final = {name: name for name in CONDITION_MODIFIERS} | {
    word: name
    for name, words in _OTHER_WORDS.items()
    for word in words.split("|")
    if name in CONDITION_MODIFIERS
}
CONDITION: Final = rf"\b(?:{'|'.join(_CONDITIONS)})\b"

_POINTS: Final = r"(?: points?)?(?: of)?(?: temporary)?"
_PARTS: Final = {
    "loss": rf"({AMOUNT}){_POINTS}( permanent)? ({ABILITY_WORD}|constituton)(?: damage|( drain))?",
    "levels": rf"({AMOUNT}) negative levels?",
    "energy": rf"({AMOUNT}){_POINTS} ({ENERGY})\b(?: damage)?",
    "damage": rf"({AMOUNT}){_POINTS} damage",
    "condition": rf"({CONDITION})(?: and ({CONDITION}))? for (?:another )?({TIME})",
}
_JOINT: Final = r"(?:,? (?:and|plus)|,) (?:be |becomes? |takes? )?"
_ANY_PART: Final = f"(?:{'|'.join(_PARTS.values())})"
OUTCOME: Final = rf"{_ANY_PART}(?:{_JOINT}{_ANY_PART}){{0,8}}"


def amount(text: str) -> str:
    return {"one": "1", "two": "2"}.get(text, text.replace(" ", ""))


def duration(text: str) -> str:
    """A `TIME` as a creature file has it."""
    count, _, unit = text.rpartition(" ")
    if not unit.startswith("week"):
        return f"{amount(count)} {unit}"
    dice = parse_dice(amount(count))
    return f"{Dice(dice.count, dice.sides, 7 * dice.bonus, 7 if dice.count else 1)} days"


def condition_named(word: str) -> str:
    return _CONDITIONS[word]


def read_outcome(text: str) -> tuple[Table, str]:
    """The parts that open a phrase, and the rest of it, which was not understood."""
    table: Table = {}
    rest = following = text.strip(" .")
    while part := _first_part(following):
        kind, found = part
        if not _add(table, kind, found):
            break
        rest = following[found.end() :]
        joint = re.match(_JOINT, rest)
        following = rest[joint.end() :] if joint else ""
    return table, rest


def _first_part(text: str) -> tuple[str, re.Match[str]] | None:
    matches = ((kind, re.match(pattern, text)) for kind, pattern in _PARTS.items())
    return next(((kind, found) for kind, found in matches if found), None)


def _add(table: Table, kind: str, found: re.Match[str]) -> bool:
    """False where the effect has no room for it: its conditions share one duration."""
    if kind == "condition":
        if table.setdefault("rounds", duration(found[3])) != duration(found[3]):
            return False
        named = [condition_named(word) for word in found.group(1, 2) if word]
        table.setdefault("conditions", []).extend(named)
    elif kind == "levels":
        table["negative-levels"] = amount(found[1])
    else:
        what = energy_named(found[2]) if kind == "energy" else ""
        if kind == "loss":
            what = found[3][:3] + " drain" * bool(found[2] or found[4])
        table.setdefault("damage", []).append(f"{amount(found[1])} {what}".strip())
    return True
