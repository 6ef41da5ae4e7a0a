"""Lay on hands: the feature's `amount` is a pool of hit points."""

from tussle.engine.combatant import Combatant
from tussle.engine.edition import ActionRule, Refusal
from tussle.engine.state import State
from tussle.engine.table import Table
from tussle.model.action import Action
from tussle.rules.d20.feature_rule import FeatureRule, register
from tussle.rules.d20.features import lay_on_hands
from tussle.rules.d20.features.feat_actions import left_of, spend, spent, used_up
from tussle.rules.d20.harm.health import full_hp
from tussle.rules.dnd35 import NAME


class LayHands(lay_on_hands.LayHands):
    """The action's `amount` is how many to give; 0 for as many as it takes."""

    def feat_refusal(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        spent_out = used_up(
            actor, self.feat, self.feature(actor).amount, self.rule, max(1, action.amount)
        )
        return spent_out or super().feat_refusal(state, actor, action)

    def uses_left(self, actor: Combatant, action: Action) -> int | None:
        return left_of(actor, self.feat, self.feature(actor).amount)

    def points(
        self, table: Table, state: State, actor: Combatant, whom: Combatant, action: Action
    ) -> int:
        pool = self.feature(actor).amount
        needed = (
            whom.hp
            if whom.creature.type == "undead"
            else max(full_hp(state, whom) - whom.hp, whom.nonlethal)
        )
        points = max(0, min(action.amount or needed, pool - spent(actor, self.feat)))
        spend(table, actor, self.feat, pool, points)
        return points


class LayOnHands(FeatureRule):
    kind: str = "lay on hands"

    def actions(self) -> list[ActionRule]:
        return [LayHands()]


register(LayOnHands(), NAME)
