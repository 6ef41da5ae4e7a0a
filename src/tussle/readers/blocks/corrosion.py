"""Reads a body of acid, rust or heat, a sentence at a time: what it does to weapons and armour."""

import re
from typing import Final

from tussle.readers.blocks.ability_prose import SAVE, Reading, sentences
from tussle.readers.blocks.mention import Mention, reading_of
from tussle.readers.blocks.offence import limbs_in
from tussle.readers.blocks.outcomes import Table
from tussle.readers.blocks.phrases import DICE, ENERGY, energy_named

_WEAPON: Final = re.compile(
    r"weapons? that (?:strikes?|touches|deals damage to)"
    r"|that strikes [a-z ]{1,30} with a (?:melee|manufactured) weapon"
)
_RUINED: Final = re.compile(r"dissolves? |melt away|corrodes?\b|avoid destruction")
_HARM: Final = re.compile(rf"({DICE})(?: points of| additional)? ({ENERGY}) damage")
_BARE_HANDS: Final = re.compile(
    r"(?:strik|attack)\w+ [a-z ]{1,30} with [a-z ,]*(?:natural|unarmed)"
)
_MAGIC_SAVES: Final = re.compile(r"^(?:a magic weapon may attempt|magic armor and weapons)")
_ARMOR_SAVES: Final = re.compile(r"save prevents damage to clothing and armor")
# Another sentence, the attacks or a hold use the dice of these; or they are of loose objects.
_ASIDE: Final = re.compile(
    r"anything touching its body|^each \w+ and constrict attack deals"
    r"|remains? in contact with (?:the|a wooden)"
    r"|-foot cube of metal|^skills:|that grapples [a-z ]{1,30} or is grappled"
)
_ANY_HARDNESS: Final = 99


def read_corrosion(said: Mention) -> list[Reading]:
    """Empty unless it harms the weapons that strike it."""
    lines = sentences(said.prose)
    if not any(_WEAPON.search(line) for line in lines):
        return []
    found: list[Reading] = []
    for line in lines:
        reading = _read(line, said)
        if reading is not None:
            found.append(reading)
        elif re.search(r"\d|\bsave\b", line) and not (
            _ASIDE.search(line) or _MAGIC_SAVES.search(line) or _ARMOR_SAVES.search(line)
        ):
            found.append(Reading(partial=True))
    played = [each for each in found if each.table]
    for reading in played:
        reading.partial = len(played) < len(found)
    return played


def _save_in(line: str) -> Table:
    found = re.search(rf"dc (\d{{1,3}}) {SAVE}", line)
    return {"save": {"kind": found[2], "dc": int(found[1])}} if found else {}


def _damage_in(line: str, said: Mention) -> Table:
    """Its own, or else the "this damage" of an earlier sentence."""
    found = _HARM.search(line) or _HARM.search(said.text)
    return {"damage": [f"{found[1]} {energy_named(found[2])}"]} if found else {}


def _read(line: str, said: Mention) -> Reading | None:
    if _WEAPON.search(line):
        return _of_item("weapons", line, said)
    if "armor take the same amount of damage from the acid" in line:
        told = next((each for each in sentences(said.prose) if _ARMOR_SAVES.search(each)), "")
        return reading_of("dissolves armor", effect=_save_in(told) | {"tags": ["halved"]})
    if "armor" in line and "grappled" in line:
        reading = _of_item("armor", line, said)
        if reading is not None:
            reading.table["trigger"] = "holding"
        return reading
    if re.search(r"armor (?:and|or) clothing dissolve|causes the target metal to corrode", line):
        reading = _of_item("armor", line, said)
        if reading is not None and "touch attack" in line:
            reading.table["limbs"] = limbs_in(line, said.creature)
        return reading
    harm = _damage_in(line, said)
    if harm and _BARE_HANDS.search(line):
        return reading_of(
            "heat" * (said.title == "heat"), trigger="touched", effect=harm | _save_in(line)
        )
    return None


def _of_item(what: str, line: str, said: Mention) -> Reading | None:
    ruined = bool(_RUINED.search(line)) and not _HARM.search(line)
    harm = {} if ruined else _damage_in(line, said)
    if not ruined and not harm:
        return None
    if harm and said.creature.rules == "pf1" and "not halved" not in line:
        harm["tags"] = ["halved"]  # as energy damage to an object is
    effect = harm | _save_in(line)
    if "metal" in line and "wooden" not in line:
        effect["only"] = ["metal"]
    magic = next((each for each in sentences(said.prose) if _MAGIC_SAVES.search(each)), "")
    if magic and "save" not in effect:
        effect["instead"] = [harm | _save_in(magic) | {"only": ["magic"]}]
    ignored = re.search(r"ignores the first (\d+) points of hardness", line)
    amount = int(ignored[1]) if ignored else _ANY_HARDNESS * ("hardness does not reduce" in line)
    kind = f"{'destroys' if ruined else 'damages'} {what}"
    return reading_of(kind, amount=amount, effect=effect)
