"""A net among a creature's printed attacks."""

from tussle.engine.state import State
from tussle.engine.steps import Step
from tussle.engine.table import Table
from tussle.model.creature import Creature
from tussle.model.features import ON_HIT, Feature
from tussle.rules.d20.body.holding_gear import BONDS_OF, NET, fits_net
from tussle.rules.d20.body.weapons import all_attacks
from tussle.rules.d20.feature_rule import FeatureRule, register
from tussle.rules.d20.harm.effects import UNAFFECTED, apply_effect


class Net(FeatureRule):
    kind: str = NET

    def from_fields(self, creature: Creature) -> Feature | None:
        if any(attack.name == NET for attack in all_attacks(creature)):
            return Feature(NET, NET, ON_HIT, (NET,), effect=BONDS_OF[NET])
        return None

    def follows_hit(self, state: State, feature: Feature, hit: Step) -> bool:
        return hit.attack is not None and hit.attack.name == NET

    def resolve(self, table: Table, state: State, feature: Feature, step: Step) -> None:
        owner, target = state.get(step.actor), state.get(step.target)
        if fits_net(owner, target):
            apply_effect(table, state, owner, [target], BONDS_OF[NET])
        else:
            table.note(UNAFFECTED, owner, target, effect=NET)


register(Net())
