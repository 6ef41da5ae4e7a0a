"""Marks where each special ability of a Hero Lab export ends."""

import re
from typing import Final

_SECTION: Final = re.compile(r"(?im)^-{5,} *\nspecial abilities *\n-{5,} *\n((?:[^\n]+\n?)*)")
# Each entry has a line, and a feat's or a sense's has no "(Ex)": "Cleave If you hit a foe…".
_UNTAGGED: Final = re.compile(
    r"(?m)^(?![^\n]{0,70}\((?:Ex|Su|Sp)\))"
    r"(?=[A-Z][\w'-]+:?(?: (?:of|to|the|vs\.?|and|\([^()\n]{1,60}\)|[-+\d/]+))* [A-Z+])"
    r"(?!(?:The|An?|If|It|Its|You|Your|This|When|On|In|As) )"
)
_SMALL_PRINT: Final = re.compile(
    r"(?im)^(?:hero lab\W{0,4} and the hero lab|pathfinder\W{0,4} and associated marks"
    r"|(?:created|generated) (?:with|using|by) (?:hero lab|pcgen)|section 15\b"
    r"|system reference document.{0,30}copyright|open game license v).*"
)


def with_entries_ended(text: str) -> str:
    """A heading of no meaning ends the passage above it. Lines keep their numbers."""
    text = _SECTION.sub(_ended, text)
    return _SMALL_PRINT.sub("Description\r", text)


def _ended(section: re.Match[str]) -> str:
    head = section[0].removesuffix(section[1])
    return head + _UNTAGGED.sub("Description\r", section[1])
