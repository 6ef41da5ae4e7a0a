"""What one side may know of a fight. Whatever is not listed here stays with the game master."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, Final

from tussle.api.fight import Fight
from tussle.api.tracker import INITIATIVE
from tussle.engine.events import Event
from tussle.engine.state import OPENING
from tussle.engine.table import known_to
from tussle.rules.d20.space.sight import is_unseen

# The keys of an event that tell only what anyone on the field would see.
_PLAIN_TO_SEE: Final = frozenset(
    [
        *("round", "winner", "way", "feet", "height", "weapon", "keeps", "health", "condition"),
        *("energy", "nonlethal", "hazard", "spell", "foe", "stat", "limb", "shape"),
        *("to", "at", "pin", "stays", "why", "outcome", "item", "door", "open"),
        *("limb_only", "renewed"),
    ]
)
PLAIN_CONDITIONS: Final = frozenset(
    [
        *("asleep", "blinded", "cowering", "dazed", "entangled", "frightened", "helpless"),
        *("immobilised", "nauseated", "panicked", "paralysed", "petrified", "prone", "stunned"),
        *("flat-footed", "grappling", "grappled", "grabbed", "pinned", "pinning", "swallowed"),
        *("grabbing", "in control", "attached", "tied up"),
    ]
)
_OF_ANY_ROLL: Final = frozenset(["kind", "purpose", "outcome", "percent", "picked"])
_OF_OWN_ROLL: Final = _OF_ANY_ROLL | {"dice", "rolled", "faces", "bonus", "total", "typed"}
_OF_A_WOUND: Final = frozenset(["amount", "rolled", "hp", "nonlethal_total"])
_TOLD_WITHOUT: Final = {
    "turn": {"initiative"},
    "healed": {"amount", "hp", "nonlethal_total"},
    "effect": {"rounds"},
    "arrives": {"aware", "unseen"},
    "delays": {"until"},
    "interrupts": {"initiative"},
    "pf-manoeuvre": {"against"},
    "pf-ties-up": {"dc"},
}
_BEHIND_THE_SCREEN: Final = frozenset(
    ["ruling", "allowed", "reminder", "set-aside", "tie-by-modifier"]
)


class Onlooker:
    def __init__(self, fight: Fight, side: str) -> None:
        state, question = fight._state, fight.question
        self.side = side
        self.own = {each.name for each in state.combatants if each.side == side}
        # Until initiative is rolled, the game master may still correct who noticed whom.
        rolling = question is not None and question.purpose == INITIATIVE
        self.settled = state.phase != OPENING or rolling
        self.known = self.own | {
            each.name
            for each in state.combatants
            if self.own and self.settled and known_to(state, each, side)
        }
        watchers = [state.get(name) for name in self.own if state.get(name).present]
        # They know that it is about, but not where.
        self.unseen = {
            name
            for name in self.known - self.own
            if all(is_unseen(state, watcher, state.get(name)) for watcher in watchers)
        }
        self._unknown = state.named.keys() - self.known

    def version_of(self, event: Event) -> Event | None:
        """The event with only what this side may know, or None where that is nothing."""
        named = {event.actor, event.target} - {""}
        if self.side not in event.audience or event.type in _BEHIND_THE_SCREEN:
            return None
        if event.actor in self.unseen and not event.data.keys().isdisjoint(["to", "at"]):
            return None
        data = self._roll(event) if event.type == "roll" else self._note(event, named)
        if data is None or not self._unknown.isdisjoint([*named, *_words(data)]):
            return None
        return replace(event, data=data)

    def _roll(self, event: Event) -> dict[str, Any] | None:
        data = event.data
        if event.actor in self.own:
            within_side = event.target in self.own
            return _only(data, _OF_OWN_ROLL | ({"against"} if within_side else set()))
        if "outcome" not in data and "picked" not in data:
            return None
        seen = _only(data, _OF_ANY_ROLL) | {"label": data["bonus"]["label"]}
        resisting = [rival for rival in data.get("rivals", []) if rival["actor"] in self.own]
        return seen | {"rivals": resisting} if resisting else seen

    def _note(self, event: Event, named: set[str]) -> dict[str, Any] | None:
        data = event.data
        if named and named <= self.own:
            return data
        if "condition" in data and data["condition"] not in PLAIN_CONDITIONS:
            return None
        allowed = _PLAIN_TO_SEE
        if event.type == "damage" and event.target in self.own:
            allowed |= _OF_A_WOUND
        elif event.type == "damage":
            # What was rolled: what got through would give its defences away.
            return _only(data, allowed) | {"amount": data.get("rolled", data["amount"])}
        elif event.type == "end":
            allowed |= {"rounds"}
        elif event.type == "effect" and named & self.own:
            allowed |= {"effect"}
        # Without any other key its sentence could not be made, or would say something else.
        withheld = data.keys() - allowed
        return _only(data, allowed) if withheld <= _TOLD_WITHOUT.get(event.type, set()) else None


def _only(data: dict[str, Any], keys: frozenset[str] | set[str]) -> dict[str, Any]:
    return {key: value for key, value in data.items() if key in keys}


def _words(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list | tuple):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _words(item)
