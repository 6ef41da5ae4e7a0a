"""Which of the abilities that take an action a creature would use now."""

from tussle.engine.combatant import Combatant
from tussle.engine.state import State
from tussle.model.action import Action
from tussle.model.features import ON_ACTION
from tussle.rules.d20.actions.use_feature import UseFeature, caught_by
from tussle.rules.d20.body.immunities import can_affect
from tussle.rules.d20.harm.lasting import is_under


def proposals(state: State, actor: Combatant, foe: Combatant) -> list[Action]:
    """Those that could do something new to the foe, in the order in which they are printed."""
    useful = [
        Action("use", foe.name, feature.name)
        for feature in actor.creature.features
        if feature.trigger == ON_ACTION and feature.effect is not None
        if can_affect(state, actor, foe, feature.effect) and not is_under(foe, feature.effect)
    ]
    return sparing_allies(state, actor, useful)


def sparing_allies(state: State, actor: Combatant, uses: list[Action]) -> list[Action]:
    return [action for action in uses if not _catches_ally(state, actor, action)]


def _catches_ally(state: State, actor: Combatant, action: Action) -> bool:
    use = state.edition.actions.get(action.kind)
    feature = use.feature_of(actor, action) if isinstance(use, UseFeature) else None
    if feature is None or feature.effect is None:
        return False
    effect = feature.effect
    return any(
        caught.side == actor.side and can_affect(state, actor, caught, effect)
        for caught in caught_by(state, actor, feature, action)
    )
