"""A paladin's aura of courage."""

from tussle.engine.combatant import Combatant
from tussle.engine.state import State
from tussle.model.effects import Modifier
from tussle.rules.d20.body.conditions import is_conscious
from tussle.rules.d20.feature_rule import FeatureRule, register
from tussle.rules.d20.space.grid import distance


class AuraOfCourage(FeatureRule):
    kind: str = "aura of courage"

    def aids_save(
        self, state: State, owner: Combatant, ally: Combatant, tags: frozenset[str]
    ) -> Modifier | None:
        if "fear" in tags and is_conscious(owner) and distance(state, owner, ally) <= 10:
            return Modifier("against-fear", 4, "morale", self.kind)
        return None


register(AuraOfCourage())
