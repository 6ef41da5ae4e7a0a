"""Knows the files of other programs that are not read, so as to say what to export instead."""

import re
from typing import Final

from tussle.model.messages import InputError

_HEAD: Final = 500_000
# The code of the refusal, and patterns that must all be found.
_SIGNS: Final = [
    ("foundry-actor", [r"\A[\s\[]*\{", r'"type": ?"(?:npc|character)"', r'"(?:system|data)": ?\{']),
    ("pcgen-character", [r"(?m)^PCGVERSION:"]),
    ("pcgen-character", [r"\A\s*<", r"<character>", r"<export>", r"<basics>"]),
    ("hero-lab-xml", [r"\A\s*<", r'<document signature="(?:Hero Lab|Portfolio)']),
    (
        "full-character-sheet",
        [
            r"(?i)wounds ?/ ?current hp|current vitality",
            r"(?i)\btemp(?:orary)?\b.{0,80}\s*\b(?:score|mod)",
        ],
    ),
]


def refuse_other_programs(text: str) -> None:
    for code, patterns in _SIGNS:
        if all(re.search(pattern, text[:_HEAD]) for pattern in patterns):
            raise InputError(code)
