"""Diehard."""

from tussle.engine.combatant import DISABLED, Combatant, Health
from tussle.rules.d20.feature_rule import FeatureRule, register


class Diehard(FeatureRule):
    kind: str = "diehard"

    def health_when_down(self, owner: Combatant) -> Health | None:
        return DISABLED


register(Diehard())
