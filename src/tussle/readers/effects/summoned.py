"""The bundled creature of a summons, perhaps celestial or fiendish, or of a change of shape."""

from dataclasses import replace
from functools import cache
from typing import Final

from tussle.model.creature import Creature, Reduction
from tussle.model.messages import unknown
from tussle.rules.d20.body.forms import HUMANOID

_ENERGIES: Final = {"celestial": ["acid", "cold", "electricity"], "fiendish": ["cold", "fire"]}
_IN_RUSSIAN: Final = {"celestial": "с небес", "fiendish": "из преисподней"}
_OVERCOME_BY: Final = {"celestial": "evil", "fiendish": "good"}
# From so many Hit Dice: energy resistance, and damage reduction.
_STEPS: Final = {
    "3.5": [(12, 10, 10), (8, 10, 5), (4, 5, 5), (0, 5, 0)],
    "pf1": [(11, 15, 10), (5, 10, 5), (0, 5, 0)],
}


@cache
def summoned_creature(name: str, rules: str) -> Creature:
    from tussle.readers.bundled import bundled_creatures, find_bundled  # which read spells

    template, _, base = name.lower().partition(" ")
    creature = find_bundled(base if template in _ENERGIES else name, rules)
    if creature is None:
        raise unknown("value", name, [each.name for each in bundled_creatures(rules)])
    return _with_template(creature, template) if template in _ENERGIES else creature


def body_named(name: str, rules: str) -> Creature:
    return HUMANOID if name.lower() == HUMANOID.name.lower() else summoned_creature(name, rules)


def _with_template(creature: Creature, template: str) -> Creature:
    """Its defences. The template's smite is left out."""
    dice, pathfinder = creature.hit_dice, creature.rules == "pf1"
    steps = _STEPS.get(creature.rules, _STEPS["3.5"])
    resistance, reduction = next((r, dr) for least, r, dr in steps if dice >= least)
    bypass = frozenset([_OVERCOME_BY[template] if pathfinder else "magic"])
    challenge = int(creature.challenge) if creature.challenge.isdigit() else 0
    return replace(
        creature,
        name=f"{template.title()} {creature.name.lower()}",
        translations={
            language: f"{name} ({_IN_RUSSIAN[template]})"
            for language, name in creature.translations.items()
            if language == "ru"
        },
        type=creature.type if pathfinder else "magical beast",
        senses=creature.senses | {"darkvision": 60},
        resistances=dict.fromkeys(_ENERGIES[template], resistance) | creature.resistances,
        reductions=(Reduction(reduction, (bypass,)),) if reduction else creature.reductions,
        spell_resistance=challenge + (dice >= 5) + 5 if pathfinder else min(25, dice + 5),
    )
