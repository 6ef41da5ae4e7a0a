"""Smite: one melee attack, declared before the roll."""

from tussle.engine.combatant import Combatant
from tussle.engine.edition import ActionRule, Refusal
from tussle.engine.state import State
from tussle.engine.steps import Step
from tussle.engine.table import Table
from tussle.model.action import Action
from tussle.model.attacks import Attack
from tussle.model.features import Feature
from tussle.rules.d20.feature_rule import FEATURE_STEP, feature_of_kind, register
from tussle.rules.d20.features import smite
from tussle.rules.d20.features.feat_actions import DeclaredAttack, lacks_feature, uses_of
from tussle.rules.d20.features.smite import SMITE, SMITES, takes_effect
from tussle.rules.dnd35 import NAME


class Smite(smite.Smite):
    def actions(self) -> list[ActionRule]:
        return [SmitingBlow(self.kind)]

    def is_smiting(self, state: State, owner: Combatant, foe: Combatant, attack: Attack) -> bool:
        return bool(owner.marks) and f"{self.kind} {foe.name}" in owner.marks

    def resolve(self, table: Table, state: State, feature: Feature, step: Step) -> None:
        """The blow is over."""
        owner = state.get(step.actor)
        owner.marks = owner.marks - {f"{self.kind} {step.target}"}


class SmitingBlow(DeclaredAttack):
    rule: str = SMITE

    def __init__(self, feat: str) -> None:
        self.feat = feat
        self.kind = feat.replace(" ", "-")

    def most_uses(self, actor: Combatant) -> int:
        return uses_of(actor, self.feat)

    def impossible(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        return lacks_feature(actor, self.feat, self.rule) or super().impossible(
            state, actor, action
        )

    def perform(self, table: Table, state: State, actor: Combatant, action: Action) -> None:
        foe = state.get(action.target)
        state.push(
            Step(FEATURE_STEP, actor.name, foe.name, feature=feature_of_kind(actor, self.feat))
        )
        super().perform(table, state, actor, action)
        if takes_effect(table, self.feat, actor, foe):
            actor.mark(f"{self.feat} {foe.name}")


for _kind in SMITES:
    register(Smite(_kind), NAME)
