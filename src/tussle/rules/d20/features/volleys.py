"""Several attacks with one limb in one action: a volley of spikes, or a leap with four claws."""

from dataclasses import replace
from typing import Final

from tussle.engine.action_tags import Tag, tagged
from tussle.engine.combatant import Combatant
from tussle.engine.edition import ActionRule, Cost, Refusal
from tussle.engine.register import Note, Roll, Seen
from tussle.engine.state import State
from tussle.engine.steps import NO_FLAGS, Step
from tussle.engine.table import Table
from tussle.engine.turn import NO_ROUTINE
from tussle.model.action import Action
from tussle.model.attacks import Attack
from tussle.model.features import Feature
from tussle.rules.d20.attack.attack_roll import HIT, STRIKE_STEP
from tussle.rules.d20.attack.targeting import push_strike, reach_refusal, weapon_of
from tussle.rules.d20.body.checks import skill_bonus
from tussle.rules.d20.body.weapons import find_attack
from tussle.rules.d20.feature_rule import FEATURES, FeatureRule, feature_of_kind, register
from tussle.rules.d20.features.feat_actions import FeatureAction, spend, used_up
from tussle.rules.d20.space.grid import distance
from tussle.rules.d20.turns.costs import COSTS, spend_attack

VOLLEYS: Final = Note(FEATURES, "volleys", seen=Seen("feature"))
LEAP_ROLL: Final = Roll("feature.leaping-charge", "leap")

VOLLEY: Final = "volley"
LEAPING_CHARGE: Final = "leaping charge"


def swings_of(owner: Combatant, feature: Feature) -> list[Attack]:
    """As many as its `dice` say; none where the limb is gone."""
    limb = find_attack(owner.creature, feature.limbs[0], True)
    if limb is None or feature.dice is None:
        return []
    extra = feature.amount if feature.kind == VOLLEY else 0
    return [replace(limb, bonus=limb.bonus + extra)] * min(20, feature.dice.maximum())


def _push_all(
    state: State, owner: Combatant, action: Action, swings: list[Attack], flags: frozenset[str]
) -> None:
    """Only the first provokes."""
    strikes = [Step(STRIKE_STEP, owner.name, action.target, flags, swing) for swing in swings]
    state.pending += strikes[1:]
    for first in strikes[:1]:
        push_strike(state, owner, action, first)


class LooseVolley(FeatureAction):
    kind: str = VOLLEY
    feat: str = VOLLEY
    rule: str = "feature.volley"
    needs_target: bool = True
    trigger: str = "attacks"
    goal: str = HIT.type
    tags: frozenset[Tag] = tagged("hostile", "attack", "routine")

    def cost(self, state: State, actor: Combatant, action: Action) -> Cost:
        feature = feature_of_kind(actor, VOLLEY)
        return next((cost for cost in COSTS if feature and cost == feature.cost), self.costs)

    def weapons(self, actor: Combatant, action: Action) -> list[Attack]:
        feature = feature_of_kind(actor, VOLLEY)
        return [] if feature is None else swings_of(actor, feature)

    def impossible(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        if not self.weapons(actor, action):
            return Refusal(self.rule, "no-such-feature", actor=actor.name, feature=VOLLEY)
        return None

    def feat_refusal(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        feature, target = self.feature(actor), state.get(action.target)
        if 0 < feature.feet < distance(state, actor, target):
            return Refusal(self.rule, "out-of-range", target=target.name, weapon=feature.name)
        spent = used_up(actor, feature.name, feature.uses, self.rule)
        return spent or reach_refusal(state, actor, target, swings_of(actor, feature)[0])

    def perform(self, table: Table, state: State, actor: Combatant, action: Action) -> None:
        feature = self.feature(actor)
        table.note(VOLLEYS, actor, state.get(action.target), feature=feature.name, rule=self.rule)
        spend(table, actor, feature.name, feature.uses)
        _push_all(state, actor, action, swings_of(actor, feature), NO_FLAGS)


class Volley(FeatureRule):
    kind: str = VOLLEY

    def actions(self) -> list[ActionRule]:
        return [LooseVolley()]


class LeapingCharge(FeatureRule):
    """`amount` is the DC of the leap."""

    kind: str = LEAPING_CHARGE

    def ends_charge(self, state: State, feature: Feature, owner: Combatant, charge: Action) -> bool:
        return bool(swings_of(owner, feature))

    def resolve(self, table: Table, state: State, feature: Feature, step: Step) -> None:
        owner, charge = state.get(step.actor), step.action
        weapon = None if charge is None else weapon_of(owner, charge)
        if charge is None or weapon is None:
            return
        swings = [weapon]
        skill = skill_bonus(state, owner, "acrobatics", table.listening)
        if table.check(LEAP_ROLL, owner, skill, table.dc(feature.amount)):
            swings = swings_of(owner, feature)
            target, cited = state.get(step.target), "feature.leaping-charge"
            table.note(VOLLEYS, owner, target, feature=feature.name, rule=cited)
        spend_attack(state, swings[0].name)
        state.turn.routine = NO_ROUTINE
        _push_all(state, owner, charge, swings, charge.options | {"charge"})


register(Volley())
register(LeapingCharge())
