"""What a creature is under from the first, as an entry's `brings` says: invisible, dazzled."""

from functools import cache
from typing import Any

from tussle.engine.combatant import Combatant
from tussle.engine.state import OPENING, State
from tussle.model.effects import Effect, Modifier
from tussle.rules.d20.awareness.guises import own_guise
from tussle.rules.d20.body.surroundings import situations_of
from tussle.rules.d20.registry import all_entries, entry_for


@cache
def _brought(rules: str) -> dict[str, list[dict[str, Any]]]:
    keys = {kind: entry.keys(rules) for kind, entry in all_entries().items()}
    return {
        kind: own["brings"]
        for kind, own in keys.items()
        if "brings" in own and entry_for(kind, rules)
    }


def _holds_here(state: State, who: Combatant, keys: dict[str, Any]) -> bool:
    if keys.get("hiding") and not who.entry.hiding:
        return False
    if keys.get("at-start") and state.phase != OPENING:
        return False
    here = situations_of(state, who)
    if "in" in keys and here.isdisjoint(keys["in"]):
        return False
    return here.isdisjoint(keys.get("unless", []))


def _effect(kind: str, keys: dict[str, Any]) -> Effect:
    percent: int = keys.get("concealment", 0)
    return Effect(
        kind,
        (Modifier("concealment", percent),) if percent else (),
        tuple(keys.get("conditions", [])),
        tags=frozenset(keys.get("tags", [])),
    )


def own_effects(state: State, who: Combatant) -> list[Effect]:
    if not who.creature.traits:
        return []
    known = _brought(who.creature.rules)
    return [
        _effect(kind, keys)
        for kind in sorted(who.creature.traits.intersection(known))
        for keys in known[kind]
        if _holds_here(state, who, keys)
    ]


def lurks_anywhere(state: State, who: Combatant) -> bool:
    """It hides, and needs no scene to do it in."""
    if not who.entry.hiding:
        return False
    effects = [*who.entry.effects, *own_effects(state, who)]
    invisible = "invisible" in who.conditions or any("invisible" in e.conditions for e in effects)
    return invisible or bool(who.entry.cover) or own_guise(state, who) is not None
