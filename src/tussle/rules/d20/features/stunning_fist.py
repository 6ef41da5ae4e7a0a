"""Stunning Fist: an unarmed strike that may stun for a round."""

from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.edition import ActionRule, Refusal
from tussle.engine.state import State
from tussle.engine.steps import Step
from tussle.engine.table import Table
from tussle.model.action import Action
from tussle.model.attacks import UNARMED, Attack
from tussle.model.effects import Effect, Save
from tussle.model.features import Feature
from tussle.rules.d20.attack.attack_roll import STOPPED_SHORT
from tussle.rules.d20.attack.targeting import targets_for
from tussle.rules.d20.attack.weapon_damage import is_immune_to_criticals
from tussle.rules.d20.body.conditions import is_conscious
from tussle.rules.d20.body.immunities import is_immune_to
from tussle.rules.d20.body.weapons import unarmed_strike
from tussle.rules.d20.feature_rule import FeatureRule, register
from tussle.rules.d20.features.feat_actions import DeclaredAttack, level_dc
from tussle.rules.d20.harm.effects import UNAFFECTED, apply_effect

STUNNING_FIST: Final = "feature.stunning-fist"


def can_be_stunned(state: State, target: Combatant) -> bool:
    return not (is_immune_to_criticals(state, target) or is_immune_to(state, target, "stunned"))


class StunningFist(FeatureRule):
    kind: str = "stunning fist"

    def actions(self) -> list[ActionRule]:
        return [StunningBlow()]

    def follows_hit(self, state: State, feature: Feature, hit: Step) -> bool:
        return "stunning-fist" in hit.flags and STOPPED_SHORT not in hit.flags

    def resolve(self, table: Table, state: State, feature: Feature, step: Step) -> None:
        owner, target = state.get(step.actor), state.get(step.target)
        if not can_be_stunned(state, target):
            table.note(UNAFFECTED, owner, target, effect=self.kind)
        elif is_conscious(target):
            save = Save("fort", level_dc(owner, "wis"))
            stun = Effect(
                self.kind,
                conditions=("stunned",),
                save=save,
                rounds=1,
                tags=frozenset(["stunning"]),
            )
            apply_effect(table, state, owner, [target], stun)


class StunningBlow(DeclaredAttack):
    kind: str = "stunning-fist"
    feat: str = "stunning fist"
    rule: str = STUNNING_FIST

    def suits(self, actor: Combatant, attack: Attack) -> bool:
        return attack.grip == UNARMED

    def weapon(self, actor: Combatant, action: Action) -> Attack:
        return super().weapon(actor, action) if action.name else unarmed_strike(actor.creature)

    def offered(self, state: State, actor: Combatant) -> list[Action]:
        return [Action(self.kind, foe.name) for foe in targets_for(state, actor)]

    def most_uses(self, actor: Combatant) -> int:
        levels = actor.creature.hit_dice
        return max(1, levels if "monk" in actor.creature.traits else levels // 4)

    def target_refusal(self, state: State, actor: Combatant, target: Combatant) -> Refusal | None:
        if self.feat in actor.marks:
            return Refusal(STUNNING_FIST, "once-a-round", feature=self.feat)
        return None

    def perform(self, table: Table, state: State, actor: Combatant, action: Action) -> None:
        actor.mark(self.feat)
        super().perform(table, state, actor, action)


register(StunningFist())
