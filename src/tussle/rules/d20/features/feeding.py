"""What a creature gains by the Constitution that it takes: a vampire's, a carnivorous blob's."""

from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.state import State
from tussle.engine.steps import Step
from tussle.engine.table import Table
from tussle.model.features import Feature
from tussle.rules.d20.body.conditions import is_conscious
from tussle.rules.d20.body.modifiers import ability_score
from tussle.rules.d20.feature_rule import (
    FEATURE_STEP,
    FeatureRule,
    cited_for,
    register,
)
from tussle.rules.d20.features.offspring import split_in_two
from tussle.rules.d20.features.triggered import Triggered
from tussle.rules.d20.harm.effects import TEMPORARY, apply_effect
from tussle.rules.d20.harm.health import full_hp, heal, settle_health
from tussle.rules.d20.turns.costs import IMMEDIATE, cost_refusal, pay

BLOOD_FEAST: Final = "blood feast"
BLOOD_RUSH: Final = "blood rush"
SPLITS_AT: Final = 50  # temporary hit points


def push_feast(state: State, drinker: Combatant) -> None:
    """It has drained blood."""
    for feature in drinker.creature.features:
        if feature.kind in (BLOOD_FEAST, BLOOD_RUSH):
            state.push(Step(FEATURE_STEP, drinker.name, drinker.name, feature=feature))


def _swell(table: Table, state: State, who: Combatant, amount: int) -> None:
    """Unlike other temporary hit points, these add up."""
    if amount > 0:
        who.temporary_hp += amount
        table.note(TEMPORARY, who, amount=amount)
        settle_health(table, state, who)


class BloodFeast(FeatureRule):
    """`amount` heals it, or else is gained as temporary hit points."""

    kind: str = BLOOD_FEAST

    def resolve(self, table: Table, state: State, feature: Feature, step: Step) -> None:
        owner = state.get(step.actor)
        full = full_hp(state, owner)
        if 0 < feature.amount <= full - owner.hp:
            heal(table, state, owner, feature.amount, cited_for(feature, state.edition.name))
        else:
            _swell(table, state, owner, min(feature.amount, full - owner.temporary_hp))


class BloodRush(FeatureRule):
    kind: str = BLOOD_RUSH

    def resolve(self, table: Table, state: State, feature: Feature, step: Step) -> None:
        owner = state.get(step.actor)
        assert feature.effect is not None
        apply_effect(table, state, owner, [owner], feature.effect)


class AbsorbFlesh(Triggered):
    """`amount` is the hit points for each point of Constitution that its effect takes."""

    kind: str = "absorb flesh"

    def resolve(self, table: Table, state: State, feature: Feature, step: Step) -> None:
        owner, victim = state.get(step.actor), state.get(step.target)
        before = ability_score(state, victim, "con") or 0
        super().resolve(table, state, feature, step)
        gained = feature.amount * (before - (ability_score(state, victim, "con") or 0))
        if gained <= 0 or not is_conscious(owner):
            return
        cited = cited_for(feature, state.edition.name)
        healed = max(0, min(gained, full_hp(state, owner) - owner.hp))
        heal(table, state, owner, healed, cited)
        _swell(table, state, owner, gained - healed)
        if owner.temporary_hp >= SPLITS_AT and cost_refusal(state, owner, IMMEDIATE) is None:
            pay(state, owner, IMMEDIATE)
            owner.temporary_hp = 0
            split_in_two(table, state, owner, cited)


register(BloodFeast())
register(BloodRush())
register(AbsorbFlesh())
