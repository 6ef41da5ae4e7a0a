"""Rage: once a fight, for 3 rounds and its new Constitution modifier; then fatigue for the rest."""

from tussle.engine.combatant import Combatant
from tussle.model.features import Feature
from tussle.rules.d20.body.modifiers import total_of
from tussle.rules.d20.feature_rule import register
from tussle.rules.d20.features import rage
from tussle.rules.d20.features.rage import Raging
from tussle.rules.dnd35 import NAME


class Rage(rage.Rage):
    def uses(self, owner: Combatant, feature: Feature) -> int:
        return feature.uses or 1 + owner.creature.hit_dice // 4

    def rounds(self, owner: Combatant, feature: Feature) -> int | None:
        if owner.counter("rounds raged"):
            return 0
        gains = [] if feature.effect is None else list(feature.effect.modifiers)
        usual = 3 + owner.creature.modifier("con") + total_of(gains, "con") // 2
        return feature.amount or max(1, usual)

    def fatigue(self, rounds: int) -> int | None:
        return None


register(Rage(), NAME)
register(Raging(Rage()), NAME)
