"""core.durations: counting effects down."""

from dataclasses import replace
from typing import Final

from tussle.engine.active_effects import ActiveEffect
from tussle.engine.combatant import Combatant
from tussle.engine.driver import step
from tussle.engine.register import OWN_SIDE, Note
from tussle.engine.state import State
from tussle.engine.steps import Step, StepName
from tussle.engine.table import Table
from tussle.model.effects import Effect
from tussle.rules.d20.body.checks import saves
from tussle.rules.d20.body.conditions import (
    is_there,
)
from tussle.rules.d20.harm.afflictions import TAKES_ITS_COURSE, present_dc
from tussle.rules.d20.harm.binding import tighten
from tussle.rules.d20.harm.damage import roll_part
from tussle.rules.d20.harm.effects import apply_effect, hurt_and_heal, lingers
from tussle.rules.d20.harm.lasting import DURATIONS, end_effects, swap_effect
from tussle.rules.d20.harm.pursuit import pursue
from tussle.rules.d20.harm.zones import ZONE_ENDS_STEP

STRUGGLES: Final = Note(DURATIONS, "struggles", seen=OWN_SIDE)

TICK_STEP: Final = StepName("tick")


def _is_due(state: State, active: ActiveEffect, count: int, upcoming: str) -> bool:
    effect = active.effect
    bond = effect.bond
    repeats = effect.each_round or (
        bond is not None
        and (bond.squeeze or bond.check is not None or "helpless" in effect.conditions)
    )
    if active.rounds_left is None and not (repeats or effect.save_ends or effect.course):
        return False
    if active.due != state.round:
        return active.due < state.round
    if count != active.count:
        return count < active.count
    # On its own count, it waits for the creature on whose turn it began, if that is yet to act.
    later = state.order[state.position + 1 :]
    return (
        upcoming == active.began_on
        or active.began_on not in later
        or (state.get(active.began_on).initiative != count)
    )


def count_down(state: State, count: int, upcoming: str = "") -> None:
    """core.durations: push a step for each effect that is due just before this count."""
    for combatant in state.combatants:
        for active in combatant.effects:
            if _is_due(state, active, count, upcoming):
                state.push(Step(TICK_STEP, combatant.name, active=active))
    for zone in state.zones:
        if _is_due(state, zone.timer, count, upcoming):
            state.push(Step(ZONE_ENDS_STEP, active=zone.timer))


@step(TICK_STEP)
def _tick(table: Table, state: State, step: Step) -> None:
    """Count one round off an effect."""
    target = state.get(step.actor)
    same = [each for each in target.effects if each is step.active]
    active = same[0] if same else next((e for e in target.effects if e == step.active), None)
    if active is not None:
        _pass_round(table, state, target, active)


def _pass_round(table: Table, state: State, target: Combatant, active: ActiveEffect) -> None:
    effect, source = active.effect, state.named.get(active.source)
    left = None if active.rounds_left is None else active.rounds_left - 1
    later = active.counted_down(left, state.round + 1, active.next_save)
    if effect.course is not None:
        swap_effect(target, active, later)
        _run_course(table, state, target, later)
    elif (left is not None and left <= 0) or _shakes_off(table, state, target, effect):
        end_effects(table, state, target, [active])
        if effect.afterwards is not None and is_there(target):
            apply_effect(table, state, source, [target], effect.afterwards)
    else:
        swap_effect(target, active, later)
        if effect.each_round and is_there(target) and not lingers(effect):
            amounts = [roll_part(table, source or target, target, part) for part in effect.damage]
            hurt_and_heal(table, state, source, target, effect, amounts)
        if effect.bond is not None:
            tighten(table, state, target, later)
        elif effect.pursuit is not None:
            pursue(table, state, target, later)


def _shakes_off(table: Table, state: State, target: Combatant, effect: Effect) -> bool:
    save = effect.save
    if not effect.save_ends or save is None or not is_there(target):
        return False
    table.note(STRUGGLES, target, effect=effect.name)
    return saves(table, state, target, save.kind, save.dc, effect.tags)


def _run_course(table: Table, state: State, target: Combatant, active: ActiveEffect) -> None:
    """Call for the next save, if its round has come."""
    effect, save, course = active.effect, active.effect.save, active.effect.course
    assert course is not None and course.later is not None
    if active.next_save > 1 or not is_there(target):
        nearer = active.counted_down(active.rounds_left, active.due, max(1, active.next_save - 1))
        swap_effect(target, active, nearer)
        return
    table.note(TAKES_ITS_COURSE, target, effect=effect.name)
    dc = present_dc(active)
    saved = save is not None and saves(table, state, target, save.kind, dc, effect.tags)
    after = replace(
        active, next_save=course.every, saves_made=active.saves_made + 1 if saved else 0
    )
    swap_effect(target, active, after)
    if not saved:
        apply_effect(table, state, state.named.get(active.source), [target], course.later)
    cured = 0 < course.cure <= after.saves_made
    if cured or (after.rounds_left is not None and after.rounds_left <= 0):
        end_effects(table, state, target, [after])
