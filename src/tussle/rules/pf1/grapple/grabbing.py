"""Grab: the free check after a hit."""

from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.driver import step
from tussle.engine.holds import Hold
from tussle.engine.register import Choice, Note, Roll, Seen, rule
from tussle.engine.state import State
from tussle.engine.steps import Step, StepName
from tussle.engine.table import Table
from tussle.rules.d20.body.conditions import is_conscious
from tussle.rules.d20.body.holdable import grab_limit
from tussle.rules.pf1.grapple.attaching import ATTACH_STEP
from tussle.rules.pf1.grapple.check import grapple_cmb, wins_grapple
from tussle.rules.pf1.grapple.starting import add_limb_penalty, may_take_hold, take_hold
from tussle.rules.pf1.wrestling import set_off

GRAB: Final = rule("pf.grab")
GRAB_ROLL: Final = Roll(GRAB, "pf-grab", naturals=True)
HOW: Final = Choice(GRAB, "grab", reaction=True)
TOO_LARGE: Final = Note(GRAB, "pf-too-large", seen=Seen())
GRABBED_ALREADY: Final = Note(GRAB, "pf-grabbed-already", "pf-grab-release", seen=Seen())

GRAB_STEP: Final = StepName("pf-grab")


def can_grab(actor: Combatant, target: Combatant, limb: str) -> bool:
    """By the limb and the two sizes."""
    grab = actor.creature.grab
    if grab is None or limb not in grab.limbs:
        return False
    return target.size <= grab_limit(actor, 0)


def push_after_hit(state: State, attacker: Combatant, target: Combatant, hit: Step) -> None:
    creature, attack = attacker.creature, hit.attack
    if attack is None or attack.range:
        return
    if creature.attach is not None and creature.attach.limb == attack.name:
        state.push(Step(ATTACH_STEP, attacker.name, target.name, attack=attack))
    elif creature.grab is not None and attack.name in creature.grab.limbs:
        limbs = creature.grab.limbs
        hits = [1 for name, limb in state.turn.hits if name == target.name and limb in limbs]
        if (len(hits) if attacker.name == state.turn.actor else 1) >= creature.grab.hits:
            flags = hit.flags & {"charge", "flanking"}
            state.push(Step(GRAB_STEP, attacker.name, target.name, flags, attack))
            if can_grab(attacker, target, attack.name) and may_take_hold(state, attacker, target):
                set_off(state, target, "attempted", attacker)


@step(GRAB_STEP)
def _grab(table: Table, state: State, step: Step) -> None:
    actor, target = state.get(step.actor), state.get(step.target)
    assert step.attack is not None
    if not is_conscious(target) or not may_take_hold(state, actor, target):
        return
    if not can_grab(actor, target, step.attack.name):
        table.note(TOO_LARGE, actor, target)
        return
    grabbed = f"{actor.name} grabbed {target.name}"
    if grabbed in state.turn.marks and state.settings["pf-grab-release"] == "once-per-target":
        table.note(GRABBED_ALREADY, actor, target)
        return
    how = table.choose(HOW, actor, ["grapple", "limb", "no"], target)
    if how == "no":
        return
    bonus = grapple_cmb(state, actor, target, table.listening, step.flags)
    limb_only = how == "limb"
    if limb_only:
        add_limb_penalty(bonus, actor)
    if wins_grapple(table, state, GRAB_ROLL, actor, target, bonus):
        hold = Hold(actor.name, target.name, step.attack.name, limb_only, since=state.turn_number)
        if take_hold(table, state, hold, GRAB):
            state.turn.mark(grabbed)
    else:
        set_off(state, target, "resisted", actor)
