"""Spring Attack: at least 5 ft before the attack, and 5 after it."""

from tussle.engine.edition import ActionRule
from tussle.rules.d20.feature_rule import FeatureRule, register
from tussle.rules.d20.features.moving_attacks import Spring
from tussle.rules.dnd35 import NAME


class SpringAttack(FeatureRule):
    kind: str = "spring attack"

    def actions(self) -> list[ActionRule]:
        return [Spring(5, 5)]


register(SpringAttack(), NAME)
