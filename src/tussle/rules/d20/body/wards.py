"""core.protection: a ward against the creatures of one alignment."""

from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.register import rule
from tussle.engine.steps import NO_FLAGS
from tussle.model.effects import ALIGNED, CONTROL, Effect

PROTECTION: Final = rule("core.protection")

_CONTROLLED: Final = frozenset(["charmed", "dominated"])


def alignments_of(who: Combatant | None) -> frozenset[str]:
    if who is None:
        return NO_FLAGS
    letters, subtypes = who.creature.alignment, who.creature.subtypes
    return frozenset(
        [name for name, mark in ALIGNED.items() if mark in letters or name in subtypes]
    )


def bars_control(source: Combatant | None, target: Combatant, effect: Effect) -> bool:
    """Whether a ward keeps this charm or domination off."""
    own = effect.conditions if effect.then is None else effect.conditions + effect.then.conditions
    if _CONTROLLED.isdisjoint(own):
        return False
    barred = [CONTROL, *[f"{CONTROL} by the {name}" for name in alignments_of(source)]]
    return any(not active.effect.wards.isdisjoint(barred) for active in target.effects)
