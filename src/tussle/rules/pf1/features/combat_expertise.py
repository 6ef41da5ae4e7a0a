"""Combat Expertise: one penalty, which grows with the base attack bonus."""

from tussle.engine.combatant import Combatant
from tussle.rules.d20.feature_rule import register
from tussle.rules.d20.features import combat_expertise
from tussle.rules.pf1 import NAME


class CombatExpertise(combat_expertise.CombatExpertise):
    def penalties(self, owner: Combatant) -> list[int]:
        return [1 + owner.creature.bab // 4]


register(CombatExpertise(), NAME)
