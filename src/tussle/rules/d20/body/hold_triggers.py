"""The moments of a hold at which features fire. A step's actor is the feature's owner."""

from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.holds import Hold
from tussle.engine.state import State
from tussle.engine.steps import Step
from tussle.model.features import (
    ON_HOLD,
    ON_SQUEEZE,
    WHEN_HELD,
    WHILE_GRAPPLING,
    WHILE_HOLDING,
    WHILE_INSIDE,
    WHILE_PINNING,
    Feature,
)
from tussle.rules.d20.body.bonds import is_impersonal
from tussle.rules.d20.body.conditions import is_conscious, is_there
from tussle.rules.d20.body.holdable import SWALLOWED
from tussle.rules.d20.feature_rule import FEATURE_STEP, handlers_of

_EACH_ROUND: Final = [WHILE_HOLDING, WHILE_PINNING, WHILE_INSIDE, WHILE_GRAPPLING]


def applies(state: State, feature: Feature, owner: Combatant, other: Combatant) -> bool:
    """Whether the two are in the hold that its trigger needs. Asked again as it resolves."""
    hold, trigger = state.hold_between(owner, other), feature.trigger
    if hold is None or not is_there(owner) or not is_there(other):
        return False
    if trigger == WHILE_GRAPPLING:
        return hold.kind != SWALLOWED
    if trigger == WHEN_HELD:
        return hold.victim == owner.name
    if not is_conscious(owner) or (hold.kind == SWALLOWED) != (trigger == WHILE_INSIDE):
        return False
    if feature.limbs and (hold.holder != owner.name or hold.limb not in feature.limbs):
        return False
    if trigger == WHILE_PINNING:
        return hold.pinner == owner.name
    return trigger == ON_SQUEEZE or hold.holder == owner.name


def _push(state: State, owner: Combatant, other: Combatant, triggers: list[str]) -> None:
    for feature in reversed(handlers_of(owner).features):
        if feature.trigger in triggers and applies(state, feature, owner, other):
            state.push(Step(FEATURE_STEP, owner.name, other.name, feature=feature))


def push_on_hold(state: State, holder: Combatant, victim: Combatant) -> None:
    _push(state, victim, holder, [WHEN_HELD])
    _push(state, holder, victim, [ON_HOLD])


def push_on_squeeze(state: State, winner: Combatant, loser: Combatant) -> None:
    """After a grapple check that would let it constrict."""
    _push(state, winner, loser, [ON_SQUEEZE])


def push_each_round(state: State, actor: Combatant) -> None:
    """As its turn begins: what it does to those that it holds, and they to it."""
    holds: list[Hold] = [hold for hold in state.holds_of(actor) if not is_impersonal(hold)]
    for hold in holds:
        if hold.holder != actor.name:
            _push(state, actor, state.get(hold.holder), [WHILE_PINNING])
            continue
        other = state.get(hold.other(actor.name))
        _push(state, other, actor, [WHEN_HELD, WHILE_GRAPPLING])
        _push(state, actor, other, _EACH_ROUND)
