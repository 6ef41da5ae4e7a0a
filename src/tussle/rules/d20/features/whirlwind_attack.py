"""Whirlwind Attack: one melee attack on each foe within reach, in place of a full attack."""

from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.edition import ActionRule, Cost
from tussle.engine.state import State
from tussle.engine.steps import Step
from tussle.engine.table import Table
from tussle.model.action import Action
from tussle.model.attacks import Attack
from tussle.rules.d20.attack.attack_roll import STRIKE_STEP
from tussle.rules.d20.attack.targeting import reach_refusal, targets_for
from tussle.rules.d20.body.conditions import is_conscious
from tussle.rules.d20.feature_rule import FeatureRule, register
from tussle.rules.d20.features.feat_actions import SingleAttack
from tussle.rules.d20.turns.costs import FULL_ROUND

WHIRLWIND: Final = "whirlwind-attack"  # the flag of its strikes, which earn no extra attack


class WhirlwindAttack(FeatureRule):
    kind: str = "whirlwind attack"

    def actions(self) -> list[ActionRule]:
        return [Whirl()]


def within_reach(state: State, actor: Combatant, weapon: Attack) -> list[Combatant]:
    foes = [foe for foe in targets_for(state, actor) if is_conscious(foe)]
    return [foe for foe in foes if reach_refusal(state, actor, foe, weapon) is None]


class Whirl(SingleAttack):
    """Its target is struck first."""

    kind: str = WHIRLWIND
    feat: str = "whirlwind attack"
    rule: str = "feature.whirlwind-attack"
    costs: Cost = FULL_ROUND

    def perform(self, table: Table, state: State, actor: Combatant, action: Action) -> None:
        weapon, flags = self.weapon(actor, action), action.options | {self.kind}
        for foe in reversed(within_reach(state, actor, weapon)):
            if foe.name != action.target:
                state.push(Step(STRIKE_STEP, actor.name, foe.name, flags, weapon))
        super().perform(table, state, actor, action)


register(WhirlwindAttack())
