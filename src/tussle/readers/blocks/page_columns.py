"""Untangles a PDF page whose two columns were copied side by side."""

import re
from collections import Counter
from typing import Final

from tussle.model.messages import InputError

_FIELD: Final = (
    r"(?:(?:Init(?:iative)?|AC|Armor Class|hp|Hit Dice|Fort|Speed|Space|Str|Base At\w+|XP)"
    r":? [+–−-]?\d"
    r"|(?:Melee|Ranged|Feats|Skills|Saves|Abilities|Special Attacks|Attack):? \w"
    r"|DEFENSE|OFFENSE|STATISTICS)"
)
_RIGHT: Final = re.compile(rf"(?:  |\t)(?={_FIELD})")
_FEWEST: Final = 4  # lines of the right column that open with a label
_NARROWEST: Final = 24
_TWICE: Final = re.compile(
    r"(?m)^ *(?:AC \d+, touch|hp \d+ \(|Init [+–−-]\d+;)[^\n]{0,90} "
    r"(?:AC \d+, touch|hp \d+ \(\d+d|Init [+–−-]\d+;)"
)


def untangled(text: str) -> str:
    """Each page's left column, and then its right one."""
    text = "\f".join(map(_page, text.split("\f")))
    doubled = [line for line in _TWICE.findall(text) if line.count(line.split()[0] + " ") > 1]
    if len(doubled) > 1:  # with no gutter left, nothing tells where a line's second half begins
        raise InputError("columns-run-together")
    return text


def _page(page: str) -> str:
    if len(_RIGHT.findall(page)) < _FEWEST:
        return page
    lines = page.split("\n")
    tabbed = [line for line in lines if re.fullmatch(rf"{_FIELD}[^\t]*\t{_FIELD}[^\t]*", line)]
    if len(tabbed) >= _FEWEST:
        halves = [line.partition("\t")[::2] for line in lines]
    else:
        starts = Counter(found.end() for line in lines for found in _RIGHT.finditer(line[:200]))
        edge, count = max(
            starts.items(), key=lambda each: (each[0] >= _NARROWEST, each[1]), default=(0, 0)
        )
        crossing = sum(bool(line[edge - 2 : edge].strip()) for line in lines)
        if count < _FEWEST or edge < _NARROWEST or crossing > count // 2:
            return page
        halves = [_halves(line, edge) for line in lines]
    left, right = ([half.strip() for half in column] for column in zip(*halves, strict=True))
    return "\n".join([*left, *right])


def _halves(line: str, edge: int) -> tuple[str, str]:
    """A line that runs across the gutter, as a page's heading does, stays whole."""
    return (line, "") if line[edge - 2 : edge].strip() else (line[:edge], line[edge:])
