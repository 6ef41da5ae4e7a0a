"""The spells that a cleric or a druid may cast in place of a prepared one. No block lists them."""

import re
from dataclasses import replace
from typing import Final

from tussle.model.creature import Creature
from tussle.model.effects import ANY_PREPARED
from tussle.readers.blocks.sheet import Sheet
from tussle.readers.effects.spells import Caster, build_spell
from tussle.rules.d20.body.spellbook import prepared_from

_GRADES: Final = ["light", "moderate", "serious", "critical"]
_NUMERALS: Final = ["i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"]
_PRINTED: Final = "spontaneous casting"


def _wounds(verb: str) -> list[str]:
    return [f"{mass}{verb} {grade} wounds" for mass in ("", "mass ") for grade in _GRADES]


def _by_level(creature: Creature, sheet: Sheet) -> list[str]:
    """From the first level up. Empty where the block does not tell which way a cleric leans."""
    classes = f"{sheet['class']} {sheet['type']} {sheet['spells'][:30]}".lower()
    if re.search(r"\bdruid \d", classes):
        return [f"summon nature's ally {each}" for each in _NUMERALS]
    kinds = {each.kind for each in creature.features}
    if not re.search(r"\bcleric \d", classes):
        return []
    if kinds & {"channel negative energy", "rebuke undead"}:
        return _wounds("inflict")
    return _wounds("cure") if kinds & {"channel positive energy", "turn undead"} else []


def with_spontaneous_spells(creature: Creature, sheet: Sheet) -> Creature:
    caster = Caster(creature.caster_level, creature.rules, creature.abilities)
    spells = []
    for level, name in enumerate(_by_level(creature, sheet) if creature.caster_level else [], 1):
        uses = sum(each.uses for each in prepared_from(creature, level))
        if uses:
            table = {"name": name, "level": level, "uses": uses, "slots": ANY_PREPARED}
            spells.append(build_spell(table, caster))
    if not spells:
        return creature
    reminders = tuple(each for each in creature.reminders if each.name != _PRINTED)
    return replace(creature, spells=(*creature.spells, *spells), reminders=reminders)
