"""Which unplayed abilities leave the game master nothing to do, by `data/no-effect.toml`."""

import re
import tomllib
from functools import cache
from importlib.resources import files
from typing import Final

NO_EFFECT: Final = "no-effect"
IN_THE_FIGURES: Final = "in-the-figures"
MATTERS: Final = "matters"
_BY_TEXT: Final = "by-their-text"


@cache
def _patterns() -> dict[str, re.Pattern[str]]:
    text = (files("tussle") / "data" / "no-effect.toml").read_text(encoding="utf-8")
    return {
        bearing: re.compile("|".join([name for names in groups.values() for name in names]))
        for bearing, groups in tomllib.loads(text).items()
    }


def bearing_of(name: str, text: str = "") -> str:
    """How an ability or a feat that has no rule bears on a fight."""
    patterns = _patterns()
    if patterns[_BY_TEXT].search(text.lower()):
        return NO_EFFECT
    if not re.search(r"(?i)\bdc \d", text):
        for bearing in (NO_EFFECT, IN_THE_FIGURES):
            if patterns[bearing].fullmatch(name.partition(" (")[0]):
                return bearing
    return MATTERS
