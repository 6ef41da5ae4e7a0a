"""Arcane Strike: for a round its weapons are magic, and deal more."""

from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.edition import ActionRule, Cost
from tussle.engine.state import State
from tussle.engine.tally import Tally
from tussle.model.attacks import Attack
from tussle.rules.d20.feature_rule import Blow, FeatureRule, register
from tussle.rules.d20.features.feat_actions import Stance
from tussle.rules.d20.turns.costs import SWIFT
from tussle.rules.pf1 import NAME

ARCANE_STRIKE: Final = "feature.arcane-strike"


class ArcaneStrike(FeatureRule):
    kind: str = "arcane strike"

    def actions(self) -> list[ActionRule]:
        return [Imbue()]

    def adjust_damage(
        self, tally: Tally, state: State, owner: Combatant, target: Combatant, attack: Attack
    ) -> None:
        if self.kind in owner.marks:
            tally.add(self.kind, min(5, 1 + owner.creature.caster_level // 5), ARCANE_STRIKE)

    def adjust_blow(self, blow: Blow, state: State, owner: Combatant, target: Combatant) -> None:
        if self.kind in owner.marks:
            blow.qualities = blow.qualities | {"magic"}


class Imbue(Stance):
    kind: str = "arcane-strike"
    feat: str = "arcane strike"
    rule: str = ARCANE_STRIKE
    costs: Cost = SWIFT


register(ArcaneStrike(), NAME)
