"""Deadly Stroke: one attack for double damage, and a bleeding wound, on a foe off its guard."""

from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.edition import ActionRule, Refusal
from tussle.engine.state import State
from tussle.engine.steps import Step
from tussle.engine.table import Table
from tussle.model.attacks import Attack
from tussle.model.dice import Dice
from tussle.model.effects import BLEED, AbilityLoss, Effect
from tussle.model.features import Feature
from tussle.rules.d20.attack.attack_roll import STOPPED_SHORT
from tussle.rules.d20.body.conditions import is_there
from tussle.rules.d20.feature_rule import Blow, FeatureRule, handlers_of, register
from tussle.rules.d20.features.feat_actions import SingleAttack
from tussle.rules.d20.harm.effects import apply_effect
from tussle.rules.pf1 import NAME

_FOCUS: Final = "greater weapon focus"


class Stroke(SingleAttack):
    kind: str = "deadly-stroke"
    feat: str = "deadly stroke"
    rule: str = "feature.deadly-stroke"

    def suits(self, actor: Combatant, attack: Attack) -> bool:
        """The weapon of its Greater Weapon Focus, where the block names one."""
        named = [feat for feat in actor.creature.feats if feat.startswith(f"{_FOCUS} (")]
        return not attack.automatic and (not named or f"{_FOCUS} ({attack.name})" in named)

    def target_refusal(self, state: State, actor: Combatant, target: Combatant) -> Refusal | None:
        if target.flat_footed or "stunned" in target.conditions:
            return None
        if any(
            each.rule.catches_off_guard(state, actor, target) for each in handlers_of(actor).all
        ):
            return None
        return Refusal(self.rule, "wrong-target-for", target=target.name, feature=self.feat)


class DeadlyStroke(FeatureRule):
    kind: str = "deadly stroke"

    def actions(self) -> list[ActionRule]:
        return [Stroke()]

    def adjust_blow(self, blow: Blow, state: State, owner: Combatant, target: Combatant) -> None:
        if "deadly-stroke" in blow.flags:
            blow.extra_rolls, blow.repeats_bonus = 1, True

    def follows_hit(self, state: State, feature: Feature, hit: Step) -> bool:
        return "deadly-stroke" in hit.flags and STOPPED_SHORT not in hit.flags

    def resolve(self, table: Table, state: State, feature: Feature, step: Step) -> None:
        owner, target = state.get(step.actor), state.get(step.target)
        if is_there(target):
            loss = AbilityLoss("con", Dice(0, 0, 1))
            wound = Effect(
                self.kind, ability_loss=(loss,), each_round=True, tags=frozenset([BLEED])
            )
            apply_effect(table, state, owner, [target], wound)


register(DeadlyStroke(), NAME)
