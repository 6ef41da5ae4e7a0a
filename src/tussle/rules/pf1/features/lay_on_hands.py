"""Lay on hands: dice of healing, as a swift action on itself. Its effect is its mercies."""

from tussle.engine.combatant import Combatant
from tussle.engine.edition import ActionRule, Cost, Refusal
from tussle.engine.state import State
from tussle.engine.table import Table
from tussle.model.action import Action
from tussle.model.dice import Dice
from tussle.rules.d20.feature_rule import FeatureRule, register
from tussle.rules.d20.features import lay_on_hands
from tussle.rules.d20.features.feat_actions import spend, used_up
from tussle.rules.d20.harm.effects import HEALING_ROLL
from tussle.rules.d20.turns.costs import STANDARD, SWIFT
from tussle.rules.pf1 import NAME


class LayHands(lay_on_hands.LayHands):
    def cost(self, state: State, actor: Combatant, action: Action) -> Cost:
        return SWIFT if action.target in ("", actor.name) else STANDARD

    def feat_refusal(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        spent_out = used_up(actor, self.feat, self.feature(actor).uses, self.rule)
        return spent_out or super().feat_refusal(state, actor, action)

    def points(
        self, table: Table, state: State, actor: Combatant, whom: Combatant, action: Action
    ) -> int:
        feature = self.feature(actor)
        dice = feature.dice or Dice(1, 6)
        spend(table, actor, self.feat, feature.uses)
        return table.damage(HEALING_ROLL, actor, dice, table.tally("healing", dice.bonus), whom)


class LayOnHands(FeatureRule):
    kind: str = "lay on hands"

    def actions(self) -> list[ActionRule]:
        return [LayHands()]


register(LayOnHands(), NAME)
