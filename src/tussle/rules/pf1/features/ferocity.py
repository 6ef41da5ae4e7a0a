"""Ferocity: below 0 hit points it is staggered, and loses one each round."""

from tussle.engine.combatant import DISABLED, STAGGERED, Combatant, Health
from tussle.engine.state import State
from tussle.engine.steps import Step
from tussle.engine.table import Table
from tussle.model.features import Feature
from tussle.rules.d20.feature_rule import FeatureRule, register
from tussle.rules.d20.harm.health import bleed
from tussle.rules.pf1 import NAME


class Ferocity(FeatureRule):
    kind: str = "ferocity"

    def health_when_down(self, owner: Combatant) -> Health | None:
        return STAGGERED if owner.hp < 0 else DISABLED

    def begins_turn(self, state: State, feature: Feature, owner: Combatant) -> bool:
        return owner.hp < 0 and owner.health == STAGGERED

    def resolve(self, table: Table, state: State, feature: Feature, step: Step) -> None:
        bleed(table, state, state.get(step.actor))


register(Ferocity(), NAME)
