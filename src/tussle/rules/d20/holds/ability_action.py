"""What the actions of the abilities that hold have in common."""

from typing import Final

from tussle.engine.action_tags import Tag, tagged
from tussle.engine.combatant import Combatant
from tussle.engine.driver import step
from tussle.engine.edition import ActionRule, Cost, Refusal
from tussle.engine.register import Note, Seen
from tussle.engine.state import State
from tussle.engine.steps import Step, StepName
from tussle.engine.table import Table
from tussle.model.action import Action
from tussle.model.features import Feature
from tussle.rules.d20.actions.use_feature import USES, uses_left
from tussle.rules.d20.attack.targeting import targets_for
from tussle.rules.d20.body.conditions import is_there
from tussle.rules.d20.feature_rule import FEATURES, handlers_of
from tussle.rules.d20.harm.lasting import end_invisibility
from tussle.rules.d20.holds.grips import held_by, hold_by
from tussle.rules.d20.turns.costs import COSTS
from tussle.rules.d20.turns.legality import may_finish

CATCHES: Final = Note(FEATURES, "takes-hold", seen=Seen(by_target=["feature"]))

ABILITY_STEP: Final = StepName("holding-ability")


class AbilityAction(ActionRule):
    """Its feature of the kind `uses`, or the one called `name`, at `target`."""

    uses: str = ""
    needs_hold: bool = False  # on the target
    needs_target: bool = True
    trigger: str = "attacks"
    goal: str = CATCHES.type
    tags: frozenset[Tag] = tagged("hostile", "special-ability")

    def feature_of(self, actor: Combatant, action: Action) -> Feature | None:
        return next((each for each in self._own(actor) if action.name in ("", each.name)), None)

    def _own(self, actor: Combatant) -> list[Feature]:
        return [each for each in handlers_of(actor).features if each.kind == self.uses]

    def candidates(self, state: State, actor: Combatant) -> list[Action]:
        return [
            Action(self.kind, foe.name, feature.name)
            for feature in self._own(actor)
            for foe in (held_by(state, actor) if self.needs_hold else targets_for(state, actor))
        ]

    def cost(self, state: State, actor: Combatant, action: Action) -> Cost:
        feature = self.feature_of(actor, action)
        return next((cost for cost in COSTS if feature and cost == feature.cost), self.costs)

    def impossible(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        feature, target = self.feature_of(actor, action), state.get(action.target)
        if feature is None:
            name = action.name or self.uses
            return Refusal(self.rule, "no-such-feature", actor=actor.name, feature=name)
        if self.needs_hold and hold_by(state, actor, target) is None:
            return Refusal(self.rule, "must-hold-first", actor=actor.name, target=target.name)
        return None

    def refusal(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        feature = self.feature_of(actor, action)
        assert feature is not None
        left = uses_left(actor, feature)
        if left is not None and left <= 0:
            return Refusal(self.rule, "feature-used-up", actor=actor.name, feature=feature.name)
        return self.obstacle(state, actor, state.get(action.target), feature)

    def uses_left(self, actor: Combatant, action: Action) -> int | None:
        feature = self.feature_of(actor, action)
        return None if feature is None else uses_left(actor, feature)

    def obstacle(
        self, state: State, actor: Combatant, target: Combatant, feature: Feature
    ) -> Refusal | None:
        return None

    def too_large(self, target: Combatant, feature: Feature) -> Refusal:
        return Refusal(self.rule, "too-large-for", target=target.name, feature=feature.name)

    def perform(self, table: Table, state: State, actor: Combatant, action: Action) -> None:
        feature = self.feature_of(actor, action)
        assert feature is not None
        if feature.uses:
            actor.set_counter(f"used {feature.name}", actor.counter(f"used {feature.name}") + 1)
        table.note(USES, actor, state.get(action.target), feature=feature.name, rule=self.rule)
        state.push(Step(ABILITY_STEP, actor.name, action.target, action.options, action=action))
        self.prepare(table, state, actor, action)

    def prepare(self, table: Table, state: State, actor: Combatant, action: Action) -> None:
        """Push what comes first: a move, or what it provokes."""

    def resolve(
        self, table: Table, state: State, actor: Combatant, target: Combatant, step: Step
    ) -> None:
        """The step has the action and the feature."""
        raise NotImplementedError


@step(ABILITY_STEP)
def _resolve(table: Table, state: State, step: Step) -> None:
    actor, target, action = state.get(step.actor), state.get(step.target), step.action
    assert action is not None
    rule = state.edition.actions[action.kind]
    assert isinstance(rule, AbilityAction)
    if not is_there(target) or rule.impossible(state, actor, action) is not None:
        return
    if may_finish(table, state, actor, action):
        feature = rule.feature_of(actor, action)
        told = Step(step.name, step.actor, step.target, step.flags, action=action, feature=feature)
        rule.resolve(table, state, actor, target, told)
        if actor.effects:
            end_invisibility(table, state, actor)
