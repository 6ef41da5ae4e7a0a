"""Power Attack: one penalty, which grows with the base attack bonus."""

from typing import Final

from tussle.engine.combatant import Combatant
from tussle.model.attacks import NATURAL, TWO_HANDED, Attack
from tussle.rules.d20.feature_rule import register
from tussle.rules.d20.features import power_attack
from tussle.rules.pf1 import NAME


class PowerAttack(power_attack.PowerAttack):
    def penalties(self, owner: Combatant) -> list[int]:
        return [1 + owner.creature.bab // 4]

    def extra_damage(self, penalty: int, attack: Attack) -> int:
        """Twice the penalty; half as much again or half of it, as with the Strength bonus."""
        if attack.grip == TWO_HANDED or (attack.grip == NATURAL and attack.strength == 3):
            return 3 * penalty
        return penalty if attack.strength == 1 else 2 * penalty


POWER_ATTACK_FEAT: Final = PowerAttack()
register(POWER_ATTACK_FEAT, NAME)
