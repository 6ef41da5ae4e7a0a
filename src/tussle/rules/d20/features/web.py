"""A thrown web, and whatever else binds a foe on a ranged touch attack."""

from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.edition import ActionRule, Refusal
from tussle.engine.register import Roll
from tussle.engine.state import State
from tussle.engine.steps import Step
from tussle.engine.table import Table
from tussle.model.action import Action
from tussle.model.attacks import Attack
from tussle.model.features import Feature
from tussle.rules.d20.attack.attack_bonus import RANGED
from tussle.rules.d20.attack.attack_roll import MISS, touches
from tussle.rules.d20.attack.opportunity import provoke, threateners
from tussle.rules.d20.feature_rule import FeatureRule, register
from tussle.rules.d20.harm.effects import apply_effect
from tussle.rules.d20.holds.ability_action import CATCHES, AbilityAction
from tussle.rules.d20.space.grid import distance
from tussle.rules.d20.space.sight import COVER, walled_off

THROW: Final = Roll("feature.web", "throw-web", naturals=True)
_INCREMENT: Final = 10


class ThrowWeb(AbilityAction):
    kind: str = "throw-web"
    rule: str = THROW.rule
    uses: str = "web"

    def obstacle(
        self, state: State, actor: Combatant, target: Combatant, feature: Feature
    ) -> Refusal | None:
        bond = None if feature.effect is None else feature.effect.bond
        if bond is not None and bond.max_size is not None and target.size > bond.max_size:
            return self.too_large(target, feature)
        if distance(state, actor, target) > feature.feet:
            return Refusal(self.rule, "out-of-range", target=target.name, weapon=feature.name)
        if walled_off(state, actor, target):
            return Refusal(COVER, "total-cover", target=target.name)
        return None

    def prepare(self, table: Table, state: State, actor: Combatant, action: Action) -> None:
        provoke(state, actor, threateners(state, actor, action.threats), RANGED)

    def resolve(
        self, table: Table, state: State, actor: Combatant, target: Combatant, step: Step
    ) -> None:
        feature = step.feature
        assert feature is not None and feature.effect is not None
        increment = _INCREMENT if feature.name == self.uses else feature.feet
        throw = Attack(feature.name, feature.amount, range=increment, touch=True)
        if not touches(table, state, actor, target, throw, step, THROW):
            table.note(MISS, actor, target)
        elif apply_effect(table, state, actor, [target], feature.effect):
            table.note(CATCHES, actor, target, feature=feature.name)


class Web(FeatureRule):
    kind: str = "web"

    def actions(self) -> list[ActionRule]:
        return [ThrowWeb()]


register(Web())
