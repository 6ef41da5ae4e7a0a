"""Attach and blood drain: the stirge, the weasel and their kin."""

from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.driver import step
from tussle.engine.holds import Hold
from tussle.engine.register import Choice, Note, Roll, Seen
from tussle.engine.state import State
from tussle.engine.steps import Step, StepName
from tussle.engine.table import Table
from tussle.rules.d20.body.conditions import can_act, is_there
from tussle.rules.d20.body.immunities import is_unliving
from tussle.rules.d20.body.weapons import find_attack
from tussle.rules.d20.features.feeding import push_feast
from tussle.rules.d20.harm.ability_damage import damage_ability
from tussle.rules.dnd35.grapple.check import ATTACH
from tussle.rules.dnd35.grapple.ending import part, review_holds
from tussle.rules.dnd35.grapple.hold_damage import push_hold_damage
from tussle.rules.dnd35.grapple.holds import ATTACHED, LATCHED, latch_of
from tussle.rules.dnd35.grapple.squares import carry_to, squares_within, way_into
from tussle.rules.dnd35.grapple.starting import body_refusal, slips_refusal

LATCH_ON: Final = Choice(ATTACH, "attach", reaction=True)
DRAIN: Final = Roll(ATTACH, "blood-drain")
ATTACHES: Final = Note(ATTACH, "attaches", seen=Seen())
GNAWS: Final = Note(ATTACH, "gnaws", seen=Seen())
PRIED_OFF: Final = Note(ATTACH, "pries-off", seen=Seen())
SATED: Final = Note(ATTACH, "sated", seen=Seen())

_DRUNK: Final = "blood drunk"
_DRANK: Final = "drank"  # marks the turn

ATTACH_STEP: Final = StepName("grapple-attach")
GNAW_STEP: Final = StepName("grapple-gnaw")
DRAIN_STEP: Final = StepName("grapple-drain")


def push_attach(state: State, attacker: Combatant, target: Combatant, hit: Step) -> None:
    attach = attacker.creature.attach
    if attach is not None and hit.attack is not None and hit.attack.name == attach.limb:
        state.push(Step(ATTACH_STEP, attacker.name, target.name))


@step(ATTACH_STEP)
def _attach(table: Table, state: State, step: Step) -> None:
    biter, host = state.get(step.actor), state.get(step.target)
    if not can_act(biter) or not is_there(host) or state.holds_of(biter):
        return
    if body_refusal(biter, host) or slips_refusal(host) or not table.agrees(LATCH_ON, biter, host):
        return
    latch_on(table, state, biter, host, state.turn_number)


def latch_on(table: Table, state: State, biter: Combatant, host: Combatant, since: int) -> None:
    marks = frozenset([LATCHED])
    state.add_hold(Hold(biter.name, host.name, kind=ATTACHED, since=since, marks=marks))
    table.note(ATTACHES, biter, host)
    if state.grid:
        square = way_into(state, [biter], host) or squares_within(biter, host)[0]
        carry_to(state, [biter], square, host.height)
        review_holds(table, state)


def pry_off(table: Table, state: State, pinner: Combatant, biter: Combatant) -> None:
    """A pin is what removes an attached creature."""
    latch = latch_of(state, biter)
    if latch is None:
        return
    table.note(PRIED_OFF, pinner, biter)
    if latch.kind == ATTACHED:
        part(table, state, [latch])
    else:
        state.change_hold(latch, marks=latch.marks - {LATCHED})


def push_feeding(state: State, feeder: Combatant) -> None:
    """As its turn begins: on its host, or on a victim in its grab."""
    creature = feeder.creature
    if creature.attach is None and creature.blood_drain is None:
        return
    for hold in state.holds:
        latched = LATCHED in hold.marks
        if hold.holder != feeder.name or not (latched or hold.limb):
            continue
        if creature.blood_drain is not None and not creature.blood_drain.needs_pin:
            state.push(Step(DRAIN_STEP, hold.holder, hold.victim))
        if latched and creature.attach is not None and creature.attach.each_round:
            state.push(Step(GNAW_STEP, hold.holder, hold.victim))


def push_drain_through_pin(state: State, pinner: Combatant, victim: Combatant) -> None:
    drain = pinner.creature.blood_drain
    if drain is not None and drain.needs_pin and _DRANK not in state.turn.marks:
        state.turn.mark(_DRANK)
        state.push(Step(DRAIN_STEP, pinner.name, victim.name))


@step(GNAW_STEP)
def _gnaw(table: Table, state: State, step: Step) -> None:
    biter, host = state.get(step.actor), state.get(step.target)
    attach = biter.creature.attach
    bite = None if attach is None else find_attack(biter.creature, attach.limb)
    if bite is not None and latch_of(state, biter) is not None:
        table.note(GNAWS, biter, host)
        push_hold_damage(state, biter, host, bite, ATTACH)


@step(DRAIN_STEP)
def _drain(table: Table, state: State, step: Step) -> None:
    feeder, host = state.get(step.actor), state.get(step.target)
    drain = feeder.creature.blood_drain
    if drain is None or is_unliving(host) or state.hold_between(feeder, host) is None:
        return
    amount = table.roll(DRAIN, feeder, drain.constitution)
    push_feast(state, feeder)
    damage_ability(table, state, host, "con", amount)
    if drain.sated_at:
        feeder.set_counter(_DRUNK, feeder.counter(_DRUNK) + amount)
        if feeder.counter(_DRUNK) >= drain.sated_at:
            table.note(SATED, feeder, host)
            feeder.present = False
            part(table, state, state.holds_of(feeder))
