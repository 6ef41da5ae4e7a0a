"""Reads a monster from named cells: a row of a bestiary's spreadsheet, or Combat Manager's XML.

The cells hold the text of a stat block, so they are written out as one and read as one.
"""

import io
import re
from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import Final
from xml.etree import ElementTree

from tussle.model.effects import ABILITIES, FULL_ABILITIES, SAVES
from tussle.model.messages import InputError
from tussle.readers.blocks.labels import MAX_FIELD, read_fields
from tussle.readers.blocks.markup import plain_text
from tussle.readers.blocks.names import MAX_NAME
from tussle.readers.blocks.sheet import Sheet
from tussle.readers.workbooks import plain_number

_MODES: Final = ["fly", "swim", "climb", "burrow"]
# A column by the letters of its title, and the label of its line.
_LINES: Final = {
    "cr": "CR:",
    "xp": "XP:",
    "alignment": "Alignment:",
    "init": "Init:",
    "senses": "Senses:",
    "aura": "Aura:",
    "ac": "AC:",
    "hp": "hp:",
    "hd": "HD:",
    "saves": "Saves:",
    "defensiveabilities": "Defensive Abilities:",
    "dr": "DR:",
    "immune": "Immune:",
    "resist": "Resist:",
    "sr": "SR:",
    "weaknesses": "Weaknesses:",
    "speed": "Speed:",
    "melee": "Melee:",
    "ranged": "Ranged:",
    "attack": "Attack:",
    "fullattack": "Full Attack:",
    "space": "Space:",
    "reach": "Reach:",
    "specialattacks": "Special Attacks:",
    "spelllikeabilities": "Spell-Like Abilities:",
    "spellsknown": "Spells Known:",
    "spellsprepared": "Spells Prepared:",
    "extractsprepared": "Extracts Prepared:",
    "abilityscores": "Abilities:",
    "baseatk": "Base Atk:",
    "grapple": "Grapple:",
    "cmb": "CMB:",
    "cmd": "CMD:",
    "feats": "Feats:",
    "skills": "Skills:",
    "sq": "SQ:",
    "gear": "Gear:",
    "othergear": "Gear:",
    "specialabilities": "Special Abilities\n",
}
_SYNONYMS: Final = {
    **FULL_ABILITIES,
    **dict.fromkeys(["abilitiyscores", "abilities"], "abilityscores"),
    **dict.fromkeys(["bab", "baseattack", "baseattackbonus"], "baseatk"),
    **dict.fromkeys(["touch", "touchac"], "actouch"),
    **dict.fromkeys(["flatfooted", "flatfootedac"], "acflatfooted"),
    **dict.fromkeys(["subtypes", *(f"subtype{number}" for number in range(1, 7))], "subtype"),
    "armorclass": "ac",
    "hitpoints": "hp",
    "hitdice": "hd",
    "initiative": "init",
    "challengerating": "cr",
    "fortitude": "fort",
    "reflex": "ref",
    "specialqualities": "sq",
    "class1": "class",
    "class1lvl": "level",
}
_READ: Final = frozenset(
    [
        *(*_LINES, *ABILITIES, *SAVES, *(f"{mode}speed" for mode in ("base", *_MODES))),
        *("name", "size", "type", "subtype", "race", "class", "level", "vulnerability"),
        *("actouch", "acflatfooted", "acmods", "hpmods", "savemods", "speedmod"),
    ]
)
# The other columns of the usual spreadsheets. One that is in neither list is warned of.
_NO_FIGURE: Final = re.compile(
    r".*(?:source|flag|mods|link|linktext|description|visual|combat|notes?|domains|schools|id)"
    r"|languages|environment|organization|treasure|group|istemplate|fulltext|gender|bloodline"
    r"|morale|fly|climb|burrow|swim|land|templatesapplied|basestatistics|agecategory|mystery"
    r"|dontuseracialhd|variantparent|classarchetypes|patron|focusedschool|traits|spirit|class2.*"
    r"|alternatenameform|uniquemonster|mr|mythic|mt|maneuverability|speed(?:special|land)|player"
)
_OF_A_BESTIARY: Final = frozenset(["abilitiyscores", "acmods", "specialattacks", "subtype1"])
_LISTS: Final = ("feats", "skills", "subtype", "immune", "resist", "sq", "melee", "ranged")
_NOTHING: Final = ("", "null", "nan", "#n/a")
_MARKED_UP: Final = re.compile(r"[^A-Za-z\d ,.;:()/+-]|\d ?f(?!t)|\dft")
_MONTHS: Final = "jan|feb|mar|apr|may|jun|jul|aug|янв|фев|мар|апр|май|июн|июл|авг"

Cells = dict[str, str]


def _letters(title: str) -> str:
    return re.sub(r"[\W_]", "", title[:80].lower())


def _key(title: str) -> str:
    return _SYNONYMS.get(_letters(title), _letters(title))


def is_bestiary(titles: list[str], rows: list[list[str]]) -> bool:
    """Whether a table holds what a party's sheet does not: Hit Dice as dice, or a book's lines."""
    keys = [_key(title) for title in titles]
    if not {"name", "ac"} <= set(keys) or not {"hp", "hd"} & set(keys):
        return False
    printed = {"hd": r"\dd\d", "abilityscores": r"\d", "ac": "touch", "speed": "|".join(_MODES)}
    return bool(_OF_A_BESTIARY & set(map(_letters, titles))) or any(
        key in printed and re.search(printed[key], cell.lower())
        for row in rows
        for key, cell in zip(keys, row, strict=False)
    )


def record_sheet(record: Iterable[tuple[str, str]], line: int = 0) -> Sheet:
    cells: Cells = {}
    ignored = []
    for title, value in record:
        key, value = _key(title), value.strip()[: 10 * MAX_FIELD]
        if line and value and key and key not in _READ and not _NO_FIGURE.fullmatch(key):
            ignored.append(title[:40])
        elif key in _READ and value.lower() not in _NOTHING:
            if key != "name" and _MARKED_UP.search(value):
                value = plain_text(value)
            value = plain_number(" ".join(value.split()))
            if key in (*SAVES, "init", "cmb"):  # an accountant's minus
                value = re.sub(r"^\((\d+)\)$|^(\d+)-$", r"-\1\2", value)
            joined = key == "subtype" and key in cells
            cells[key] = f"{cells[key]}, {value}" if joined else cells.get(key, value)
    for key in cells.keys() & _LISTS:
        if "," not in cells[key]:  # one export has semicolons for all of its commas
            cells[key] = cells[key].replace(";", ",")
    sheet = Sheet(" ".join(cells.get("name", "").split())[:MAX_NAME], line)
    sheet.fields["type"] = _kind(cells)
    sheet.fields["class"] = _joined(cells, " ", "race", "class", "level")
    cells |= _whole_lines(cells)
    if not re.match(r"\d|[—-]?$", cells["cr"]):
        ignored.append("CR")
    if ignored:
        sheet.warn("csv-columns-ignored", columns=ignored[:40])
    read_fields("\n".join(_line(key, cells[key]) for key in _LINES if cells.get(key)), sheet)
    if "grapple" not in cells:
        sheet.fields.setdefault("xp", "")  # which tells Pathfinder where there is no CMB
    return sheet


def _line(key: str, value: str) -> str:
    """A list of spells often has its own heading in the cell."""
    headed = re.match(r"(?i)[a-z ]{0,30}(?:spell-like abilities|known|prepared)\b", value)
    return (
        value
        if headed and key.startswith(("spell", "extracts"))
        else f"{_LINES[key]} {value}".replace("\n ", "\n")
    )


def _joined(cells: Cells, joint: str, *keys: str) -> str:
    return joint.join(cells[key] for key in keys if key in cells)


def _kind(cells: Cells) -> str:
    kind = re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", _joined(cells, " ", "size", "type"))
    subtypes = re.sub("[()]", "", cells.get("subtype", ""))
    return f"{kind} ({subtypes})" if subtypes else kind


def _whole_lines(cells: Cells) -> Cells:
    """The lines that a table spreads over several cells, or writes in its own way."""

    def labelled(labels: dict[str, str]) -> list[str]:
        return [f"{label} {cells[key]}".strip() for key, label in labels.items() if key in cells]

    armour = labelled({"ac": "", "actouch": "touch", "acflatfooted": "flat-footed"})
    parts = cells.get("acmods", "")
    parts = f"({parts})" if parts and not parts.startswith("(") else parts
    saves = ", ".join(labelled({save: save.title() for save in SAVES}))
    saves = cells.get("saves") or re.sub(r" (?=\d)", " +", saves)
    notes = cells.get("savemods", "")
    speeds = labelled({"basespeed": ""} | {f"{mode}speed": mode for mode in _MODES})
    scores = {key: cells.get(key, "—") for key in ABILITIES} if cells.keys() & ABILITIES else {}
    return {
        "cr": _rating(cells.get("cr", "")),
        "ac": f"{', '.join(armour)} {parts}" if "ac" in cells else "",
        "hp": _joined(cells, "; ", "hp", "hpmods") if "hp" in cells else "",
        "saves": saves if notes in saves else f"{saves}; {notes}",
        "speed": _joined(cells, "; ", "speed", "speedmod")
        or ", ".join(f"{speed} ft." for speed in speeds),
        "specialabilities": cells.get("specialabilities", "").replace("., ", ". "),
        "weaknesses": cells.get("weaknesses") or cells.get("vulnerability", ""),
        "space": re.sub(r"^(\d+)[.,]5\b", r"\1.5", cells.get("space", "")),
        "abilityscores": cells.get("abilityscores")
        or ", ".join(f"{key.title()} {score}" for key, score in scores.items()),
    }


def _rating(cell: str) -> str:
    """A fraction, which a spreadsheet shows as 0.33 or takes for the 3rd of January."""
    if re.fullmatch(r"0?[.,]\d+", cell):
        return str(Fraction(1, round(1 / max(float(cell.replace(",", ".")), 0.1))))
    if month := re.search(_MONTHS, cell.lower()):
        day = re.search(r"\d{1,2}", cell)
        return f"1/{max(int(day[0]) if day else 1, _MONTHS.split('|').index(month[0]) % 8 + 1)}"
    return cell


def is_monster_xml(text: str) -> bool:
    head = text[:5000].lstrip()
    return head.startswith("<") and bool(re.search("<(?:ArrayOf)?Monster[ >/]", head))


def read_monster_xml(text: str) -> Iterator[Sheet]:
    """A sheet for each Monster element, of a bestiary, a party or an encounter."""
    try:
        for _event, element in ElementTree.iterparse(io.StringIO(text.lstrip())):
            if element.tag == "Monster":
                yield record_sheet(_cells_of(element))
                element.clear()
    except ElementTree.ParseError as error:
        raise InputError("bad-xml", line=error.position[0]) from None


def _cells_of(monster: ElementTree.Element) -> Iterator[tuple[str, str]]:
    # A monster that was edited in the program keeps these as lists, which are then the newer.
    yield "Feats", ", ".join(each.text or "" for each in monster.iterfind("FeatsList/string"))
    yield (
        "SpecialAbilities",
        " ".join(
            f"{each.findtext('Name')} ({each.findtext('Type') or 'Ex'}) "
            f"{each.findtext('Text', '').strip(' .')}."
            for each in monster.iterfind("SpecialAbilitiesList/SpecialAbility")
        ),
    )
    yield from ((child.tag, child.text or "") for child in monster)
