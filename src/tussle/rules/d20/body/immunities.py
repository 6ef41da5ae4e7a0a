"""Whom an effect cannot touch: by immunity, by kind, by Hit Dice, or after a save."""

from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.state import State
from tussle.model.effects import AFFECTS_OBJECTS, ALIGNED, GROUPS, Effect
from tussle.model.sizes import size_name
from tussle.rules.d20.body.conditions import DEGREES
from tussle.rules.d20.body.holdable import moves_freely
from tussle.rules.d20.body.wards import bars_control
from tussle.rules.d20.feature_rule import handlers_of
from tussle.rules.d20.hooks import edition

# Stat blocks name an immunity by its cause.
_WARDED_BY: Final = {
    "asleep": "sleep",
    "blinded": "blindness",
    "confused": "confusion",
    "cowering": "fear",
    "nauseated": "nausea",
    "paralysed": "paralysis",
    "petrified": "petrification",
    "stunned": "stunning",
    **DEGREES,
}


_HINDRANCES: Final = ("paralysis", "entangled")


def is_unliving(combatant: Combatant) -> bool:
    return combatant.creature.type == "undead" or combatant.creature.type == "construct"


def is_warded(combatant: Combatant, what: str) -> bool:
    """Immune for as long as an effect lasts."""
    for active in combatant.effects:  # noqa: SIM110 - asked too often for a generator
        if what in active.effect.wards:
            return True
    return False


def is_immune(state: State, combatant: Combatant, what: str) -> bool:
    """By its stat block, its type or a subtype."""
    creature, by_type = combatant.creature, edition(state).type_immunities
    if what in creature.immunities or (what in _HINDRANCES and moves_freely(combatant)):
        return True
    if what == "poison" and "gaseous" in combatant.conditions:
        return True
    if what in handlers_of(combatant).immunities or is_warded(combatant, what):
        return True
    if what in by_type.get(creature.type, ()):
        return True
    for subtype in creature.subtypes:
        if what in by_type.get(subtype, ()):
            return True
    for trait in creature.traits:  # it may have another type's, as "undead traits"
        if trait.endswith(" traits") and what in by_type.get(trait.removesuffix(" traits"), ()):
            return True
    return False


def is_immune_to(state: State, combatant: Combatant, condition: str) -> bool:
    cause = _WARDED_BY.get(condition)
    return is_immune(state, combatant, condition) or bool(
        cause and is_immune(state, combatant, cause)
    )


def _is_in(group: str, source: Combatant | None, target: Combatant) -> bool:
    creature = target.creature
    if group in ALIGNED:
        return ALIGNED[group] in creature.alignment or group in creature.subtypes
    if group == "living":
        return not is_unliving(target)
    if group == "allies" or group == "foes":
        return source is None or (source.side == target.side) == (group == "allies")
    if group == "own-kind":
        return source is not None and source.creature.name == creature.name
    if group == "fewer-hit-dice":
        return source is None or creature.hit_dice < source.creature.hit_dice
    return group == size_name(target.size) or group == creature.type or group in creature.subtypes


def _withstood(source: Combatant | None, effect: Effect) -> str:
    """The name of a counter."""
    return f"withstood {effect.name} of {'' if source is None else source.name}"


def withstand(source: Combatant | None, target: Combatant, effect: Effect) -> None:
    """That effect from that source cannot touch it again in this fight."""
    target.set_counter(_withstood(source, effect), 1)


def is_meant_for(source: Combatant | None, target: Combatant, effect: Effect) -> bool:
    """It must be in each group of `only`, and of one of the types there."""
    types = [name for name in effect.only if name not in GROUPS]
    if types and not any(_is_in(name, source, target) for name in types):
        return False
    return all(_is_in(name, source, target) for name in effect.only if name in GROUPS)


def can_affect(state: State, source: Combatant | None, target: Combatant, effect: Effect) -> bool:
    if effect.only and not is_meant_for(source, target, effect):
        return False
    if effect.spares and any(_is_in(name, source, target) for name in effect.spares):
        return False
    if 0 < effect.max_hit_dice < target.creature.hit_dice:
        return False
    if 0 < effect.max_hp < target.hp or is_warded(target, effect.name):
        return False
    if effect.caster_level and effect.name in target.creature.immunities:  # to that one spell
        return False
    if target.effects and bars_control(source, target, effect):
        return False
    if target.counters and target.counter(_withstood(source, effect)):
        return False
    if target.conditions and _cannot_sense(target, effect):
        return False
    if _needs_a_living_body(effect) and is_immune(state, target, "fortitude effects"):
        return False
    return not any(is_immune(state, target, tag) for tag in effect.tags)


def _cannot_sense(target: Combatant, effect: Effect) -> bool:
    if "blinded" in target.conditions and ("visual" in effect.tags or "gaze" in effect.tags):
        return True
    return "deafened" in target.conditions and "sonic" in effect.tags and not effect.damage


def _needs_a_living_body(effect: Effect) -> bool:
    """It allows a Fortitude save, and would do nothing to an object, as damage would."""
    if effect.save is None or effect.save.kind != "fort":
        return False
    return not effect.damage and AFFECTS_OBJECTS not in effect.tags
