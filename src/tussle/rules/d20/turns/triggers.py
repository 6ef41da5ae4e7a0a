"""What sets a readied action off."""

from dataclasses import replace
from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.state import State
from tussle.engine.steps import Step, StepName
from tussle.model.action import Action

TRIGGERS: Final = ["attacks", "casts", "moves", "approaches", "other"]

READIED_STEP: Final = StepName("readied")


def waiting_for(state: State, actor: Combatant, trigger: str) -> list[Combatant]:
    """Those who have readied for this: by the actor, or by any foe where they named nobody."""
    waiting = []
    for other in state.combatants:
        readied = other.readied
        if readied is None or readied.name != trigger:
            continue
        if readied.target == actor.name or (not readied.target and other.side != actor.side):
            waiting.append(other)
    return waiting


def readied_action(state: State, waiter: Combatant, cause: str) -> Action:
    """Where it named no target, that is whoever set it off."""
    assert waiter.readied is not None and waiter.readied.then is not None
    action = waiter.readied.then
    if not action.target and state.edition.actions[action.kind].is_aimed(waiter, action):
        return replace(action, target=cause)
    return action


def interrupt(state: State, waiter: Combatant, actor: Combatant) -> None:
    """Push the readied action on top of what set it off."""
    action = readied_action(state, waiter, actor.name)
    state.push(Step(READIED_STEP, waiter.name, actor.name, action=action))


def set_off_readied(state: State, actor: Combatant, trigger: str) -> None:
    for waiter in reversed(waiting_for(state, actor, trigger)):
        interrupt(state, waiter, actor)
