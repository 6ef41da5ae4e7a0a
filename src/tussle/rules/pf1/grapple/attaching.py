"""Attach and blood drain: the stirge, the weasel and their kin."""

from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.driver import step
from tussle.engine.holds import Hold
from tussle.engine.register import Note, Roll, Seen
from tussle.engine.state import State
from tussle.engine.steps import Step, StepName
from tussle.engine.table import Table
from tussle.rules.d20.body.conditions import can_act, is_there
from tussle.rules.d20.body.immunities import is_unliving
from tussle.rules.d20.body.reminders import remind
from tussle.rules.d20.features.feeding import push_feast
from tussle.rules.d20.harm.ability_damage import damage_ability
from tussle.rules.pf1.grapple.ending import end_hold
from tussle.rules.pf1.grapple.hold_damage import SWALLOW_WHOLE
from tussle.rules.pf1.grapple.holds import (
    ATTACHED,
    begin_hold,
    control_of,
    controlled_by,
    keep,
)
from tussle.rules.pf1.grapple.starting import immunity

DRAINS: Final = Note(SWALLOW_WHOLE, "pf-drains", seen=Seen())
DRAIN_ROLL: Final = Roll(SWALLOW_WHOLE, "pf-blood-drain")

_DRAINED: Final = "blood drained"
ATTACHES: Final = Note(SWALLOW_WHOLE, "attaches", seen=Seen())

BLOOD_DRAIN_STEP: Final = StepName("pf-blood-drain")
ATTACH_STEP: Final = StepName("pf-attach")


def is_sated(combatant: Combatant) -> bool:
    drain = combatant.creature.blood_drain
    return drain is not None and 0 < drain.sated_at <= combatant.counter(_DRAINED)


def push_blood_drain(state: State, actor: Combatant) -> None:
    if actor.creature.blood_drain is not None:
        for hold in controlled_by(state, actor):
            state.push(Step(BLOOD_DRAIN_STEP, actor.name, hold.victim))


@step(BLOOD_DRAIN_STEP)
def _blood_drain(table: Table, state: State, step: Step) -> None:
    actor, victim = state.get(step.actor), state.get(step.target)
    drain, hold = actor.creature.blood_drain, control_of(state, actor, step.target)
    if drain is None or hold is None or (drain.needs_pin and not hold.pinner):
        return
    if is_unliving(victim):
        return
    table.note(DRAINS, actor, victim)
    dice = drain.constitution
    amount = table.roll(DRAIN_ROLL, actor, dice) if dice.count else dice.bonus
    actor.set_counter(_DRAINED, actor.counter(_DRAINED) + amount)
    push_feast(state, actor)
    damage_ability(table, state, victim, "con", amount)
    if hold in state.holds and is_sated(actor):
        end_hold(table, state, hold, "sated", SWALLOW_WHOLE)


@step(ATTACH_STEP)
def _attach(table: Table, state: State, step: Step) -> None:
    actor, target = state.get(step.actor), state.get(step.target)
    assert step.attack is not None
    if not can_act(actor) or not is_there(target) or state.holds_of(actor) or is_sated(actor):
        return
    if immunity(actor, target) is None:
        hold = Hold(actor.name, target.name, step.attack.name, False, ATTACHED, state.turn_number)
        begin_hold(state, hold)
        keep(state, hold)
        table.note(ATTACHES, actor, target)
        remind(table, actor, "grapple", target)
