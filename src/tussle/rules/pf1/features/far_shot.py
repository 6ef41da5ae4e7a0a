"""Far Shot: half the penalty for range."""

from tussle.engine.combatant import Combatant
from tussle.engine.state import State
from tussle.engine.tally import Tally
from tussle.model.attacks import Attack
from tussle.rules.d20.attack.attack_bonus import RANGED
from tussle.rules.d20.feature_rule import FeatureRule, register
from tussle.rules.d20.space.grid import distance
from tussle.rules.pf1 import NAME


class FarShot(FeatureRule):
    kind: str = "far shot"

    def adjust_attack(
        self, tally: Tally, state: State, owner: Combatant, target: Combatant, attack: Attack
    ) -> None:
        if attack.range:
            tally.add(self.kind, max(0, distance(state, owner, target) - 1) // attack.range, RANGED)


register(FarShot(), NAME)
