"""Lunge: 5 ft more of reach in its turn, at −2 AC."""

from tussle.engine.combatant import Combatant
from tussle.engine.edition import ActionRule
from tussle.model.action import Action
from tussle.model.effects import Modifier
from tussle.rules.d20.feature_rule import FeatureRule, register
from tussle.rules.d20.features.feat_actions import Stance
from tussle.rules.d20.space.grid import LUNGING
from tussle.rules.pf1 import NAME


class Lunge(FeatureRule):
    kind: str = LUNGING

    def actions(self) -> list[ActionRule]:
        return [Stretch()]


class Stretch(Stance):
    kind: str = "lunge"
    feat: str = LUNGING
    rule: str = "feature.lunge"

    def modifiers(self, actor: Combatant, action: Action) -> list[Modifier]:
        return [Modifier("ac", -2, source=self.feat)]


register(Lunge(), NAME)
