"""Combat Expertise: any penalty up to 5, and up to the base attack bonus."""

from tussle.engine.combatant import Combatant
from tussle.rules.d20.feature_rule import register
from tussle.rules.d20.features import combat_expertise
from tussle.rules.dnd35 import NAME


class CombatExpertise(combat_expertise.CombatExpertise):
    hinders: str = "attack"

    def penalties(self, owner: Combatant) -> list[int]:
        return list(range(1, min(5, owner.creature.bab) + 1))


register(CombatExpertise(), NAME)
