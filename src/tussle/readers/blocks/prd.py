"""Reads the creatures in the JSON of the Pathfinder Reference Document (PSRD-Data)."""

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, Final

from tussle.model.effects import FULL_ABILITIES
from tussle.model.messages import InputError
from tussle.readers.blocks.labels import MAX_FIELD, read_fields
from tussle.readers.blocks.markup import plain_text
from tussle.readers.blocks.names import MAX_NAME
from tussle.readers.blocks.sheet import Passage, Sheet

# The entry is written out as a stat block and read as one, because the data often has one field
# run into the next: "init": "+5; Senses darkvision 60 ft.".
_LINES: Final = {
    "cr": "CR",
    "init": "Init",
    "senses": "Senses",
    "aura": "Aura",
    "ac": "AC",
    "hp": "hp",
    "defensive_abilities": "Defensive Abilities",
    "dr": "DR",
    "immune": "Immune",
    "resist": "Resist",
    "sr": "SR",
    "weaknesses": "Weaknesses",
    "speed": "Speed",
    "melee": "Melee",
    "ranged": "Ranged",
    "space": "Space",
    "reach": "Reach",
    "special_attacks": "Special Attacks",
    "base_attack": "Base Atk",
    "cmb": "CMB",
    "cmd": "CMD",
    "feats": "Feats",
    "skills": "Skills",
    "special_qualities": "SQ",
    "gear": "Gear",
    "combat_gear": "Gear",
    "other_gear": "Gear",
}
_MARKED_UP: Final = re.compile(r"[^A-Za-z\d ,.;:()/+-]|\d ?f(?!t)|\dft")
_SAVES: Final = ["fortitude", "reflex", "will"]
_AFFLICTION: Final = [
    *("contracted", "save", "onset", "frequency"),
    *("effect", "initial_effect", "secondary_effect", "cure"),
]
_MAX_AFFLICTIONS: Final = 10

Entry = dict[str, Any]


def is_json(text: str) -> bool:
    return bool(re.match(r'\s*(?:\[\s*)?\{\s*["}]', text))


def read_entries(text: str) -> list[Sheet]:
    """A sheet for each creature at any depth. A heading over a family of them has no figures."""
    try:
        data = json.loads(text, strict=False)
    except json.JSONDecodeError as error:
        raise InputError("bad-json", line=error.lineno) from None
    except (RecursionError, ValueError):
        raise InputError("bad-json") from None
    return [
        _sheet(entry)
        for entry in _descendants(data, into_creatures=True)
        if entry.get("type") == "creature" and ("ac" in entry or "hp" in entry)
    ]


def _descendants(root: Any, into_creatures: bool) -> Iterator[Entry]:
    pending = [root]
    while pending:
        node = pending.pop()
        if isinstance(node, list):
            pending += reversed(node)
        elif isinstance(node, dict) and (into_creatures or node.get("type") != "creature"):
            yield node
            pending += [node.get("children"), node.get("sections")]


def _text(value: Any) -> str:
    text = str(value)[: 4 * MAX_FIELD] if isinstance(value, str | int) else ""
    return " ".join((plain_text(text) if _MARKED_UP.search(text) else text).split())


def _sheet(entry: Entry) -> Sheet:
    def field(key: str) -> str:
        return _text(entry.get(key))

    sheet = Sheet(field("name")[:MAX_NAME])
    kind = f"{field('size')} {field('creature_type')} ({field('creature_subtype')})"
    sheet.fields = {
        "type": kind if field("size") else field("super_race"),
        "class": f"{field('super_race')} {field('level')}".strip(),
        "xp": field("xp"),
        "alignment": field("alignment"),
        "saves": ", ".join(f"{key} {field(key)}" for key in _SAVES),
        "abilities": ", ".join(f"{key} {field(key)}" for key in FULL_ABILITIES),
    }
    lines = [f"{label}: {field(key)}" for key, label in _LINES.items() if field(key)]
    if "init" not in entry:
        lines.insert(0, field("body"))
    read_fields("\n".join(lines), sheet)
    spells = entry.get("spells")
    for group in spells if isinstance(spells, list) else [spells]:
        for title, body in group.items() if isinstance(group, dict) else ():
            key = "spell_like" if "like" in title else "spells"
            sheet.fields[key] = f"{sheet.fields.get(key, '')} {_text(body)}".strip()[:MAX_FIELD]
    sections = entry.get("sections")
    for section in sections if isinstance(sections, list) else ():
        # Abilities elsewhere in an entry belong to its variants and templates.
        if isinstance(section, dict) and "special abilities" in _text(section.get("name")).lower():
            sheet.passages += _passages(section)
    if "blood drain" in sheet["special"].split(", ") and not sheet.prose("blood drain"):
        sheet.passages += _from_template(sections, "blood drain")
    return sheet


def _from_template(sections: Any, title: str) -> list[Passage]:
    """A sample creature's block leaves the figure to its template's special attacks."""
    for node in _descendants(sections, into_creatures=False):
        if node.get("name") == "Special Attacks":
            for paragraph in str(node.get("body"))[: 4 * MAX_FIELD].split("</p>"):
                text = _text(paragraph)
                if text.lower().startswith(title):
                    return [Passage(title, text[len(title) :].strip()[:MAX_FIELD], False)]
    return []


def _passages(section: Entry) -> list[Passage]:
    passages: list[Passage] = []
    for passage in _pieces(section):
        last = passages[-1] if passages else None
        # The data makes a section of each further paragraph, and may put an affliction beside
        # the ability that passes it on.
        beside = last and passage.heading and "frequency" not in last.text
        if last and (beside or not passage.title):
            passages[-1] = replace(last, text=f"{last.text} {passage.text}"[:MAX_FIELD])
        if passage.title:
            passages.append(replace(passage, heading=""))
    return passages


def _pieces(section: Entry) -> Iterator[Passage]:
    """An affliction that stands beside an ability, and not within it, is given a heading."""
    nodes = list(_descendants(section.get("sections"), into_creatures=False))
    told: set[int] = set()
    nested: set[int] = set()
    afflictions = [node.get("sections") for node in nodes if node.get("type") == "affliction"]
    notes = {id(note) for each in afflictions if isinstance(each, list) for note in each}
    for node in nodes:
        title = re.sub(r" \((?:ex|su|sp)\)$", "", _text(node.get("name")).lower()[:MAX_NAME])
        if node.get("type") == "affliction":
            if id(node) not in told:
                subtype = _text(node.get("subtype")).lower()
                sibling = "" if id(node) in nested else title or subtype
                yield Passage(subtype or title, _affliction(node), False, sibling)
        elif title:
            # The data cuts "Poison (Ex) Bite—injury; save…" in two, and nests the second part.
            own = [
                each
                for each in _descendants(node.get("sections"), into_creatures=False)
                if each.get("type") == "affliction"
            ][:_MAX_AFFLICTIONS]
            nested |= set(map(id, own))
            told |= {id(each) for each in own if _text(each.get("subtype")).lower() == title}
            text = " ".join([_text(node.get("body")), *map(_affliction, own)]).strip()
            yield Passage(title, text[:MAX_FIELD], node.get("type") == "ability")
        elif node.get("type") != "table" and id(node) not in notes:
            yield Passage("", _text(node.get("body")))


def _affliction(node: Entry) -> str:
    """As the book prints it, with the notes that follow."""
    fields = [
        f"{key.replace('_', ' ')} {_text(node[key]).strip(' .,')}".removeprefix("contracted ")
        for key in _AFFLICTION
        if key in node
    ]
    notes = node.get("sections")
    bodies = (
        [_text(n.get("body")) for n in notes if isinstance(n, dict)]
        if isinstance(notes, list)
        else []
    )
    line = re.sub(r", The DC includes [^;]*", "", "; ".join(fields))
    return " ".join([f"{line}.", *bodies])
