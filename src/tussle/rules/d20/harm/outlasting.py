"""core.afflictions: what outlasts a fight, and how its bearer brings it to the next."""

from dataclasses import replace
from typing import Final

from tussle.engine.active_effects import ActiveEffect
from tussle.engine.combatant import Combatant
from tussle.engine.state import State
from tussle.engine.table import Table
from tussle.model.dice import Dice
from tussle.model.effects import HOSTILE, RULED, Effect, Modifier
from tussle.rules.d20.body.conditions import PRONE
from tussle.rules.d20.body.modifiers import LOSSES
from tussle.rules.d20.harm.afflictions import contract, present_dc
from tussle.rules.d20.harm.lasting import set_effects, starting_now

_AN_HOUR: Final = 600  # rounds
_AFFLICTING: Final = frozenset(["curse", "disease", "petrification", "poison", HOSTILE])


def afflictions_of(who: Combatant) -> list[Effect]:
    """Each as it stands, with only what is still to come of it."""
    return [_remainder(active) for active in who.effects if _outlasts(who, active)]


def _outlasts(who: Combatant, active: ActiveEffect) -> bool:
    effect = active.effect
    if effect.course is not None or effect.name in [each.name for each in who.entry.afflictions]:
        return True
    brief = active.rounds_left is not None and active.rounds_left < _AN_HOUR
    passing = effect.bond or effect.zone or effect.pursuit or effect.each_round or effect.save_ends
    if brief or passing or not LOSSES.isdisjoint(effect.tags):
        return False
    if RULED in effect.tags:
        return not effect.conditions  # in the game master's own words
    inflicted = effect.save is not None or "petrified" in effect.conditions
    return inflicted or not _AFFLICTING.isdisjoint(effect.tags)


def _remainder(active: ActiveEffect) -> Effect:
    effect, course, left = active.effect, active.effect.course, active.rounds_left
    if course is None:
        return Effect(
            effect.name,
            tuple([Modifier(each.stat, each.amount, each.type) for each in effect.modifiers]),
            tuple([name for name in effect.conditions if name != PRONE]),
            effect.size_change,
            rounds=left,
            tags=effect.tags,
        )
    times = 0 if left is None else max(0, left - active.next_save) // course.every + 1
    later = None if course.later is None else _outcome(course.later)
    return replace(
        effect,
        save=None if effect.save is None else replace(effect.save, dc=present_dc(active)),
        course=replace(course, times=times, later=later, onset=Dice(0, 0, active.next_save)),
    )


def _outcome(effect: Effect) -> Effect:
    """What a failed save does, without whom it is meant for: its victim has it already."""
    return Effect(
        effect.name,
        effect.modifiers,
        effect.conditions,
        effect.size_change,
        effect.damage,
        each_round=effect.each_round,
        rounds=effect.rounds,
        duration=effect.duration,
        ability_loss=effect.ability_loss,
        negative_levels=effect.negative_levels,
        tags=effect.tags,
    )


def come_afflicted(table: Table, state: State, who: Combatant) -> None:
    """It has had its first save against each, and the first harm."""
    for effect in who.entry.afflictions:
        if effect.course is not None:
            contract(table, state, None, who, effect)
        else:
            named = [replace(each, source=effect.name) for each in effect.modifiers]
            active = starting_now(state, None, replace(effect, modifiers=tuple(named)))
            set_effects(table, state, who, (*who.effects, active))
