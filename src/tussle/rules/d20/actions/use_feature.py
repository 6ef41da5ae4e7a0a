"""Using an ability that takes an action: its uses, its area, and the wait before the next."""

from dataclasses import replace
from typing import Final

from tussle.engine.action_tags import Tag, tagged
from tussle.engine.combatant import Combatant
from tussle.engine.driver import step
from tussle.engine.edition import ActionRule, Cost, Refusal
from tussle.engine.register import Note, Roll, Seen
from tussle.engine.state import State
from tussle.engine.steps import Step, StepName
from tussle.engine.table import Table
from tussle.model.action import Action
from tussle.model.attacks import Attack
from tussle.model.effects import BURST, RAY
from tussle.model.features import ON_ACTION, Feature
from tussle.model.sizes import size_modifier
from tussle.rules.d20.actions.delivering import deliver
from tussle.rules.d20.attack.attack_roll import ATTACK_ROLL, touches
from tussle.rules.d20.attack.targeting import targets_for
from tussle.rules.d20.body.checks import rolled
from tussle.rules.d20.body.special_holds import (
    is_snatched_in_mouth,
)
from tussle.rules.d20.feature_rule import FEATURES, cited_for
from tussle.rules.d20.harm.effects import apply_effect
from tussle.rules.d20.harm.lasting import end_invisibility
from tussle.rules.d20.harm.spreading import reach_target
from tussle.rules.d20.hooks import edition
from tussle.rules.d20.registry import all_entries
from tussle.rules.d20.space.areas import caught_from, feet_to_square, in_area
from tussle.rules.d20.space.grid import distance, natural_reach, square_of
from tussle.rules.d20.space.sight import COVER, walled_off
from tussle.rules.d20.turns.costs import COSTS
from tussle.rules.d20.turns.legality import may_finish

USES: Final = Note(FEATURES, "uses", seen=Seen("feature"))
TAKES_HOLD: Final = Note(FEATURES, "takes-hold", seen=Seen(by_target=["feature"]))
RECHARGE: Final = Roll(FEATURES, "recharge", secret=True)

USE_STEP: Final = StepName("use-feature")
TARGET_STEP: Final = StepName("feature-target")
RECHARGE_STEP: Final = StepName("recharge")


def uses_left(owner: Combatant, feature: Feature) -> int | None:
    """None where there is no limit."""
    return feature.uses - owner.counter(f"used {feature.name}") if feature.uses else None


def _ready_in(feature: Feature) -> str:
    """The name of a counter, which several features may share."""
    entry = all_entries().get(feature.kind)
    name = feature.name if entry is None else entry.data.get("waits-with", feature.name)
    return f"{name} ready in round"


def range_of(owner: Combatant, feature: Feature) -> int:
    radius = 0 if feature.effect is None else feature.effect.radius
    return feature.feet or radius or max(5, natural_reach(owner))


def caught_by(state: State, owner: Combatant, feature: Feature, action: Action) -> list[Combatant]:
    """A burst with a range is around its target. Any other area spreads from its owner."""
    effect = feature.effect
    assert effect is not None
    if (
        feature.feet
        and effect.radius
        and effect.shape == BURST
        and state.grid
        and not action.targets
    ):
        return in_area(state, square_of(state.get(action.target)), effect.radius)
    return caught_from(state, owner, effect, action)


class UseFeature(ActionRule):
    """`name`, at `target`. `targets` names the others whom it catches, in place of the map."""

    kind: str = "use"
    rule: str = FEATURES
    needs_target: bool = True
    trigger: str = "attacks"
    goal: str = TAKES_HOLD.type
    tags: frozenset[Tag] = tagged("hostile", "special-ability")
    recharge: Roll = RECHARGE

    def usable(self, actor: Combatant) -> list[Feature]:
        return [each for each in actor.creature.features if each.trigger == ON_ACTION]

    def feature_of(self, actor: Combatant, action: Action) -> Feature | None:
        return next((each for each in self.usable(actor) if action.name in ("", each.name)), None)

    def candidates(self, state: State, actor: Combatant) -> list[Action]:
        return [
            Action(self.kind, foe.name, feature.name)
            for feature in self.usable(actor)
            for foe in targets_for(state, actor)
        ]

    def cost(self, state: State, actor: Combatant, action: Action) -> Cost:
        feature = self.feature_of(actor, action)
        return next((cost for cost in COSTS if feature and cost == feature.cost), self.costs)

    def impossible(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        if self.feature_of(actor, action) is None:
            return Refusal(self.rule, "no-such-feature", actor=actor.name, feature=action.name)
        return None

    def refusal(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        feature, target = self.feature_of(actor, action), state.get(action.target)
        assert feature is not None
        left, ready = uses_left(actor, feature), actor.counter(_ready_in(feature))
        if left is not None and left <= 0:
            return Refusal(self.rule, "feature-used-up", actor=actor.name, feature=feature.name)
        if state.round < ready:
            return self.not_ready(actor, feature, ready)
        feet = 0 if feature.effect is None else feature.effect.teleport
        if feet:
            far = state.grid and action.to and feet_to_square(state, actor, action.to) > feet
            too_far = Refusal(self.rule, "square-out-of-range", spell=feature.name, feet=feet)
            return too_far if far else None
        if distance(state, actor, target) > range_of(actor, feature):
            return Refusal(self.rule, "out-of-range", target=target.name, weapon=feature.name)
        if walled_off(state, actor, target):
            return Refusal(COVER, "total-cover", target=target.name)
        return None

    def not_ready(self, actor: Combatant, feature: Feature, ready: int) -> Refusal:
        return Refusal(
            self.rule, "feature-not-ready", actor=actor.name, feature=feature.name, round=ready
        )

    def uses_left(self, actor: Combatant, action: Action) -> int | None:
        feature = self.feature_of(actor, action)
        return None if feature is None else uses_left(actor, feature)

    def lacks(self, state: State, actor: Combatant, action: Action) -> str:
        feature = self.feature_of(actor, action)
        if feature is not None and feature.effect is not None and feature.effect.teleport:
            return "square" if state.grid else ""
        spreads = feature is not None and feature.effect is not None and feature.effect.radius > 0
        return "targets" if spreads and not state.grid else ""

    def perform(self, table: Table, state: State, actor: Combatant, action: Action) -> None:
        state.push(Step(USE_STEP, actor.name, action=action))

    def announce(
        self, table: Table, state: State, actor: Combatant, target: Combatant, feature: Feature
    ) -> None:
        cited = cited_for(feature, state.edition.name)
        table.note(USES, actor, target, feature=feature.name, rule=cited)


def _rule_of(state: State, action: Action) -> UseFeature:
    found = state.edition.actions[action.kind]
    assert isinstance(found, UseFeature)
    return found


@step(USE_STEP)
def _use(table: Table, state: State, step: Step) -> None:
    actor, action = state.get(step.actor), step.action
    assert action is not None
    use = _rule_of(state, action)
    feature = use.feature_of(actor, action)
    if feature is None or feature.effect is None or not may_finish(table, state, actor, action):
        return
    if state.holds and edition(state).hampers_ability(table, state, actor):
        return
    caught = caught_by(state, actor, feature, action)
    use.announce(table, state, actor, state.get(action.target), feature)
    if feature.uses:
        actor.set_counter(f"used {feature.name}", actor.counter(f"used {feature.name}") + 1)
    if feature.recharge is not None:
        state.push(Step(RECHARGE_STEP, actor.name, action=action))
    elif feature.cost == "free":  # once a round
        actor.set_counter(_ready_in(feature), state.round + 1)
    if RAY in feature.effect.tags:
        caught = [each for each in caught if _ray_hits(table, state, actor, each, feature)]
    if feature.kind == "breath weapon" and state.holds:
        in_mouth = [c for c in state.combatants if is_snatched_in_mouth(state, actor, c)]
        apply_effect(table, state, actor, in_mouth, replace(feature.effect, save=None))
        caught = [each for each in caught if each not in in_mouth]
    each = Step(TARGET_STEP, action=action, feature=feature)
    deliver(table, state, actor, caught, feature.effect, each)
    end_invisibility(table, state, actor)


@step(TARGET_STEP)
def _reach(table: Table, state: State, step: Step) -> None:
    assert step.action is not None and step.feature is not None
    if reach_target(table, state, step) and _rule_of(state, step.action).goal == TAKES_HOLD.type:
        actor, target = state.get(step.actor), state.get(step.target)
        table.note(TAKES_HOLD, actor, target, feature=step.feature.name)


def _ray_hits(
    table: Table, state: State, actor: Combatant, target: Combatant, feature: Feature
) -> bool:
    creature = actor.creature
    bonus = creature.bab + creature.modifier("dex") + size_modifier(creature.size)
    ray = Attack(feature.name, bonus, range=range_of(actor, feature), touch=True)
    shot = Step(USE_STEP, actor.name, target.name, attack=ray)
    return touches(table, state, actor, target, ray, shot, ATTACK_ROLL)


@step(RECHARGE_STEP)
def _recharge(table: Table, state: State, step: Step) -> None:
    actor, action = state.get(step.actor), step.action
    assert action is not None
    use = _rule_of(state, action)
    feature = use.feature_of(actor, action)
    if feature is not None and feature.recharge is not None:
        wait = rolled(table, use.recharge, actor, feature.recharge)
        actor.set_counter(_ready_in(feature), state.round + wait)
