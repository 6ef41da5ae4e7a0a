"""Power Attack: any penalty up to the base attack bonus."""

from tussle.engine.combatant import Combatant
from tussle.model.attacks import LIGHT, TWO_HANDED, Attack
from tussle.rules.d20.feature_rule import register
from tussle.rules.d20.features import power_attack
from tussle.rules.dnd35 import NAME


class PowerAttack(power_attack.PowerAttack):
    def penalties(self, owner: Combatant) -> list[int]:
        return list(range(1, owner.creature.bab + 1))

    def extra_damage(self, penalty: int, attack: Attack) -> int:
        return 0 if attack.grip == LIGHT else penalty * (2 if attack.grip == TWO_HANDED else 1)


register(PowerAttack(), NAME)
