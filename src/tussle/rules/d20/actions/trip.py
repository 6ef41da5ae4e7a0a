"""The trip. Each edition rolls it its own way."""

from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.edition import Refusal
from tussle.engine.register import Choice, Note, Seen, rule
from tussle.engine.state import State
from tussle.engine.steps import Step
from tussle.engine.table import Table
from tussle.model.action import Action
from tussle.model.attacks import Attack
from tussle.rules.d20.actions.manoeuvre import Contest, Manoeuvre
from tussle.rules.d20.attack.attack_roll import ON_A_HIT
from tussle.rules.d20.body.conditions import PRONE, add_condition
from tussle.rules.d20.body.holdable import cannot_be_held
from tussle.rules.d20.body.weapons import is_held

TRIP: Final = rule("core.trip")
FREE_TRIP: Final = Choice(TRIP, "free-trip", reaction=True)
TRIPS: Final = Note(TRIP, "trips", seen=Seen())

TRIPPING_WEAPONS: Final = (
    "flail",
    "guisarme",
    "halberd",
    "kama",
    "scythe",
    "sickle",
    "chain",
    "whip",
)


def is_tripping_weapon(attack: Attack) -> bool:
    return is_held(attack) and attack.name.endswith(TRIPPING_WEAPONS)


def knock_down(table: Table, state: State, actor: Combatant, target: Combatant) -> None:
    table.note(TRIPS, actor, target)
    add_condition(table, state, target, PRONE)


def cannot_be_tripped(actor: Combatant, target: Combatant) -> bool:
    creature = target.creature
    return (
        target.size - actor.size > 1
        or target.height > 0
        or creature.type == "ooze"
        or "trip" in creature.immunities
        or cannot_be_held(target)
        or cannot_be_held(actor)
        or creature.cmd_against.get("trip", 0) is None
    )


class Trip(Manoeuvre):
    kind: str = "trip"
    rule: str = TRIP
    goal: str = TRIPS.type

    def target_refusal(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        target = state.get(action.target)
        if PRONE in target.conditions or cannot_be_tripped(actor, target):
            return Refusal(TRIP, "cannot-be-tripped", actor=actor.name, target=target.name)
        return super().target_refusal(state, actor, action)

    def goes_ahead(self, table: Table, state: State, attempt: Step) -> bool:
        actor, target = state.get(attempt.actor), state.get(attempt.target)
        if PRONE in target.conditions:
            return False
        if ON_A_HIT not in attempt.flags:
            return True
        return not cannot_be_tripped(actor, target) and table.agrees(FREE_TRIP, actor, target)

    def succeed(self, table: Table, state: State, attempt: Step, contest: Contest) -> None:
        knock_down(table, state, state.get(attempt.actor), state.get(attempt.target))
