"""What each type of creature is immune to."""

from typing import Final

_NO_METABOLISM: Final = ["poison", "sleep", "paralysis", "stunning"]
_NOT_ALIVE: Final = [
    *_NO_METABOLISM,
    *("mind-affecting", "disease", "death", "ability drain", "energy drain"),
    *("fatigue", "fortitude effects", "nonlethal", "bleed", "inhaled"),
]

IMMUNITIES: Final = {
    "construct": [*_NOT_ALIVE, "ability damage"],
    "dragon": ["sleep", "paralysis"],
    "elemental": [*_NO_METABOLISM, "inhaled"],
    "elf": ["sleep"],
    "ooze": [*_NO_METABOLISM, "mind-affecting", "polymorph", "gaze", "visual", "illusion"],
    "plant": [*_NO_METABOLISM, "mind-affecting", "polymorph"],
    "undead": [*_NOT_ALIVE, "physical ability damage"],
    "vermin": ["mind-affecting"],
}
