"""Turning invisible at will, as a will-o'-wisp does."""

from typing import Final

from tussle.engine.action_tags import Tag, tagged
from tussle.engine.combatant import Combatant
from tussle.engine.edition import ActionRule, Cost, Refusal
from tussle.engine.state import State
from tussle.engine.table import Table
from tussle.model.action import Action
from tussle.model.effects import ENDS_ON_ATTACK, Effect
from tussle.rules.d20.feature_rule import FeatureRule, register
from tussle.rules.d20.harm.effects import apply_effect

_KIND: Final = "vanishing"


class Vanish(ActionRule):
    kind: str = "vanish"
    rule: str = "feature.vanishing"
    costs: Cost = "move"
    tags: frozenset[Tag] = tagged("mental")

    def candidates(self, state: State, actor: Combatant) -> list[Action]:
        can = _KIND in actor.creature.traits and "invisible" not in actor.conditions
        return [Action(self.kind)] if can else []

    def impossible(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        if _KIND in actor.creature.traits:
            return None
        return Refusal(self.rule, "no-such-feature", actor=actor.name, feature=_KIND)

    def perform(self, table: Table, state: State, actor: Combatant, action: Action) -> None:
        unseen = Effect(_KIND, conditions=("invisible",), tags=frozenset([ENDS_ON_ATTACK]))
        apply_effect(table, state, actor, [actor], unseen)


class Vanishing(FeatureRule):
    kind: str = _KIND

    def actions(self) -> list[ActionRule]:
        return [Vanish()]


register(Vanishing())
