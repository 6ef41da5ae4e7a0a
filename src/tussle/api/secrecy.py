"""What one side may know of a fight. Whatever is not allowed here, or declared as seen by an
event's `Note`, stays with the game master."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any, Final, TypeVar

from tussle.api.actions import Option, action_to_json
from tussle.api.disguises import aliases
from tussle.api.status import Status
from tussle.engine.events import Event
from tussle.engine.questions import CHANCE, Question
from tussle.engine.register import OWN_SIDE, SEEN
from tussle.engine.state import OPENING, State
from tussle.engine.table import known_to
from tussle.model.action import Action
from tussle.model.messages import IllegalActionError, Message, TussleError
from tussle.model.scene import Square
from tussle.rules.d20.body.conditions import is_conscious
from tussle.rules.d20.harm.lasting import SECRET
from tussle.rules.d20.space.sight import is_unseen

INITIATIVE: Final = "initiative"  # the purpose of its roll
PLAIN_CONDITIONS: Final = frozenset(
    [
        *("asleep", "blinded", "cowering", "dazed", "entangled", "frightened", "helpless"),
        *("immobilised", "nauseated", "panicked", "paralysed", "petrified", "prone", "stunned"),
        *("flat-footed", "grappling", "grappled", "grabbed", "pinned", "pinning", "swallowed"),
        *("grabbing", "in control", "attached", "tied up"),
    ]
)
# Refusals whose reason is a foe's own figure or protection.
_TELLING: Final = frozenset(["too-heavy", "moves-freely", "pf-moves-freely"])
_OF_ANY_ROLL: Final = frozenset(["kind", "purpose", "outcome", "percent", "picked"])
_OF_OWN_ROLL: Final = _OF_ANY_ROLL | {"dice", "rolled", "faces", "bonus", "total", "typed"}
_TYPED: Final = ("name", "value")

_Error = TypeVar("_Error", bound=TussleError)


@dataclass(frozen=True)
class Sighting:
    """A combatant as one side knows it."""

    name: str
    side: str
    health: str  # another side's member is "healthy" for as long as it is conscious
    down: bool
    conditions: tuple[str, ...]
    at: Square | None  # None without a map, or where the side cannot see it
    status: Status | None  # of the side's own members alone
    known_as: str = ""  # its alias where it has one, and otherwise its name


class Onlooker:
    """One side, as the fight stands. A side with no members knows of nobody."""

    def __init__(
        self, state: State, question: Question | None, side: str, heard: Iterable[str] = ()
    ) -> None:
        """Of those in `heard` it knows only that something is there."""
        self._state = state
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
        self.heard = {name for name in heard if known_to(state, state.get(name), side)}
        self.known -= self.heard
        watchers = [state.get(name) for name in self.own if state.get(name).present]
        # They know that it is about, but not where.
        self.unseen = {
            name
            for name in self.known - self.own
            if all(is_unseen(state, watcher, state.get(name)) for watcher in watchers)
        }
        self._unknown = state.named.keys() - self.known
        self._aliases = aliases(state, side)

    def known_as(self, name: str) -> str:
        return self._aliases.get(name, name)

    def version_of(self, event: Event) -> Event | None:
        """The event with only what this side may know, or None where that is nothing."""
        named = {event.actor, event.target} - {""}
        if self.side not in event.audience:
            return None
        if event.actor in self.unseen and not event.data.keys().isdisjoint(["to", "at"]):
            return None
        data = self._roll(event) if event.type == "roll" else self._note(event, named)
        if data is None or not self._unknown.isdisjoint([*named, *_words(data)]):
            return None
        # A roll's setting may come from a part of a figure that is withheld.
        setting = "" if event.type == "roll" and data != event.data else event.setting
        return replace(event, data=data, setting=setting, audience=(self.side,))

    def events(self, events: Iterable[Event]) -> list[Event]:
        return [seen for event in events if (seen := self.version_of(event))]

    def question(self, question: Question | None) -> Question | None:
        """One put to its own member, without the number to beat unless that is its own too."""
        if question is None or question.secret or question.creature not in self.own:
            return None
        if question.target and question.target not in self.known:
            return None
        if question.target in self.own:
            return replace(question, options=self._without_unknown(question.options))
        return replace(
            question,
            against=None,
            thresholds=question.thresholds if question.kind == CHANCE else (),
            options=self._without_unknown(question.options),
        )

    def action(self, action: Action) -> Action:
        """Without the names of those whom the side has not noticed."""
        return replace(
            action,
            target="" if action.target in self._unknown else action.target,
            name="" if action.name in self._unknown else action.name,
            targets=self._without_unknown(action.targets),
            threats=self._without_unknown(action.threats),
            then=action.then and self.action(action.then),
        )

    def option(self, option: Option) -> Option | None:
        """With the side's own rolls alone, or None where it tells of an unnoticed creature."""
        told = [action_to_json(option.action), option.refusal and option.refusal.message.args]
        if not self._unknown.isdisjoint(_words(told)):
            return None
        rolls = tuple(filter(None, map(self.question, option.rolls)))
        return replace(option, rolls=rolls, refusal=option.refusal and self.error(option.refusal))

    def error(self, error: _Error) -> _Error | IllegalActionError:
        """With foes under their aliases. One that would tell a secret gives no reason."""
        args = error.message.args
        if error.code == "not-its-turn" and args["current"] not in self.own:
            return IllegalActionError("not-your-turn", rule="core.actions")
        # A "name" or a "value" is what was typed, and is echoed whoever bears it.
        plain = [each for key, each in args.items() if isinstance(each, str) and key not in _TYPED]
        if error.code in _TELLING or not self._unknown.isdisjoint(plain):
            return IllegalActionError("refused-in-secret", rule="core.actions")
        told = {key: each if key in _TYPED else self._as_told(each) for key, each in args.items()}
        error.message = Message(error.code, told)
        return error

    def _as_told(self, value: Any) -> Any:
        if isinstance(value, list | tuple):
            return [self._as_told(each) for each in value if each not in list(self._unknown)]
        return self.known_as(value) if isinstance(value, str) else value

    def sightings(self, statuses: Iterable[Status]) -> dict[str, Sighting]:
        return {
            each.name: self._sighting(each)
            for each in statuses
            if each.name in self.known and each.present
        }

    def _sighting(self, status: Status) -> Sighting:
        own, conscious = status.name in self.own, is_conscious(self._state.get(status.name))
        if not self.settled:  # being surprised would tell how the hidden rolls went
            status = replace(status, conditions=(), at=None)
        if own:
            effects = self._state.get(status.name).effects
            told = {each.effect.name for each in effects if SECRET not in each.effect.tags}
            status = replace(status, effects={k: v for k, v in status.effects.items() if k in told})
        return Sighting(
            status.name,
            status.side,
            "healthy" if conscious and not own else status.health,
            not conscious,
            tuple(name for name in status.conditions if own or name in PLAIN_CONDITIONS),
            None if status.name in self.unseen else status.at,
            status if own else None,
            self.known_as(status.name),
        )

    def _without_unknown(self, names: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(name for name in names if name not in self._unknown)

    def _roll(self, event: Event) -> dict[str, Any] | None:
        data = event.data
        if event.actor in self.own:
            within_side = event.target in self.own
            return _only(data, _OF_OWN_ROLL | ({"against"} if within_side else set()))
        if "outcome" not in data and "picked" not in data:
            return None
        label = data["bonus"]["label"] if "bonus" in data else data["label"]
        seen = _only(data, _OF_ANY_ROLL) | {"label": label}
        resisting = [rival for rival in data.get("rivals", []) if rival["actor"] in self.own]
        return seen | {"rivals": resisting} if resisting else seen

    def _note(self, event: Event, named: set[str]) -> dict[str, Any] | None:
        data, seen = event.data, SEEN.get(event.type)
        if seen is None:
            return None
        if named and named <= self.own:
            return _only(data, data.keys() - seen.never)
        if seen is OWN_SIDE or ("condition" in data and data["condition"] not in PLAIN_CONDITIONS):
            return None
        allowed = seen.keys
        if event.target in self.own:
            allowed |= seen.by_target
        if named & self.own:
            allowed |= seen.by_either
        withheld = data.keys() - allowed
        if not withheld <= seen.without:
            return None
        return _only(data, allowed) | {
            key: data.get(other, data[key])
            for key, other in seen.instead.items()
            if key in withheld
        }


def _only(data: dict[str, Any], keys: frozenset[str] | set[str]) -> dict[str, Any]:
    return {key: value for key, value in data.items() if key in keys}


def _words(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list | tuple):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _words(item)
