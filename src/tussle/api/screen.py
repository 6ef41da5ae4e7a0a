"""What a game master's screen shows of a fight beyond its `Status`es, as plain values."""

from dataclasses import dataclass, replace
from typing import Final

from tussle.api.actions import combatant_named
from tussle.api.disguises import aliases, only_heard
from tussle.api.fight import Fight
from tussle.api.secrecy import Onlooker
from tussle.api.status import Status, spent_in, status_of
from tussle.api.tracker import present_armor, squares_in_reach
from tussle.engine import state as phases
from tussle.engine.events import Event
from tussle.engine.table import known_to
from tussle.model.action import Action
from tussle.model.scene import Square
from tussle.rules.d20.awareness.findings import NOTICED, UNNOTICED
from tussle.rules.d20.body.conditions import is_conscious, is_there
from tussle.rules.d20.harm.lasting import SECRET
from tussle.rules.d20.hooks import edition
from tussle.rules.d20.opening.sighting import gap
from tussle.rules.d20.turns.costs import MOVE, STANDARD, SWIFT, can_pay
from tussle.text.creature_names import shown_names
from tussle.text.phrasebook import term
from tussle.text.standing_words import countdown_text

OPENING: Final = phases.OPENING
SURPRISE: Final = phases.SURPRISE
STANDARD_OR_MOVE: Final = "standard or move"


@dataclass(frozen=True)
class Standing:
    """A combatant's place on the field, and who knows of it."""

    name: str
    side: str
    present: bool
    expected: bool
    there: bool  # on the field and alive
    conscious: bool
    aware: bool
    in_a_hold: bool
    unnoticed_by: tuple[str, ...]
    at: Square
    span: int
    height: int
    alias: str


@dataclass(frozen=True)
class Grip:
    """A hold. Where the holder is the victim, it is ropes or a trap."""

    holder: str
    victim: str
    kind: str
    pinner: str
    limb: str
    limb_only: bool


@dataclass(frozen=True)
class Plan:
    """Something scheduled."""

    when: str
    round: int
    count: int
    actor: str
    action: Action | None


class Screen:
    """A fight as it stands now. The names are in the present language."""

    def __init__(self, fight: Fight) -> None:
        state = fight._state
        self._state = state
        self.fight = fight
        self.names = shown_names(state)
        self.phase = state.phase
        self.settings = state.settings
        self.scene = state.scene
        self.has_map = state.grid
        self.standings = {
            each.name: Standing(
                each.name,
                each.side,
                each.present,
                each.expected,
                is_there(each),
                is_conscious(each),
                not each.surprised,
                bool(state.holds_of(each)),
                tuple(sorted(each.unnoticed_by)),
                (each.x, each.y),
                each.span,
                each.height,
                each.entry.alias,
            )
            for each in state.combatants
        }
        self.holds = [
            Grip(each.holder, each.victim, each.kind, each.pinner, each.limb, each.limb_only)
            for each in state.holds
        ]
        self.zones = [(zone.timer.effect.name, sorted(zone.squares)) for zone in state.zones]
        self.plans = [
            Plan(each.when, each.round, each.count, each.step.actor, each.step.action)
            for each in state.scheduled
        ]

    def onlooker(self, side: str) -> Onlooker:
        """A table may have no players' side, so any side will do."""
        heard = only_heard(self._state, self.fight.events, side)
        return Onlooker(self._state, self.fight.question, side, heard)

    def aliases(self, side: str) -> dict[str, str]:
        return aliases(self._state, side)

    def is_known_to(self, name: str, side: str) -> bool:
        return known_to(self._state, self._state.get(name), side)

    def countdowns(self, name: str) -> dict[str, str]:
        """What comes next of each of its effects, in words, and whether that is a secret."""
        notes: dict[str, list[str]] = {}
        for active in self._state.get(name).effects:
            text = term(SECRET) if SECRET in active.effect.tags else countdown_text(active)
            notes.setdefault(active.effect.name, []).append(text)
        return {effect: "; ".join(filter(None, texts)) for effect, texts in notes.items()}

    def afflictions(self, name: str) -> set[str]:
        """Those of its effects that go on hurting it: poisons, diseases, bleeding."""
        return {
            effect.name
            for effect in (active.effect for active in self._state.get(name).effects)
            if effect.course or (effect.each_round and (effect.damage or effect.ability_loss))
        }

    def spent(self, name: str) -> dict[str, int]:
        return spent_in(self._state, self._state.get(name))

    def armor(self) -> dict[str, int]:
        return present_armor(self._state)

    def reach(self, name: str) -> list[Square]:
        return squares_in_reach(self._state, self._state.get(name))

    def actions_left(self, name: str) -> list[str]:
        """The costs that it can still pay in this turn."""
        state, actor = self._state, self._state.get(name)
        costs = [cost for cost in (STANDARD, MOVE) if can_pay(state, actor, cost)]
        quick = [edition(state).quick_action] if can_pay(state, actor, SWIFT) else []
        if STANDARD in costs and not state.turn.move:  # the one can only be traded for the other
            costs = [STANDARD_OR_MOVE]
        return [*costs, *quick]

    def findings(self) -> list[tuple[Event, bool]]:
        """The sighting's findings, each with whether the foes were noticed."""
        return [
            (event, event.type == NOTICED.type)
            for event in self.fight.events
            if event.type in (NOTICED.type, UNNOTICED.type)
        ]

    def corrections(self) -> dict[str, Event]:
        """By name, the ruling or the warning that has outdated the findings about a creature."""
        latest: dict[str, Event] = {}
        for event in self.fight.events:
            if event.type == NOTICED.type or event.type == UNNOTICED.type:
                for check in event.data["checks"]:
                    if self.standings[check["observer"]].aware == (event.type == NOTICED.type):
                        latest.pop(check["observer"], None)
            elif event.type in ("awareness-set", "warns"):
                key = "names" if "names" in event.data else "allies"
                for name in event.data[key]:
                    latest[name] = replace(event, data=event.data | {key: [name]})
        return latest

    def gap(self) -> int:
        """The feet between the sides."""
        return gap(self._state)


def status_named(fight: Fight, name: str) -> Status:
    """In any letter case; an `InputError` where there is none."""
    return status_of(fight._state, combatant_named(fight._state, name))


def names_in(fight: Fight) -> dict[str, str]:
    """Its combatants and sides as the reader sees them."""
    return shown_names(fight._state)


def readied_in_question(fight: Fight) -> Action | None:
    return fight._readied()
