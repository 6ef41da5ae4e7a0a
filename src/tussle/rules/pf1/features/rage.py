"""Rage: so many rounds a day, each paid for with two of fatigue."""

from tussle.engine.combatant import Combatant
from tussle.engine.state import State
from tussle.model.features import Feature
from tussle.rules.d20.feature_rule import register
from tussle.rules.d20.features import rage
from tussle.rules.d20.features.feat_actions import spent
from tussle.rules.d20.features.rage import Raging, rounds_raged
from tussle.rules.pf1 import NAME


class Rage(rage.Rage):
    ends_when_down: bool = True

    def rounds(self, owner: Combatant, feature: Feature) -> int | None:
        usual = 2 + owner.creature.modifier("con") + 2 * owner.creature.hit_dice
        earlier = spent(owner, feature.name) + owner.counter("rounds raged")
        return (feature.amount or usual) - earlier

    def left(self, owner: Combatant, feature: Feature) -> int | None:
        return self.rounds(owner, feature)

    def rounds_spent(self, state: State, owner: Combatant) -> int:
        return rounds_raged(state, owner)

    def fatigue(self, rounds: int) -> int | None:
        return 2 * rounds


register(Rage(), NAME)
register(Raging(Rage()), NAME)
