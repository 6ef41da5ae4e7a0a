"""Hover: the cloud that a large flier's wings raise. Any flier may hold still here."""

from typing import Final

from tussle.engine.action_tags import Tag, tagged
from tussle.engine.combatant import Combatant
from tussle.engine.edition import ActionRule, Cost, Refusal
from tussle.engine.register import Note, Seen
from tussle.engine.state import State
from tussle.engine.table import Table
from tussle.model.action import Action
from tussle.rules.d20.body.conditions import can_act
from tussle.rules.d20.feature_rule import FeatureRule, borrow, register
from tussle.rules.d20.features.feat_actions import FeatAction
from tussle.rules.d20.space.grid import distance
from tussle.rules.d20.turns.costs import MOVE

HOVER: Final = "feature.hover"
RAISES_DUST: Final = Note(HOVER, "raises-dust", seen=Seen())


class Hover(FeatureRule):
    kind: str = "hover"

    def actions(self) -> list[ActionRule]:
        return [RaiseDust()]

    def conceals(
        self, state: State, owner: Combatant, attacker: Combatant, target: Combatant, ranged: bool
    ) -> int:
        if self.kind not in owner.marks or not can_act(owner):
            return 0
        if min(distance(state, owner, attacker), distance(state, owner, target)) > 60:
            return 0
        feet = distance(state, attacker, target)
        return 50 if feet >= 25 else 20 if feet >= 15 else 0


class RaiseDust(FeatAction):
    """Whether there is loose debris is the game master's to say, by taking it."""

    kind: str = "hover"
    feat: str = "hover"
    rule: str = HOVER
    costs: Cost = MOVE
    tags: frozenset[Tag] = tagged("moves")

    def offered(self, state: State, actor: Combatant) -> list[Action]:
        return [Action(self.kind)] if actor.size > 0 else []

    def feat_refusal(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        if actor.size <= 0 or actor.height > 20 or "fly" not in actor.creature.other_speeds:
            return Refusal(HOVER, "no-dust")
        return None

    def perform(self, table: Table, state: State, actor: Combatant, action: Action) -> None:
        borrow(actor, self.feat)
        actor.mark(self.feat)
        table.note(RAISES_DUST, actor)


register(Hover())
