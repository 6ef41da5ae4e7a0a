"""A rogue's bleeding attack: a sneak attack bleeds for a point a die."""

from tussle.engine.state import State
from tussle.engine.steps import Step
from tussle.engine.table import Table
from tussle.model.attacks import Damage
from tussle.model.dice import Dice
from tussle.model.effects import BLEED, Effect
from tussle.model.features import Feature
from tussle.rules.d20.attack.attack_roll import SNEAK_HIT, STOPPED_SHORT
from tussle.rules.d20.body.conditions import is_there
from tussle.rules.d20.feature_rule import FeatureRule, register
from tussle.rules.d20.harm.effects import apply_effect
from tussle.rules.pf1 import NAME


class BleedingAttack(FeatureRule):
    kind: str = "bleeding attack"

    def follows_hit(self, state: State, feature: Feature, hit: Step) -> bool:
        return SNEAK_HIT in hit.flags and STOPPED_SHORT not in hit.flags

    def resolve(self, table: Table, state: State, feature: Feature, step: Step) -> None:
        owner, target = state.get(step.actor), state.get(step.target)
        sneak = owner.creature.sneak_attack
        if sneak is not None and is_there(target):
            wound = Effect(
                BLEED,
                damage=(Damage(Dice(0, 0, sneak.count)),),
                each_round=True,
                tags=frozenset([BLEED]),
            )
            apply_effect(table, state, owner, [target], wound)


register(BleedingAttack(), NAME)
