"""Features that forbid actions: their owner's, or those of whoever is in a hold with it."""

from tussle.engine.combatant import Combatant
from tussle.engine.edition import Refusal
from tussle.engine.state import State
from tussle.model.action import Action
from tussle.model.features import Feature
from tussle.rules.d20.feature_rule import FeatureRule, handlers_of


class Restricting(FeatureRule):
    def forbids(
        self, state: State, feature: Feature, owner: Combatant, actor: Combatant, action: Action
    ) -> Refusal | None:
        raise NotImplementedError


def feature_refusal(state: State, actor: Combatant, action: Action) -> Refusal | None:
    if not state.holds and not actor.creature.features:
        return None
    others = [state.get(hold.other(actor.name)) for hold in state.holds_of(actor)]
    for owner in [actor, *others]:
        for handler in handlers_of(owner).all:
            if isinstance(handler.rule, Restricting):
                refused = handler.rule.forbids(state, handler.feature, owner, actor, action)
                if refused is not None:
                    return refused
    return None
