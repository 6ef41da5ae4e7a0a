"""core.effect: an effect that does one thing to some creatures and another to the rest."""

from tussle.engine.combatant import Combatant
from tussle.model.effects import Effect
from tussle.rules.d20.body.immunities import is_meant_for


def variant_for(source: Combatant | None, target: Combatant, effect: Effect) -> Effect:
    """The first of its `instead` that is meant for the target, or else the effect itself."""
    for other in effect.instead:
        too_strong = 0 < other.max_hit_dice < target.creature.hit_dice or (
            0 < other.max_hp < target.hp
        )
        if not too_strong and is_meant_for(source, target, other):
            return other
    return effect


def by_variant(
    source: Combatant | None, targets: list[Combatant], effect: Effect
) -> list[tuple[Effect, list[Combatant]]]:
    if not effect.instead:
        return [(effect, targets)]
    return [
        (variant, [each for each in targets if variant_for(source, each, effect) is variant])
        for variant in (effect, *effect.instead)
    ]
