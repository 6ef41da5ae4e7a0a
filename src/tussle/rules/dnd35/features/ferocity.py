"""Ferocity: it fights on with no penalty."""

from tussle.engine.combatant import HEALTHY, Combatant, Health
from tussle.rules.d20.feature_rule import FeatureRule, register
from tussle.rules.dnd35 import NAME


class Ferocity(FeatureRule):
    kind: str = "ferocity"

    def health_when_down(self, owner: Combatant) -> Health | None:
        return HEALTHY


register(Ferocity(), NAME)
