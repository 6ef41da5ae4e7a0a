"""Blows that come free with a hold: impaling, a death roll, a sting, a second pair of jaws."""

from dataclasses import replace
from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.edition import ALLOWED
from tussle.engine.register import Note, Seen
from tussle.engine.state import State
from tussle.engine.steps import NO_FLAGS, Step
from tussle.engine.table import Table
from tussle.model.attacks import Attack
from tussle.model.features import FREE_ATTACK, Feature
from tussle.rules.d20.attack.attack_roll import STRIKE_STEP, follow_hold_damage
from tussle.rules.d20.attack.weapon_damage import deal_weapon_damage
from tussle.rules.d20.body.conditions import can_act, is_there
from tussle.rules.d20.body.hold_triggers import applies
from tussle.rules.d20.body.weapons import find_attack
from tussle.rules.d20.feature_rule import FEATURE_STEP, FeatureRule, cited_for, register
from tussle.rules.d20.harm.effects import apply_effect

MAULS: Final = Note("feature.mauling", "mauls", seen=Seen("feature"))


def _blow(owner: Combatant, feature: Feature) -> Attack:
    """What makes its other attacks magic or aligned makes this one so too."""
    assert feature.dice is not None
    attacks = owner.creature.attacks
    like = find_attack(owner.creature, feature.name) or (attacks[0] if attacks else None)
    qualities = NO_FLAGS if like is None else like.qualities
    return Attack(
        feature.name, feature.amount, feature.dice, threat=feature.threat, qualities=qualities
    )


def maul(table: Table, state: State, owner: Combatant, victim: Combatant, feature: Feature) -> None:
    """Deal the feature's dice as a weapon's damage, with no attack roll."""
    cited, blow = cited_for(feature, state.edition.name), replace(_blow(owner, feature), touch=True)
    table.note(MAULS, owner, victim, feature=feature.name, rule=cited)
    taken = deal_weapon_damage(table, state, owner, victim, blow, NO_FLAGS, because=cited)
    if find_attack(owner.creature, feature.name) is not None:
        follow_hold_damage(state, Step(FEATURE_STEP, owner.name, victim.name, attack=blow), taken)


class Mauling(FeatureRule):
    """`amount`, if any, is 1 for victims up to its own size, 2 for those a size smaller..."""

    kind: str = "mauling"

    def resolve(self, table: Table, state: State, feature: Feature, step: Step) -> None:
        owner, victim = state.get(step.actor), state.get(step.target)
        if not can_act(owner) or not applies(state, feature, owner, victim):
            return
        if feature.amount and victim.size > owner.size - feature.amount + 1:
            return
        maul(table, state, owner, victim, feature)
        if feature.effect is not None and is_there(victim):
            apply_effect(table, state, owner, [victim], feature.effect)


class FreeAttack(FeatureRule):
    """`amount` is its attack bonus, and its effect's damage is added to a hit."""

    kind: str = FREE_ATTACK

    def resolve(self, table: Table, state: State, feature: Feature, step: Step) -> None:
        owner, victim = state.get(step.actor), state.get(step.target)
        if can_act(owner) and applies(state, feature, owner, victim):
            extra = () if feature.effect is None else feature.effect.damage
            attack = replace(_blow(owner, feature), extra=extra)
            state.push(Step(STRIKE_STEP, owner.name, victim.name, frozenset([ALLOWED]), attack))


register(Mauling())
register(FreeAttack())
