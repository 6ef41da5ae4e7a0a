"""Evasion and improved evasion."""

from tussle.engine.combatant import Combatant
from tussle.rules.d20.body.conditions import is_helpless
from tussle.rules.d20.feature_rule import FeatureRule, register


class Evasion(FeatureRule):
    def __init__(self, kind: str, halves_on_failure: int) -> None:
        self.kind = kind
        self.halves_on_failure = halves_on_failure

    def halves_taken(self, owner: Combatant, save: str, saved: bool) -> int:
        if save != "ref" or is_helpless(owner):
            return 2
        return 0 if saved else self.halves_on_failure


register(Evasion("evasion", 2))
register(Evasion("improved evasion", 1))
