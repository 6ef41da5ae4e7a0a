"""Hiding in plain sight, as an entry's `guise` says: as a statue, a chest, a bush."""

from functools import cache
from typing import Any, Final

from tussle.engine.combatant import Combatant
from tussle.engine.register import Roll, rule
from tussle.engine.state import State
from tussle.model.features import Feature
from tussle.rules.d20.awareness.noticing import RULED_HIDING
from tussle.rules.d20.body.conditions import is_helpless
from tussle.rules.d20.body.surroundings import situations_of
from tussle.rules.d20.feature_rule import handlers_of
from tussle.rules.d20.registry import all_entries

GUISE: Final = rule("start.plain-sight")
DISGUISE_ROLL: Final = Roll(GUISE, "disguise", secret=True)


class Guise:
    def __init__(self, feature: Feature, keys: dict[str, Any]) -> None:
        self.kind = feature.kind
        self.dc = feature.amount  # 0 where a skill sets it
        self.skill: str = keys.get("skill", "hide")
        self.takes_20: bool = keys.get("takes-20", False)
        # One that keeps still makes no sound and no tremor.
        self.still: bool = keys.get("still", False) or self.dc > 0
        # One that passes for a thing fools blindsight too, which finds only the thing.
        self.as_object: bool = keys.get("object", False) and self.still
        self.other_skills: list[str] = keys.get("noticed-with", []) if self.dc else []
        self.within: list[str] = [] if self.dc else keys.get("in", [])
        self.examined_from: int = keys.get("examined-from", 0)  # feet; 0 for any distance
        self.unless: list[str] = keys.get("unless", [])


@cache
def _guises(rules: str) -> dict[str, dict[str, Any]]:
    keys = {kind: entry.keys(rules) for kind, entry in all_entries().items()}
    return {kind: own["guise"] for kind, own in keys.items() if "guise" in own}


def own_guise(state: State, who: Combatant) -> Guise | None:
    """The one that it could use here."""
    known = _guises(who.creature.rules)
    for feature in handlers_of(who).features:
        if feature.kind in known:
            guise, here = Guise(feature, known[feature.kind]), situations_of(state, who)
            if here.isdisjoint(guise.unless) and not (
                guise.within and here.isdisjoint(guise.within)
            ):
                return guise
    return None


def means_to_hide(who: Combatant) -> bool:
    return (who.entry.hiding or who.counter(RULED_HIDING) > 0) and not is_helpless(who)


def guise_of(state: State, who: Combatant) -> Guise | None:
    """The one that it is using."""
    return own_guise(state, who) if means_to_hide(who) else None


def is_too_far_to_examine(state: State, who: Combatant, feet: int) -> bool:
    guise = guise_of(state, who)
    return guise is not None and 0 < guise.examined_from < feet


def keeps_still(state: State, who: Combatant) -> bool:
    guise = guise_of(state, who)
    return guise is not None and guise.still
