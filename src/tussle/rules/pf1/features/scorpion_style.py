"""Scorpion Style and Gorgon's Fist: single unarmed strikes that slow a foe, then stagger it."""

from dataclasses import replace
from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.edition import ActionRule, Refusal
from tussle.engine.state import State
from tussle.engine.steps import Step
from tussle.engine.table import Table
from tussle.model.attacks import UNARMED, Attack
from tussle.model.effects import Effect, Modifier, Save
from tussle.model.features import Feature
from tussle.rules.d20.body.speed import speed_of
from tussle.rules.d20.feature_rule import FeatureRule, register
from tussle.rules.d20.features.feat_actions import SingleAttack, level_dc
from tussle.rules.d20.harm.effects import apply_effect
from tussle.rules.pf1 import NAME

SCORPION_STYLE: Final = "feature.scorpion-style"


class Sting(SingleAttack):
    kind: str = "scorpion-style"
    feat: str = "scorpion style"
    rule: str = SCORPION_STYLE

    def suits(self, actor: Combatant, attack: Attack) -> bool:
        return attack.grip == UNARMED


class Stagger(Sting):
    kind: str = "gorgons-fist"
    feat: str = "gorgon's fist"

    def target_refusal(self, state: State, actor: Combatant, target: Combatant) -> Refusal | None:
        if speed_of(state, target) >= target.creature.speed:
            return Refusal(self.rule, "wrong-target-for", target=target.name, feature=self.feat)
        return None


class ScorpionStyle(FeatureRule):
    kind: str = "scorpion style"

    def actions(self) -> list[ActionRule]:
        return [Sting()]

    def follows_hit(self, state: State, feature: Feature, hit: Step) -> bool:
        return "scorpion-style" in hit.flags

    def effect(self, owner: Combatant, target: Combatant) -> Effect:
        slowed = Modifier("speed", min(0, 5 - target.creature.speed))
        return Effect(self.kind, (slowed,), rounds=max(1, owner.creature.modifier("wis")))

    def resolve(self, table: Table, state: State, feature: Feature, step: Step) -> None:
        owner, target = state.get(step.actor), state.get(step.target)
        effect = replace(self.effect(owner, target), save=Save("fort", level_dc(owner, "wis")))
        apply_effect(table, state, owner, [target], effect)


class GorgonsFist(ScorpionStyle):
    kind: str = "gorgon's fist"

    def actions(self) -> list[ActionRule]:
        return [Stagger()]

    def follows_hit(self, state: State, feature: Feature, hit: Step) -> bool:
        return "gorgons-fist" in hit.flags

    def effect(self, owner: Combatant, target: Combatant) -> Effect:
        return Effect(self.kind, conditions=("staggered",), rounds=1)


register(ScorpionStyle(), NAME)
register(GorgonsFist(), NAME)
