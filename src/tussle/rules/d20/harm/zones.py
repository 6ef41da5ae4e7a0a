"""core.zone: an area that lasts, and reaches whoever enters it or begins a turn in it."""

from dataclasses import replace
from typing import Final

from tussle.engine.active_effects import ActiveEffect, ActiveZone
from tussle.engine.combatant import Combatant
from tussle.engine.driver import step
from tussle.engine.register import Note, Seen
from tussle.engine.state import State
from tussle.engine.steps import Step, StepName
from tussle.engine.table import Table
from tussle.model.effects import Effect
from tussle.model.scene import Square
from tussle.rules.d20.body.conditions import is_there
from tussle.rules.d20.body.holdable import is_swallowed
from tussle.rules.d20.body.immunities import can_affect
from tussle.rules.d20.harm.effects import apply_effect, is_lasting
from tussle.rules.d20.harm.lasting import is_under, remove_effect, starting_now
from tussle.rules.d20.space.areas import squares_in_burst
from tussle.rules.d20.space.zones import ZONE, is_inside

SPREADS: Final = Note(ZONE, "zone", seen=Seen("effect", "at", "feet", without=["rounds"]))
CLEARS: Final = Note(ZONE, "zone-ends", seen=Seen("effect"))
CAUGHT: Final = Note(ZONE, "in-zone", seen=Seen("effect"))

ZONE_STEP: Final = StepName("zone")
ZONE_ENDS_STEP: Final = StepName("zone-ends")


def lay_zone(
    table: Table, state: State, source: Combatant | None, effect: Effect, at: Square
) -> None:
    """Put it on the map. Those who are in it now are the caller's to reach."""
    assert effect.zone is not None
    rounds = effect.zone.rounds
    timer = starting_now(state, source, effect)
    timer = replace(timer, rounds_left=rounds, due=timer.due + rounds - 1)
    state.zones = (*state.zones, ActiveZone(timer, at, squares_in_burst(state, at, effect.radius)))
    table.note(SPREADS, source, effect=effect.name, at=list(at), feet=effect.radius, rounds=rounds)


def without_a_map(effect: Effect) -> Effect:
    """It reaches those who are named once, and what holds only inside it lasts as long as it."""
    zone = effect.zone
    return replace(effect, rounds=zone.rounds) if zone is not None and zone.inside_only else effect


def does_something(effect: Effect) -> bool:
    """To a creature, as a plain fog does not."""
    return bool(effect.damage or effect.conditions or effect.ability_loss) or is_lasting(effect)


def zone_steps(state: State, combatant: Combatant, were_over: list[ActiveZone]) -> list[Step]:
    """A step for each zone that it has come into, and each whose effect it has walked out of."""
    return [
        Step(ZONE_STEP, combatant.name, active=zone.timer)
        for zone in state.zones
        if (
            _acts_on(state, zone, combatant) and zone not in were_over
            if is_inside(combatant, zone)
            else _has_left(state, combatant, zone.timer.effect)
        )
    ]


def _acts_on(state: State, zone: ActiveZone, combatant: Combatant) -> bool:
    effect = zone.timer.effect
    assert effect.zone is not None
    if effect.zone.once or not does_something(effect):
        return False
    if (effect.zone.inside_only and is_under(combatant, effect)) or is_swallowed(state, combatant):
        return False
    return can_affect(state, state.named.get(zone.timer.source), combatant, effect)


def _has_left(state: State, combatant: Combatant, effect: Effect) -> bool:
    if effect.zone is None or not effect.zone.inside_only or not is_under(combatant, effect):
        return False
    alike = [zone for zone in state.zones if zone.timer.effect.name == effect.name]
    return not any(is_inside(combatant, zone) for zone in alike)


@step(ZONE_STEP)
def _meet_zone(table: Table, state: State, step: Step) -> None:
    who, timer = state.get(step.actor), step.active
    assert timer is not None
    over = [zone for zone in state.zones if zone.timer == timer and is_inside(who, zone)]
    if over and is_there(who) and _acts_on(state, over[0], who):
        table.note(CAUGHT, who, effect=timer.effect.name)
        apply_effect(table, state, state.named.get(timer.source), [who], timer.effect)
    elif _has_left(state, who, timer.effect):
        remove_effect(table, state, who, timer.effect.name)


@step(ZONE_ENDS_STEP)
def _zone_ends(table: Table, state: State, step: Step) -> None:
    assert step.active is not None
    end_zone(table, state, step.active)


def end_zone(table: Table, state: State, timer: ActiveEffect) -> None:
    kept = tuple([zone for zone in state.zones if zone.timer != timer])
    if len(kept) < len(state.zones):
        state.zones = kept
        table.note(CLEARS, effect=timer.effect.name)
    for combatant in state.combatants:
        if _has_left(state, combatant, timer.effect):
            remove_effect(table, state, combatant, timer.effect.name)
