"""Which kinds of action a grapple, a pin or a gullet rules out."""

from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.edition import Refusal
from tussle.engine.state import State
from tussle.model.action import Action
from tussle.rules.d20.actions.cast import spell_of
from tussle.rules.d20.turns.costs import ATTACK_COST, FREE
from tussle.rules.dnd35.grapple.attacks import GRAPPLE_ATTACK
from tussle.rules.dnd35.grapple.defence import NO_THREAT
from tussle.rules.dnd35.grapple.holds import (
    are_fellows,
    gullet_around,
    is_grappling,
    pin_by,
    pins_on,
)
from tussle.rules.dnd35.grapple.iteratives import ESCAPED, after_escape_refusal
from tussle.rules.dnd35.grapple.magic import OTHER_ACTIONS, cast_refusal, list_refusal
from tussle.rules.dnd35.grapple.moving import NO_MOVE, move_refusal
from tussle.rules.dnd35.grapple.pins import PINNED, PINNING
from tussle.rules.dnd35.grapple.swallowing import SWALLOW_WHOLE

_WALKS: Final = frozenset(["move", "step", "withdraw", "run"])
_CHARGES: Final = frozenset(["charge", "charge-grapple"])
_ON_FELLOWS: Final = frozenset(["attack", "full-attack", "trip", "disarm", "grapple"])
# Never in a grapple, and those that only an open list of actions lets in.
_NEVER: Final = frozenset(["close-door", "coup-de-grace", "open-door", "pick-up", "total-defence"])
_UNLISTED: Final = frozenset(["breath", "declare", "drop-prone", "stand-up"])
_WHILE_PINNED: Final = frozenset(["breath", "cast", "declare", "escape"])
_NOT_EVEN_FREELY: Final = frozenset(["drop-prone", "power-attack", "rake", "release", "step"])
_NOT_WHILE_PINNING: Final = frozenset(["break-pin", "draw", "escape", "fetch-component", "grapple"])


def forbids(state: State, actor: Combatant, action: Action) -> Refusal | None:
    if ESCAPED in state.turn.marks and _cost(state, actor, action) == ATTACK_COST:
        refused = after_escape_refusal(state, actor)
        if refused is not None:
            return refused
    if not state.holds:
        return None
    refused = _gullet_refusal(state, actor, action) or _pin_refusal(state, actor, action)
    if refused is not None:
        return refused
    if is_grappling(state, actor):
        return _grappler_refusal(state, actor, action)
    return move_refusal(state, actor) if action.kind in _WALKS or action.kind in _CHARGES else None


def _cost(state: State, actor: Combatant, action: Action) -> str:
    return state.edition.actions[action.kind].cost(state, actor, action)


def _gullet_refusal(state: State, actor: Combatant, action: Action) -> Refusal | None:
    """Nothing reaches into a swallower, and only a blade cuts from within."""
    inside = gullet_around(state, actor)
    if inside is not None and action.kind in _ON_FELLOWS:
        return Refusal(SWALLOW_WHOLE, "is-inside", target=actor.name)
    for name in (action.target, *action.targets):
        target = state.named.get(name)
        if target is None or target is actor:
            continue
        if gullet_around(state, target) is not None:
            return Refusal(SWALLOW_WHOLE, "is-inside", target=name)
        if inside is not None and name != inside.holder:
            return Refusal(SWALLOW_WHOLE, "is-inside", target=actor.name)
    return None


def _pin_refusal(state: State, actor: Combatant, action: Action) -> Refusal | None:
    kind = action.kind
    if pins_on(state, actor) and kind not in _WHILE_PINNED:
        if kind in _NOT_EVEN_FREELY or _cost(state, actor, action) != FREE:
            return Refusal(PINNED, "is-pinned", actor=actor.name)
    elif kind in _NOT_WHILE_PINNING and pin_by(state, actor) and is_grappling(state, actor):
        return Refusal(PINNING, "busy-pinning", actor=actor.name)
    return None


def _grappler_refusal(state: State, actor: Combatant, action: Action) -> Refusal | None:
    kind = action.kind
    if kind in _WALKS:
        return move_refusal(state, actor)
    if kind in _CHARGES:
        return Refusal(NO_MOVE, "held-in-place", actor=actor.name)
    if kind in _ON_FELLOWS and not are_fellows(state, actor, state.get(action.target)):
        return Refusal(GRAPPLE_ATTACK, "outside-grapple", actor=actor.name, target=action.target)
    if kind == "aid":
        return Refusal(NO_THREAT, "threatens-nothing", actor=actor.name)
    if kind in _NEVER:
        return Refusal(OTHER_ACTIONS, "not-in-grapple", actor=actor.name)
    if kind in _UNLISTED or "sheathe" in action.options:
        return list_refusal(state, actor, action)
    spell = spell_of(actor, action) if kind == "cast" else None
    return None if spell is None else cast_refusal(state, actor, spell)
