"""Far Shot: longer range increments."""

from tussle.model.attacks import Attack
from tussle.rules.d20.feature_rule import FeatureRule, register
from tussle.rules.dnd35 import NAME


class FarShot(FeatureRule):
    kind: str = "far shot"

    def range_increment(self, attack: Attack, feet: int) -> int:
        return 2 * feet if attack.thrown else 3 * feet // 2


register(FarShot(), NAME)
