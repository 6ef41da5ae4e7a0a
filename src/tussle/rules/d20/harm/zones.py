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
from tussle.model.effects import EACH_ROUND, SOLID, Effect
from tussle.model.scene import Square
from tussle.rules.d20.body.bonds import bond_named
from tussle.rules.d20.body.conditions import is_there
from tussle.rules.d20.body.holdable import is_swallowed
from tussle.rules.d20.body.immunities import can_affect
from tussle.rules.d20.harm.effects import apply_effect, is_lasting
from tussle.rules.d20.harm.lasting import is_under, remove_effect, starting_now, swap_effect
from tussle.rules.d20.harm.webs import web_steps
from tussle.rules.d20.space.areas import squares_in_burst
from tussle.rules.d20.space.spell_walls import SPELL_WALL, wall_squares
from tussle.rules.d20.space.zones import ZONE, is_inside

SPREADS: Final = Note(ZONE, "zone", seen=Seen("effect", "at", "feet", without=["rounds"]))
WALLS: Final = Note(SPELL_WALL, "spell-wall", seen=Seen("effect", "at", "feet"))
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
    # One that keeps its own time comes due every round, and any other only at its end.
    waits = 0 if effect.zone.repeats else rounds - 1
    timer = replace(timer, rounds_left=rounds, due=timer.due + waits)
    if effect.zone.wall:
        squares = wall_squares(state, source, at, effect)
        table.note(WALLS, source, effect=effect.name, at=list(at), feet=5 * len(squares))
    else:
        squares = squares_in_burst(state, at, effect.radius)
        feet = effect.radius
        table.note(SPREADS, source, effect=effect.name, at=list(at), feet=feet, rounds=rounds)
    state.zones = (*state.zones, ActiveZone(timer, at, squares))
    if effect.zone.wall == SOLID:
        state.scene = replace(state.scene, walls=state.scene.walls | squares)
    _review_webs(state, effect)


def _review_webs(state: State, effect: Effect) -> None:
    if effect.zone is not None and effect.zone.web:
        state.pending += [s for each in state.combatants for s in web_steps(state, each, False)]


def without_a_map(effect: Effect) -> Effect:
    """It reaches those who are named once, and what holds only inside it lasts as long as it."""
    zone = effect.zone
    return replace(effect, rounds=zone.rounds) if zone is not None and zone.inside_only else effect


def does_something(effect: Effect) -> bool:
    """To a creature, as a plain fog does not."""
    return bool(effect.damage or effect.conditions or effect.ability_loss) or is_lasting(effect)


def zone_steps(
    state: State, combatant: Combatant, were_over: list[ActiveZone], moved: bool = False
) -> list[Step]:
    """A step for each zone that it has come into, and each whose effect it has walked out of."""
    return web_steps(state, combatant, moved) + [
        Step(ZONE_STEP, combatant.name, active=zone.timer)
        for zone in state.zones
        if (
            _acts_on(state, zone, combatant)
            and zone not in were_over
            and (moved or not _keeps_time(zone.timer))
            if is_inside(combatant, zone)
            else _has_left(state, combatant, zone.timer.effect)
        )
    ]


def _keeps_time(timer: ActiveEffect) -> bool:
    return timer.effect.zone is not None and timer.effect.zone.repeats != ""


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
        held = bond_named(who, timer.effect.name)
        if held is not None and _keeps_time(timer):  # it squeezes on the zone's count
            in_step = replace(held, due=timer.due, count=timer.count, began_on=timer.began_on)
            swap_effect(who, held, in_step)
    elif _has_left(state, who, timer.effect):
        remove_effect(table, state, who, timer.effect.name)


@step(ZONE_ENDS_STEP)
def _zone_ends(table: Table, state: State, step: Step) -> None:
    assert step.active is not None
    timer, left = step.active, step.active.rounds_left or 1
    source = state.named.get(timer.source)
    # A spell outlives its caster, but an ability does not outlive its owner.
    orphaned = source is not None and not is_there(source) and not timer.effect.caster_level
    if not _keeps_time(timer) or left == 1 or orphaned:
        end_zone(table, state, timer)
        return
    later = replace(timer, rounds_left=left - 1, due=state.round + 1)
    state.zones = tuple(
        [replace(z, timer=later, rolled=0) if z.timer == timer else z for z in state.zones]
    )
    if timer.effect.zone is not None and timer.effect.zone.repeats == EACH_ROUND:
        free = [c for c in reversed(state.combatants) if not is_under(c, timer.effect)]
        state.pending += [Step(ZONE_STEP, each.name, active=later) for each in free]


def end_zone(table: Table, state: State, timer: ActiveEffect) -> None:
    kept = tuple([zone for zone in state.zones if zone.timer != timer])
    if len(kept) < len(state.zones):
        if timer.effect.zone is not None and timer.effect.zone.wall == SOLID:
            gone = {
                square for zone in state.zones if zone.timer == timer for square in zone.squares
            }
            state.scene = replace(state.scene, walls=state.scene.walls - gone)
        state.zones = kept
        table.note(CLEARS, effect=timer.effect.name)
        _review_webs(state, timer.effect)
    for combatant in state.combatants:
        if _has_left(state, combatant, timer.effect):
            remove_effect(table, state, combatant, timer.effect.name)
