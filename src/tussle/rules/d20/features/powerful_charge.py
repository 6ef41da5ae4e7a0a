"""Powerful charge: a charge with one limb deals dice of its own."""

from dataclasses import replace

from tussle.engine.combatant import Combatant
from tussle.engine.state import State
from tussle.engine.steps import Step
from tussle.engine.table import Table
from tussle.model.action import Action
from tussle.model.features import Feature
from tussle.rules.d20.attack.attack_roll import STRIKE_STEP
from tussle.rules.d20.attack.targeting import push_strike, weapon_of
from tussle.rules.d20.feature_rule import FeatureRule, register
from tussle.rules.d20.turns.costs import spend_attack


class PowerfulCharge(FeatureRule):
    """`amount` is added to the attack, for a limb that is secondary in its full attack."""

    kind: str = "powerful charge"

    def ends_charge(self, state: State, feature: Feature, owner: Combatant, charge: Action) -> bool:
        weapon = weapon_of(owner, charge)
        return weapon is not None and weapon.name in feature.limbs

    def resolve(self, table: Table, state: State, feature: Feature, step: Step) -> None:
        owner, charge = state.get(step.actor), step.action
        weapon = None if charge is None else weapon_of(owner, charge)
        if charge is not None and weapon is not None and feature.dice is not None:
            blow = replace(weapon, damage=feature.dice, bonus=weapon.bonus + feature.amount)
            spend_attack(state, weapon.name)
            flags = charge.options | {"charge"}
            push_strike(
                state, owner, charge, Step(STRIKE_STEP, owner.name, step.target, flags, blow)
            )


register(PowerfulCharge())
