"""Reads a spreadsheet saved as CSV: a row of column names, then a character or a monster a row."""

import csv
import io
import re
from dataclasses import dataclass, replace
from functools import cache
from itertools import islice, zip_longest
from typing import Any, Final

from tussle.model.creature import Creature
from tussle.model.messages import InputError, message
from tussle.readers import russian
from tussle.readers.creature_file import creature_from_dict
from tussle.readers.creature_file.schema import CreatureTable
from tussle.readers.toml_text import fold
from tussle.readers.workbooks import plain_number

MAX_ROWS: Final = 5_000

_MARKS: Final = ",;\t|"
_ROWS_ABOVE_HEADER: Final = 30
_TOP: Final = 500_000  # characters in which the header is looked for
_MAX_TURNED_CELLS: Final = 100_000
_REQUIRED: Final = ["name", "hp", "ac"]
_ATTACK_PARTS: Final = ["weapon", "attack", "ranged", "bonus", "damage", "critical"]
_SKILLS: Final = [
    *("spot", "listen", "hide", "move silently", "perception", "stealth", "insight", "bluff"),
    *("sense motive", "escape artist", "concentration", "tumble", "acrobatics", "athletics"),
    *("balance", "climb", "heal", "use rope"),
]
_SYNONYMS: Final = {
    **dict.fromkeys(["character", "character name", "char name", "pc", "pc name", "hero"], "name"),
    **dict.fromkeys(["max hp", "hp max", "health", "total hp", "hp total", "maximum hp"], "hp"),
    **dict.fromkeys(["max hit points", "maximum hit points", "total hit points"], "hp"),
    **dict.fromkeys(["armour class", "total ac", "ac total", "normal ac"], "ac"),
    **dict.fromkeys(
        ["init mod", "init bonus", "initiative bonus", "initiative modifier"], "initiative"
    ),
    **dict.fromkeys(["player name", "class and level", "class level", "deity", "gender"], "notes"),
    **dict.fromkeys(["ff", "ff ac", "ac ff", "flat", "ac flat footed"], "flat-footed"),
    **dict.fromkeys(["attack bonus", "to hit", "atk bonus"], "bonus"),
    **dict.fromkeys(["melee", "melee attack", "atk"], "attack"),
    **dict.fromkeys(["player", "class", "race", "note", "notes", "xp", "alignment", "no"], "notes"),
    "ac touch": "touch",
    "lvl": "hit-dice",
    "base attack bonus": "bab",
    "grp": "grapple",
    "dmg": "damage",
    "crit": "critical",
    "ranged attack": "ranged",
    "id": "notes",
}
# In these a dash says that there is no such figure; elsewhere it is an empty cell.
_MAY_BE_NONE: Final = ["grapple", "cmb", "cmd", "str", "dex", "con", "int"]
_TOTALS: Final = re.compile(r"(?:(?:grand |sub)?totals?|sum|average|итого|всего|среднее):?")

Row = tuple[int, list[str]]  # the line that it starts on, and its cells


@dataclass(frozen=True)
class _Column:
    title: str
    key: str  # "" where the title means nothing to us
    group: int = 1  # the 2 of "weapon 2"


def read_party(text: str, name: str = "", rules: str | None = None) -> list[Creature | InputError]:
    """A row that cannot be read gives an error in its place. The list is never empty."""
    text = re.sub("\r\n?", "\n", text.lstrip("\ufeff"))
    try:
        mark, header, rows = _layout(text)
        columns = _columns(header)
    except InputError as error:
        return [error.at(file=name)]
    if len(rows) > MAX_ROWS:
        return [InputError("csv-too-many-rows", file=name, limit=MAX_ROWS)]
    party: list[Creature | InputError] = []
    for line, cells in rows:
        if cells != header[1] and not _is_remark(cells):
            try:
                party.append(_character(cells, columns, mark, rules))
            except InputError as error:
                party.append(error.at(file=name, line=line))
    return party or [InputError("csv-no-rows", file=name, line=header[0])]


def read_monsters(text: str, name: str = "") -> list[Creature | InputError]:
    """The rows of a table whose cells are a stat block's lines. Empty for any other table."""
    from tussle.readers.blocks import assembled
    from tussle.readers.blocks.records import is_bestiary, record_sheet

    for mark in _MARKS:
        top = _rows(text[:_TOP], mark, _ROWS_ABOVE_HEADER)
        for place, (start, titles) in enumerate(top):
            if is_bestiary(titles, [cells for _, cells in top[place + 1 :]]):
                rows = (
                    (line, cells)
                    for line, cells in _rows(text, mark)
                    if line > start and cells != titles and not _is_remark(cells)
                )
                return [
                    InputError("csv-extra-cells", file=name, line=line, mark=mark)
                    if any(cells[len(titles) :])
                    else assembled(
                        record_sheet(zip(titles, cells, strict=False), line), name, "pf1"
                    )
                    for line, cells in rows
                ]
    return []


def _rows(text: str, mark: str, limit: int | None = None) -> list[Row]:
    # Padding after a closing quote is no reason to refuse a row.
    text = re.sub(rf'" {{1,40}}(?=[{mark}\n]|\Z)', '"', text)
    stream = io.StringIO(text)
    reader = csv.reader(stream, delimiter=mark, skipinitialspace=True, strict=limit is None)
    rows, line = [], 1
    try:
        for cells in islice(reader, limit):
            if any(tidy := [_tidy(cell) for cell in cells]):
                rows.append((line, tidy))
            line = reader.line_num + 1
    except csv.Error:
        if limit is None:
            raise InputError("csv-broken", line=line) from None
    return rows


def _tidy(cell: str) -> str:
    """Without what spreadsheets add to keep "+4" from being a formula."""
    cell = " ".join(re.sub(r"\n+", ", ", cell.replace("\u200b", "").strip()).split())
    return re.sub(r"""^="(.*)"$|^'(?=[-+=\d])(.*)""", r"\1\2", cell)


def _layout(text: str) -> tuple[str, Row, list[Row]]:
    """The separator, the row in which the most cells are names of columns, and those below it."""
    tops = {mark: _rows(text[:_TOP], mark, _ROWS_ABOVE_HEADER) for mark in _MARKS}
    rows = [(mark, row) for mark, top in tops.items() for row in top]
    counts = [len(keys_in(row[1])) for _, row in rows]
    for mark, top in tops.items():
        down = keys_in([cells[0] for _, cells in top if any(cells[1:])])
        if {"hp", "ac"} <= down and len(down) > max(counts):
            return mark, *_turned(_rows(text, mark))
    if max(counts, default=0) < 2:
        raise InputError("csv-no-header")
    mark, header = rows[counts.index(max(counts))]
    return mark, header, [row for row in _rows(text, mark) if row[0] > header[0]]


def keys_in(titles: list[str]) -> set[str]:
    return {_column(title).key for title in titles} - {""}


def _turned(rows: list[Row]) -> tuple[Row, list[Row]]:
    """A sheet with a character to a column, as rows. Its corner may be left empty."""
    rows = [row for row in rows if any(row[1][1:])]
    if len(rows) * max(len(cells) for _, cells in rows) > _MAX_TURNED_CELLS:
        raise InputError("csv-no-header")
    line = rows[0][0]
    titles, *party = map(list, zip_longest(*(cells for _, cells in rows), fillvalue=""))
    titles[0] = titles[0] or "name"
    return (line, titles), [(line, cells) for cells in party if any(cells)]


def _letters(title: str) -> str:
    return re.sub(r"[\W_]", "", title.lower().replace("ё", "е"))


@cache
def _keys() -> dict[str, str]:
    own = [*map(fold, CreatureTable.model_fields), *_ATTACK_PARTS, *_SKILLS]
    spellings = {key: key for key in own} | CreatureTable.synonyms | _SYNONYMS | russian.COLUMNS
    return {_letters(spelling): key for spelling, key in spellings.items()}


def _column(title: str) -> _Column:
    # "Speed (ft.)" is a speed, but "AC (touch)" is not the AC.
    bare = re.sub(r"\((?:ft|feet|lbs?|max|total|фт|футы|макс)\.?\)| save$", "", title[:80].lower())
    if key := _keys().get(_letters(bare), ""):
        return _Column(title, key)
    numbered = re.fullmatch(r"(\D+)(\d)", _letters(bare))
    if numbered and (key := _keys().get(numbered[1], "")) in _ATTACK_PARTS:
        return _Column(title, key, int(numbered[2]))
    return _Column(title, "")


def _columns(header: Row) -> list[_Column]:
    line, titles = header
    columns: list[_Column] = []
    taken = set()
    for column in map(_column, titles):
        while column.key not in ("", "notes") and (column.key, column.group) in taken:
            if column.key not in _ATTACK_PARTS or column.group > 20:
                raise InputError("key-twice", line=line, key=column.title)
            column = replace(column, group=column.group + 1)
        taken.add((column.key, column.group))
        columns.append(column)
    for key in _REQUIRED:
        if (key, 1) not in taken:
            found = [title[:30] for title in titles[:40] if title]
            raise InputError("csv-column-missing", line=line, key=key, found=found)
    return columns


def _is_remark(cells: list[str]) -> bool:
    first = next(cell for cell in cells if cell)
    return bool(re.match(r"```|#(?![\dA-Z/]+[?!]?$)", first) or _TOTALS.fullmatch(first.lower()))


def _character(cells: list[str], columns: list[_Column], mark: str, rules: str | None) -> Creature:
    if any(cells[len(columns) :]):
        raise InputError("csv-extra-cells", mark=mark)
    filled = [
        (column, _without_unit(_one_figure(column.key, cell)))
        for column, cell in zip(columns, cells, strict=False)
        if cell and column.key != "notes" and (cell.strip("-–—−") or column.key in _MAY_BE_NONE)
    ]
    try:
        creature = creature_from_dict(_table(filled), rules)
    except InputError as error:
        raise _in_column(error, columns) from None
    if ignored := [c.title[:40] for c, _ in filled if not c.key and _letters(c.title)]:
        warning = message("csv-columns-ignored", columns=ignored[:40])
        return replace(creature, warnings=(*creature.warnings, warning))
    return creature


def _one_figure(key: str, cell: str) -> str:
    """The full hit points of "14/16", and the first base attack of "+6/+1"."""
    if key == "hp" and (left := re.fullmatch(r"(\d{1,5}) ?/ ?(\d{1,5})", cell)):
        return max(left.groups(), key=int)
    if key == "bab" and re.fullmatch(r"\+?\d+(?: ?/ ?\+?\d+)+", cell):
        return cell.partition("/")[0].strip()
    return cell


def _without_unit(cell: str) -> str:
    return plain_number(re.sub(r"^([-+−]?[\d.,]+) ?(?:ft|feet|фт|футов|lbs?)\.?$", r"\1", cell))


def _table(filled: list[tuple[_Column, str]]) -> dict[str, Any]:
    table: dict[str, Any] = {}
    skills: dict[str, str] = {}
    groups: dict[int, dict[str, str]] = {}
    for column, cell in filled:
        if column.key in _ATTACK_PARTS:
            groups.setdefault(column.group, {})[column.key] = cell
        elif column.key in _SKILLS:
            skills[column.key] = cell
        elif column.key == "skills":
            skills |= _listed_skills(cell)
        elif column.key:
            table[column.key] = cell
    attacks = [line for _, parts in sorted(groups.items()) for line in _attack_lines(parts)]
    return table | {"skills": skills} | ({"attack": attacks} if attacks else {})


def _listed_skills(cell: str) -> dict[str, str]:
    skills = {}
    for item in filter(str.strip, re.split("[,;]", cell)):
        skill, _, bonus = item.strip().rpartition(" ")
        skills[russian.COLUMNS.get(skill.lower(), skill) or item] = bonus
    return skills


def _attack_lines(parts: dict[str, str]) -> list[Any]:
    """An attack stands whole in one cell, or in a cell each for weapon, bonus and damage."""
    lines = [_as_ranged(parts.pop("ranged"))] if "ranged" in parts else []
    if "attack" in parts:
        is_bonus = re.fullmatch(r"[-+−\d/ ]+", parts["attack"])
        if (part := "bonus" if is_bonus else "weapon") in parts:
            lines.insert(0, parts["attack"])
        else:
            parts[part] = parts["attack"]
    if not parts.keys() - {"attack"}:
        return lines
    bonus = re.sub(r"^(?=\d)", "+", parts.get("bonus", ""))
    damage = "/".join(parts[part] for part in ("damage", "critical") if part in parts)
    words = [parts.get("weapon", "weapon"), bonus, f"({damage})" if damage else ""]
    line = " ".join(filter(None, words))
    return [line if "weapon" in parts else {"text": line, "grip": "one-handed"}, *lines]


def _as_ranged(line: str) -> str:
    return line if "ranged" in line.lower() else re.sub(r"(?<=\d) ?\(", " ranged (", line)


def _in_column(error: InputError, columns: list[_Column]) -> InputError:
    """The error with the user's own title of the column as its place."""
    if error.code == "key-missing" and not error.place:
        error = InputError("csv-cell-empty", place=error.message.args["key"])
    steps = {fold(step) for step in re.split(r"[.\[]", error.place)}
    error.place = next((c.title for c in columns if c.key and fold(c.key) in steps), error.place)
    return error
