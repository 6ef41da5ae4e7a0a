"""Fear and tiredness grow worse with each new cause."""

from typing import Final

_SCALES: Final = (("shaken", "frightened", "panicked"), ("fatigued", "exhausted"))


def _degree(scale: tuple[str, ...], conditions: frozenset[str]) -> int:
    return max([0, *[n + 1 for n, name in enumerate(scale) if name in conditions]])


def combined(causes: list[frozenset[str]]) -> list[str]:
    """What these causes come to together, on each scale that two or more of them are on."""
    found = []
    for scale in _SCALES:
        degrees = [degree for cause in causes if (degree := _degree(scale, cause))]
        if len(degrees) > 1:
            found.append(scale[min(len(scale), sum(degrees)) - 1])
    return found
