"""Deadly Aim: a penalty on shots, for twice as much damage."""

from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.edition import ActionRule
from tussle.engine.state import State
from tussle.engine.tally import Tally
from tussle.model.attacks import Attack
from tussle.rules.d20.feature_rule import FeatureRule, register
from tussle.rules.d20.features.feat_actions import Stance
from tussle.rules.pf1 import NAME

DEADLY_AIM: Final = "feature.deadly-aim"


def aim_penalty(owner: Combatant) -> int:
    return 1 + owner.creature.bab // 4


class DeadlyAim(FeatureRule):
    kind: str = "deadly aim"

    def actions(self) -> list[ActionRule]:
        return [TakeAim()]

    def adjust_attack(
        self, tally: Tally, state: State, owner: Combatant, target: Combatant, attack: Attack
    ) -> None:
        if attack.range and self.kind in owner.marks:
            tally.add(self.kind, -aim_penalty(owner), DEADLY_AIM)

    def adjust_damage(
        self, tally: Tally, state: State, owner: Combatant, target: Combatant, attack: Attack
    ) -> None:
        if attack.range and not attack.touch and self.kind in owner.marks:
            tally.add(self.kind, 2 * aim_penalty(owner), DEADLY_AIM)


class TakeAim(Stance):
    kind: str = "deadly-aim"
    feat: str = "deadly aim"
    rule: str = DEADLY_AIM


register(DeadlyAim(), NAME)
