"""Rewrites tables as plain lines: a table of several creatures becomes one block after another."""

import re
from dataclasses import replace
from itertools import groupby
from typing import Final

from tussle.readers.blocks.labels import ASIDE, SIZE, fits_label, leading_label
from tussle.readers.blocks.markup import Line
from tussle.readers.blocks.phrases import mask_brackets
from tussle.readers.blocks.wrapping import PART

MAX_COLUMNS: Final = 12
_FEWEST_STACKED: Final = 4
_HEALTH_FIRST: Final = re.compile(r"(?i)(hp:? [\d/]{1,9})[,;\s]{1,3}(?=ac:? \d)")
_SUMMARY: Final = re.compile(
    r"(?i)([^\t:;]{2,80}?)(?:: |\t| [—-] |, )(?=(?:hp|ac|init)\W{1,3}\d)"
    r"(?=.*\bhp\W{1,3}\d)(?=.*\bac\W{1,3}\d)(?=.*\b(?:init|fort|saves|bab))"
)


def flatten_tables(lines: list[Line]) -> list[Line]:
    flat: list[Line] = []
    lines = [part for line in _whole_rows(lines) for part in _unfolded(line)]
    for tabular, group in groupby(lines, key=lambda line: "\t" in line.text):
        run = list(group)
        flat += _table(run) if tabular else run
    return _unstacked(flat)


def _whole_rows(lines: list[Line]) -> list[Line]:
    """Join a table's row that was copied with the line breaks of its cells."""
    rows: list[Line] = []
    width = 0  # the tabs in the last whole row
    for line in lines:
        last = rows[-1].text if rows else ""
        joined = f"{last} {line.text}"
        label = joined.partition("\t")[0].rstrip(": ")
        labelled = 0 < len(last) < 1000 and "\t" in line.text and _is_one_label(label)
        in_label = "\t" not in last and not re.search(r"[:\d]", last)
        in_value = 0 < last.count("\t") < width == joined.count("\t")
        if labelled and (in_label or (in_value and not leading_label(line.text))):
            rows[-1] = replace(rows[-1], text=joined)
        else:
            width = last.count("\t") if leading_label(last, whole=True) else width
            rows.append(line)
    return rows


def _is_one_label(text: str) -> bool:
    return len(text) < 30 and bool(leading_label(f"{text}: 1", whole=True))


def _unfolded(line: Line) -> list[Line]:
    """Give lines of their own to the name, AC and hit points of "Guard: AC 16, hp 11, Init +1"."""
    if health := _HEALTH_FIRST.match(line.text):
        return [replace(line, text=part) for part in (health[1], line.text[health.end() :])]
    found = _SUMMARY.match(mask_brackets(line.text)) if 25 < len(line.text) < 600 else None
    if not found or leading_label(line.text) or ASIDE.search(line.text):
        return [line]
    if re.search(rf"(?i)\b(?:{SIZE})\b|\d+d\d", found[1]):  # the middle of an inline block
        return [line]
    name, figures = line.text[: found.end(1)], line.text[found.end() :].replace("\t", "; ")
    parts = re.split(r"(?i)(?<=[,;]) (?=(?:hp|ac)\W{1,3}\d)", figures)
    parts.sort(key=lambda part: not part.lower().startswith("ac"))  # so that each opens alike
    return [replace(line, text=name), *(replace(line, text=part, level=0) for part in parts)]


def _unstacked(lines: list[Line]) -> list[Line]:
    """Pair up a PDF's table that was copied by columns: all the labels, then all the values."""
    paired: list[Line] = []
    labels: list[Line] = []
    index = 0
    while index < len(lines):
        line = lines[index]
        if line.text.endswith(":") and len(line.text) < 30 and leading_label(line.text):
            labels.append(line)
            index += 1
            continue
        values = lines[index : index + len(labels)]
        pairs = list(zip(labels, values, strict=False))
        if len(values) == len(labels) >= _FEWEST_STACKED and all(
            fits_label(label.text, value.text) for label, value in pairs
        ):
            paired += [replace(value, text=f"{label.text} {value.text}") for label, value in pairs]
            index += len(labels)
        else:
            paired += [*labels, line]
            index += 1
        labels = []
    return paired + labels


def _table(rows: list[Line]) -> list[Line]:
    cells = [_cells(row.text) for row in rows]
    if _is_headed(cells):
        return [
            replace(row, text=f"{label.rstrip(':')}: {value}")
            for row, values in zip(rows[1:], cells[1:], strict=True)
            for label, value in zip(cells[0], values, strict=True)
            if value
        ]
    widths = [
        len(row) - 1
        for row in cells
        if leading_label(f"{row[0]}: 1d1") in ("hd", "ac", "hp", "init")
        and all(re.match(r"[+-]?\d", cell) for cell in row[1:])
    ]
    if len(widths) < 2 or not 1 < min(widths) <= MAX_COLUMNS:
        return [replace(row, text=_joined(each)) for row, each in zip(rows, cells, strict=True)]
    width = min(widths)
    # A copied table often loses the empty corner above the labels.
    cells = [
        ["", *row] if len(row) == width and not leading_label(f"{row[0]}: 1d1") else row
        for row in cells
    ]
    named = not re.search("size|type", cells[0][0].lower()) and not leading_label(
        f"{cells[0][0]}: 1d1"
    )
    lines = []
    for column in range(1, width + 1):
        for row, each in zip(rows, cells, strict=True):
            # A cell that spans the table belongs to every column.
            value = each[column] if column < len(each) else each[1] if len(each) == 2 else ""
            if named and row is rows[0]:
                lines.append(replace(row, text=value, column=True))
            elif value:
                lines.append(replace(row, text=_joined([each[0], value])))
    return lines


def _is_headed(cells: list[list[str]]) -> bool:
    """Whether the labels stand in the first row, over one creature's figures or named ones'."""
    labels = [cell.rstrip(":") for cell in cells[0]]
    return (
        len(labels) > 2
        and len(cells) > 1
        and (len(cells) == 2 or labels[0].lower() == "name")
        and all(len(row) == len(labels) for row in cells)
        and all(PART.fullmatch(cell) or leading_label(f"{cell}: 1", whole=True) for cell in labels)
    )


def _cells(text: str) -> list[str]:
    cells = text.rstrip("\t").split("\t")
    label, colon, value = cells[0].partition(":")
    if colon and value.strip() and len(cells) > 1 and leading_label(cells[0]):
        cells[:1] = [label, value.strip()]  # the first value slipped into the label's cell
    return cells


def _joined(cells: list[str]) -> str:
    filled = [cell for cell in cells if cell]
    if len(filled) == 2 and filled[0].lower() == "name":
        return f"Name: {filled[1].replace(':', ', ')}"
    if len(filled) == 2 and leading_label(f"{filled[0].rstrip(' :')}: 1d1", whole=True):
        return f"{filled[0].rstrip(' :')}: {filled[1]}"
    return " ".join(filled)
