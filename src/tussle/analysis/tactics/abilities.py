"""Which of the abilities that take an action a creature would use now."""

from tussle.analysis.tactics.signatures import blows_worth, effect_worth, signature_moves
from tussle.engine.combatant import Combatant
from tussle.engine.state import State
from tussle.model.action import Action
from tussle.model.features import ON_ACTION, Feature
from tussle.rules.d20.actions.use_feature import UseFeature, caught_by
from tussle.rules.d20.body.immunities import can_affect
from tussle.rules.d20.features.breath_weapon import breath_of
from tussle.rules.d20.features.spewing import DEPLETING_SPIT
from tussle.rules.d20.harm.lasting import is_under


def proposals(state: State, actor: Combatant, foe: Combatant) -> list[Action]:
    """Those that could do something new to the foe, in the order in which they are printed."""
    useful = [
        Action("use", foe.name, feature.name)
        for feature in actor.creature.features
        if feature.trigger == ON_ACTION and feature.effect is not None
        if can_affect(state, actor, foe, feature.effect) and not is_under(foe, feature.effect)
    ]
    worthwhile = [action for action in useful if _is_worthwhile(state, actor, foe, action)]
    return sparing_allies(state, actor, worthwhile) + signature_moves(state, actor, foe)


def _is_worthwhile(state: State, actor: Combatant, foe: Combatant, action: Action) -> bool:
    """It leads with each ability, and after that uses one only where that beats its weapons."""
    feature = next(each for each in actor.creature.features if each.name == action.name)
    effect = feature.effect
    assert effect is not None
    if feature.kind == DEPLETING_SPIT and 2 * actor.hp >= actor.creature.hp:
        return False
    if effect.bond or effect.zone or feature.cost in ("free", "swift"):
        return True
    worth = _worth(state, actor, feature, action)
    breath = breath_of(actor) if feature.kind == "special breath" else None
    if breath is not None:
        return worth > _worth(state, actor, breath, action)
    return state.round <= 1 or worth > blows_worth(state, actor, foe)


def _worth(state: State, actor: Combatant, feature: Feature, action: Action) -> float:
    effect = feature.effect
    assert effect is not None
    caught = caught_by(state, actor, feature, action)
    return sum([effect_worth(state, actor, effect, each) for each in caught], 0.0)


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
