"""Which actions a grapple, a pin or a gullet rules out."""

from typing import Final

from tussle.engine.action_tags import Tag, tagged
from tussle.engine.combatant import Combatant
from tussle.engine.edition import Refusal
from tussle.engine.state import State
from tussle.model.action import Action
from tussle.rules.d20.body.spellbook import spell_of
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

_NEVER: Final = tagged("needs-hands", "needs-footing")
# What the list of grapple actions has. Only an open list lets anything else in.
_LISTED: Final = tagged(
    "attack", "in-hold", "escapes", "spell", "handles-item", "stance", "timing", "watches"
)
_WHILE_PINNED: Final = tagged("escapes", "spell", "special-ability")
_FREELY_WHILE_PINNED: Final = tagged("handles-item", "timing", "watches")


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
    return move_refusal(state, actor, action) if "moves" in _tags(state, action) else None


def _tags(state: State, action: Action) -> frozenset[Tag]:
    return state.edition.actions[action.kind].tags


def _cost(state: State, actor: Combatant, action: Action) -> str:
    return state.edition.actions[action.kind].cost(state, actor, action)


def _gullet_refusal(state: State, actor: Combatant, action: Action) -> Refusal | None:
    """Nothing reaches into a swallower, and only a blade cuts from within."""
    inside = gullet_around(state, actor)
    if inside is not None and "attack" in _tags(state, action):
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
    tags = _tags(state, action)
    if pins_on(state, actor) and not tags & _WHILE_PINNED:
        if not tags & _FREELY_WHILE_PINNED or _cost(state, actor, action) != FREE:
            return Refusal(PINNED, "is-pinned", actor=actor.name)
    elif "needs-a-hand" in tags and pin_by(state, actor) and is_grappling(state, actor):
        return Refusal(PINNING, "busy-pinning", actor=actor.name)
    return None


def _grappler_refusal(state: State, actor: Combatant, action: Action) -> Refusal | None:
    tags = _tags(state, action)
    if "moves" in tags and "hostile" in tags:
        return Refusal(NO_MOVE, "held-in-place", actor=actor.name)
    if "moves" in tags:
        return move_refusal(state, actor, action)
    if "attack" in tags and not are_fellows(state, actor, state.get(action.target)):
        return Refusal(GRAPPLE_ATTACK, "outside-grapple", actor=actor.name, target=action.target)
    if "threatens" in tags:
        return Refusal(NO_THREAT, "threatens-nothing", actor=actor.name)
    if tags & _NEVER:
        return Refusal(OTHER_ACTIONS, "not-in-grapple", actor=actor.name)
    if not tags & _LISTED or "sheathe" in action.options:
        return list_refusal(state, actor, action)
    spell = spell_of(actor, action) if "spell" in tags else None
    return None if spell is None else cast_refusal(state, actor, spell)
