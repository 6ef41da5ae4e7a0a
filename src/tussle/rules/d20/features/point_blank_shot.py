"""Point Blank Shot."""

from tussle.engine.combatant import Combatant
from tussle.engine.state import State
from tussle.engine.tally import Tally
from tussle.model.attacks import Attack
from tussle.rules.d20.attack.attack_bonus import RANGED
from tussle.rules.d20.feature_rule import FeatureRule, register
from tussle.rules.d20.space.grid import distance


class PointBlankShot(FeatureRule):
    kind: str = "point blank shot"

    def adjust_attack(
        self, tally: Tally, state: State, owner: Combatant, target: Combatant, attack: Attack
    ) -> None:
        if attack.range and distance(state, owner, target) <= 30:
            tally.add(self.kind, 1, RANGED)

    def adjust_damage(
        self, tally: Tally, state: State, owner: Combatant, target: Combatant, attack: Attack
    ) -> None:
        self.adjust_attack(tally, state, owner, target, attack)


register(PointBlankShot())
