"""A sprint, and an action more in a turn."""

from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.edition import ActionRule, Cost, Refusal
from tussle.engine.register import Note, Seen
from tussle.engine.state import State
from tussle.engine.table import Table
from tussle.engine.turn import ANY_ROUTINE
from tussle.model.action import Action
from tussle.rules.d20.body.speed import SPRINT
from tussle.rules.d20.feature_rule import FEATURES, FeatureRule, cited_for, register
from tussle.rules.d20.features.feat_actions import FeatureAction, spend, used_up
from tussle.rules.d20.turns.costs import COSTS, FREE

HURRIES: Final = Note(FEATURES, "hurries", seen=Seen("feature"))

EXTRA_MOVE: Final = "extra move"
EXTRA_ACTION: Final = "extra action"
_READY: Final = "sprint ready in round"  # a counter
_A_MINUTE: Final = 10


class Sprint(FeatureAction):
    kind: str = SPRINT
    feat: str = SPRINT
    rule: str = "feature.sprint"
    costs: Cost = FREE

    def feat_refusal(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        due = actor.counter(_READY)
        if state.round < due:
            return Refusal(
                self.rule, "feature-not-ready", actor=actor.name, feature=SPRINT, round=due
            )
        return None

    def perform(self, table: Table, state: State, actor: Combatant, action: Action) -> None:
        actor.set_counter(_READY, state.round + _A_MINUTE)
        actor.mark(SPRINT)
        table.note(HURRIES, actor, feature=SPRINT, rule=self.rule)


class ExtraMove(FeatureAction):
    """It is taken once an action is spent, and gives one back."""

    kind: str = "extra-move"
    feat: str = EXTRA_MOVE
    rule: str = "feature.extra-move"
    costs: Cost = FREE

    def cost(self, state: State, actor: Combatant, action: Action) -> Cost:
        own = [each.cost for each in actor.creature.features if each.kind == self.feat]
        return next((cost for cost in COSTS if cost in own), self.costs)

    def feat_refusal(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        feature, turn = self.feature(actor), state.turn
        if self.feat in turn.marks or turn.single:
            return Refusal(self.rule, "no-extra-action", actor=actor.name)
        if turn.move and (turn.standard or self.feat == EXTRA_MOVE):
            return Refusal(self.rule, "actions-unspent", actor=actor.name)
        return used_up(actor, feature.name, feature.uses, self.rule)

    def perform(self, table: Table, state: State, actor: Combatant, action: Action) -> None:
        feature, turn = self.feature(actor), state.turn
        turn.mark(self.feat)
        table.note(
            HURRIES, actor, feature=feature.name, rule=cited_for(feature, state.edition.name)
        )
        spend(table, actor, feature.name, feature.uses)
        if turn.standard or self.feat == EXTRA_MOVE:
            turn.move = True
        else:  # a new attack, which is no part of the last one's routine
            turn.standard, turn.full_attack = True, False
            turn.marks = turn.marks - {"charge"}
            turn.made, turn.routine = (), ANY_ROUTINE


class ExtraAction(ExtraMove):
    kind: str = "extra-action"
    feat: str = EXTRA_ACTION
    rule: str = "feature.extra-action"


class BurstsOfSpeed(FeatureRule):
    kind: str = SPRINT

    def actions(self) -> list[ActionRule]:
        return [Sprint(), ExtraMove(), ExtraAction()]


register(BurstsOfSpeed())
