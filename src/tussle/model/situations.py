"""Where a printed skill bonus holds: "stealth (undergrowth, forest)" is a skill of its own."""

from typing import Final

BRIGHT_LIGHT: Final = "bright light"
DIM_LIGHT: Final = "dim light"
OUTDOORS: Final = "outdoors"
LURKING: Final = "lying in wait"
FLYING: Final = "in flight"

# The situations that each terrain, footing and condition of a scene makes.
MADE_BY: Final = {
    "desert": ["sand"],
    "dunes": ["sand"],
    "sandstorm": ["sand"],
    "sparse-forest": ["forest"],
    "medium-forest": ["forest"],
    "dense-forest": ["forest"],
    "rugged-hills": ["stone"],
    "mountains": ["stone"],
    "scree": ["stone"],
    "moor": ["swamp"],
    "swamp": ["swamp"],
    "bog": ["swamp"],
    "clear-water": ["water"],
    "murky-water": ["water"],
    "darkness": ["darkness"],
    "moonlight": [DIM_LIGHT],
    "starlight": [DIM_LIGHT],
    "sunlight": [BRIGHT_LIGHT, "sunlight"],
    "smoke": ["smoke"],
    "undergrowth": ["undergrowth"],
    "heavy-undergrowth": ["undergrowth", "heavy undergrowth"],
    "tall-grass": ["tall grass"],
    "stone": ["stone"],
    "underground": ["underground", "stone"],
    "snow": ["snow"],
    "webs": ["webs"],
    "lair": ["lair"],
}
SITUATIONS: Final = frozenset(
    [OUTDOORS, LURKING, FLYING, *[name for names in MADE_BY.values() for name in names]]
)


def conditional_skill(skill: str, situations: list[str]) -> str:
    return f"{skill} ({', '.join(situations)})"


def split_skill(name: str) -> tuple[str, list[str]]:
    """The skill, and the situations in any of which its figure holds."""
    skill, _, rest = name.partition(" (")
    return skill, rest.removesuffix(")").split(", ") if rest else []
