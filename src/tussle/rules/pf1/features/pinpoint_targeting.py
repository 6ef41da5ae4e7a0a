"""Pinpoint Targeting: one shot, from a standstill, that armour does not stop."""

from tussle.engine.combatant import Combatant
from tussle.engine.edition import ActionRule, Refusal
from tussle.engine.state import State
from tussle.engine.table import Table
from tussle.model.action import Action
from tussle.model.attacks import Attack
from tussle.rules.d20.attack.armor_class import PAST_ARMOR
from tussle.rules.d20.feature_rule import FeatureRule, register
from tussle.rules.d20.features.feat_actions import SingleAttack
from tussle.rules.pf1 import NAME


class PinpointShot(SingleAttack):
    kind: str = PAST_ARMOR
    feat: str = "pinpoint targeting"
    rule: str = "feature.pinpoint-targeting"

    def suits(self, actor: Combatant, attack: Attack) -> bool:
        return attack.range > 0 and not attack.touch

    def target_refusal(self, state: State, actor: Combatant, target: Combatant) -> Refusal | None:
        if state.turn.moved or state.turn.stepped:
            return Refusal(self.rule, "already-moved", actor=actor.name)
        return None

    def perform(self, table: Table, state: State, actor: Combatant, action: Action) -> None:
        state.turn.moved = state.turn.stepped = True  # nor may it move afterwards
        super().perform(table, state, actor, action)


class PinpointTargeting(FeatureRule):
    kind: str = "pinpoint targeting"

    def actions(self) -> list[ActionRule]:
        return [PinpointShot()]


register(PinpointTargeting(), NAME)
