"""Penetrating Strike: its chosen weapons ignore some damage reduction."""

from tussle.engine.combatant import Combatant
from tussle.engine.state import State
from tussle.rules.d20.feature_rule import Blow, FeatureRule, register
from tussle.rules.pf1 import NAME


class PenetratingStrike(FeatureRule):
    def __init__(self, kind: str, points: int) -> None:
        self.kind = kind
        self.points = points

    def adjust_blow(self, blow: Blow, state: State, owner: Combatant, target: Combatant) -> None:
        name = blow.attack.name
        if any(feat.startswith("weapon focus") and name in feat for feat in owner.creature.feats):
            blow.pierces = max(blow.pierces, self.points)


register(PenetratingStrike("penetrating strike", 5), NAME)
register(PenetratingStrike("greater penetrating strike", 10), NAME)
