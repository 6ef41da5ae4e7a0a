"""Reads how a creature hides: its guise and its DC, its invisibility, its skills by place."""

import re
from dataclasses import replace
from typing import Final

from tussle.model.creature import Creature
from tussle.readers.blocks.qualities import Ability
from tussle.readers.blocks.sheet import Sheet
from tussle.readers.blocks.skills import totals_in_prose
from tussle.readers.effects.features import build_feature
from tussle.rules.d20.registry import entry_for

_GUISES: Final = ["freeze", "camouflage", "transparent"]
_NATURAL: Final = "natural invisibility"
_DC: Final = re.compile(
    r"DC (\d{1,2}) (?:Spot|Perception)|(?:Spot|Perception) check \(DC (\d{1,2})"
)
_SAVE_DC: Final = re.compile(r"DC (\d{1,2})")


def with_lurking(
    creature: Creature, sheet: Sheet, abilities: list[Ability]
) -> tuple[Creature, list[Ability]]:
    """Play what is understood, and return the abilities that are left."""
    left = []
    for ability in abilities:
        prose = sheet.prose(ability.name)
        if ability.name in _GUISES:
            creature = _with_guise(creature, ability.name, prose)
        elif ability.name == "entangle" and "plants within" in prose and _SAVE_DC.search(prose):
            creature = _with_plants(creature, prose)
        elif ability.name.endswith("invisibility") and "even when" in prose:
            creature = replace(creature, traits=creature.traits | {_NATURAL})
        else:
            left.append(ability)
    if _NATURAL in creature.traits:
        kind = _kind_of_invisibility(sheet.prose(_NATURAL), creature.rules)
        creature = replace(creature, traits=creature.traits - {_NATURAL} | {kind})
    return replace(creature, skills=creature.skills | totals_in_prose(creature, sheet)), left


def _with_guise(creature: Creature, kind: str, prose: str) -> Creature:
    if any(feature.kind == kind for feature in creature.features):
        return creature
    dc = _DC.search(prose)
    table: dict[str, object] = {"name": kind} | ({"amount": int(dc[1] or dc[2])} if dc else {})
    return replace(creature, features=(*creature.features, build_feature(table, creature.rules)))


def _with_plants(creature: Creature, prose: str) -> Creature:
    """Where the edition's spell is escaped at its own DC, so is this."""
    dc, feet = int(_SAVE_DC.findall(prose)[0]), re.search(r"within (\d{1,3}) f", prose)
    effect: dict[str, object] = {"radius": int(feet[1])} if feet else {}
    if creature.rules == "pf1":
        effect["bond"] = {"strength": dc, "escape-artist": dc}
    table = {"name": "grasping plants", "dc": dc, "effect": effect}
    return replace(creature, features=(*creature.features, build_feature(table, creature.rules)))


def _kind_of_invisibility(prose: str, rules: str) -> str:
    if "extinguish" in prose:
        return "vanishing"
    at_rest = "motionless" in prose and entry_for("invisible at rest", rules)
    return "invisible at rest" if at_rest else _NATURAL
