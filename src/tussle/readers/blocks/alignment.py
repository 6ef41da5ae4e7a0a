"""Reads an alignment, which is printed as letters or in words."""

import re
from typing import Final

from tussle.model.creature import ALIGNMENTS
from tussle.readers.blocks.sheet import Sheet

# The tables of true dragons leave it to the colour.
_DRAGONS: Final = {
    **dict.fromkeys(["black", "red", "white"], "CE"),
    **dict.fromkeys(["blue", "green"], "LE"),
    **dict.fromkeys(["brass", "copper"], "CG"),
    **dict.fromkeys(["bronze", "gold", "silver"], "LG"),
}


def parse_alignment(text: str) -> str:
    """ "CE" for "ce" or "Usually chaotic evil". Empty where it does not say one."""
    text = re.sub(r"(?i)^(?:always|usually|often|any|true) ", "", text.strip()).lower()
    letters = text.partition(" ")[0].strip(".;").upper()
    if letters in ALIGNMENTS:
        return letters
    if pair := re.match(r"(lawful|neutral|chaotic) (good|neutral|evil)\b", text):
        return (pair[1][0] + pair[2][0]).upper().replace("NN", "N")
    # "Evil (any)" leaves law and chaos open, which no rule asks about.
    single = re.match(r"(good|evil|neutral)\b", text)
    return {"good": "NG", "evil": "NE", "neutral": "N"}[single[1]] if single else ""


def read_alignment(sheet: Sheet) -> str:
    """From its own line, or from just before the size."""
    before = re.search(r"\b([LNC][GNE]|N)\s*$", sheet.fields.get("class", ""))
    found = parse_alignment(sheet["alignment"]) or parse_alignment(sheet["type"])
    colour = re.search(rf"\b({'|'.join(_DRAGONS)}) dragon\b", sheet.name.lower())
    if not found and colour and "true dragon" in sheet["qualities"]:
        return _DRAGONS[colour[1]]
    return found or (parse_alignment(before[1]) if before else "")
