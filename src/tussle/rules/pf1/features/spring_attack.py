"""Spring Attack: at least 10 ft before the attack, on a foe that was not adjacent."""

from tussle.engine.edition import ActionRule
from tussle.rules.d20.feature_rule import FeatureRule, register
from tussle.rules.d20.features.moving_attacks import Spring
from tussle.rules.pf1 import NAME


class SpringAttack(FeatureRule):
    kind: str = "spring attack"

    def actions(self) -> list[ActionRule]:
        return [Spring(10, 0)]


register(SpringAttack(), NAME)
