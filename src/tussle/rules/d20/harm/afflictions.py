"""core.afflictions: the course of a poison or a disease, once it has been contracted."""

from dataclasses import replace
from typing import Final

from tussle.engine.active_effects import ActiveEffect
from tussle.engine.combatant import Combatant
from tussle.engine.memo import Memo
from tussle.engine.register import OWN_SIDE, Note, Roll, Seen, rule
from tussle.engine.state import State
from tussle.engine.table import Table
from tussle.model.effects import Effect
from tussle.rules.d20.body.checks import rolled
from tussle.rules.d20.harm.lasting import starting_now, swap_effect

AFFLICTIONS: Final = rule("core.afflictions")

ONSET_ROLL: Final = Roll(AFFLICTIONS, "onset", secret=True)
CONTRACTS: Final = Note(AFFLICTIONS, "contracts", seen=OWN_SIDE)
ANOTHER_DOSE: Final = Note(AFFLICTIONS, "another-dose", seen=Seen(never=["dc"]))
TAKES_ITS_COURSE: Final = Note(AFFLICTIONS, "affliction", seen=OWN_SIDE)

_DC_FOR_EACH_DOSE: Final = 2
_CARRIED: Final[Memo[Effect]] = Memo()


def _as_carried(effect: Effect) -> Effect:
    """What its victim is under: nothing but the saves to come, and what a failure does."""
    course, known = effect.course, _CARRIED.get(effect)
    assert course is not None
    if known is not None:
        return known
    later = course.later or replace(effect, save=None, course=None)
    carried = Effect(
        effect.name, save=effect.save, tags=effect.tags, course=replace(course, later=later)
    )
    return _CARRIED.keep(effect, 0, carried)


def _earlier_dose(target: Combatant, effect: Effect) -> ActiveEffect | None:
    """Of the same poison, where doses add up."""
    if effect.course is None or not effect.course.doses_add or not target.effects:
        return None
    carried = _as_carried(effect)
    return next((active for active in target.effects if active.effect == carried), None)


def dose_penalty(target: Combatant, effect: Effect) -> int:
    """What the doses that it has already add to the DC against one more."""
    earlier = _earlier_dose(target, effect)
    return 0 if earlier is None else _DC_FOR_EACH_DOSE * earlier.doses


def present_dc(active: ActiveEffect) -> int:
    save = active.effect.save
    return 0 if save is None else save.dc + _DC_FOR_EACH_DOSE * (active.doses - 1)


def contract(
    table: Table, state: State, source: Combatant | None, target: Combatant, effect: Effect
) -> None:
    course, earlier = effect.course, _earlier_dose(target, effect)
    assert course is not None
    if earlier is not None:
        left = earlier.rounds_left
        longer = None if left is None else left + course.times // 2 * course.every
        more = replace(earlier, doses=earlier.doses + 1, rounds_left=longer)
        swap_effect(target, earlier, more)
        table.note(ANOTHER_DOSE, target, effect=effect.name, dc=present_dc(more), rounds=longer)
        return
    wait = course.every
    if course.onset is not None:
        wait = max(1, rolled(table, ONSET_ROLL, source or target, course.onset))
    rounds = wait + (course.times - 1) * course.every if course.times else None
    active = starting_now(state, source, _as_carried(effect))
    target.effects = (*target.effects, active.counted_down(rounds, active.due, wait))
    table.note(CONTRACTS, target, effect=effect.name, rounds=wait)
