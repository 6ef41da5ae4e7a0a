"""Taking a readied action, in the middle of the turn that set it off."""

from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.driver import push_action, step
from tussle.engine.edition import Refusal
from tussle.engine.register import Choice, Note, Seen, rule
from tussle.engine.state import State
from tussle.engine.steps import Step, StepName
from tussle.engine.table import Table
from tussle.engine.turn import Turn
from tussle.model.action import Action
from tussle.rules.d20.body.conditions import CONDITIONS, DAZED
from tussle.rules.d20.turns.delaying import is_untouched, set_turn_aside, take_turn_back
from tussle.rules.d20.turns.initiative import place_in_order
from tussle.rules.d20.turns.legality import refusal
from tussle.rules.d20.turns.triggers import READIED_STEP, readied_action

READY: Final = rule("start.ready")
TAKE: Final = Choice(READY, "readied", reaction=True)
UNABLE: Final = Note(READY, "readied-unable", seen=Seen())
INTERRUPTS: Final = Note(READY, "interrupts", seen=Seen(without=["initiative"]))
# Marks of one who readies: a move and a 5-ft step still exclude each other.
MOVED: Final = "readied after a move"
STEPPED: Final = "readied after a step"

INTERRUPTED: Final = "interrupted"  # marks a turn into which a readied action has come

RESUME_STEP: Final = StepName("resume")


def _brief_turn(waiter: Combatant) -> Turn:
    moved, stepped = MOVED in waiter.marks, STEPPED in waiter.marks
    return Turn(waiter.name, standard=True, single=True, moved=moved, stepped=stepped)


def refusal_now(state: State, waiter: Combatant, action: Action) -> Refusal | None:
    if DAZED in waiter.conditions:
        return Refusal(CONDITIONS, "barred-by", actor=waiter.name, condition=DAZED)
    in_hand = state.turn
    state.turn = _brief_turn(waiter)
    refused = refusal(state, waiter, action)
    state.turn = in_hand
    return refused


def take_readied(table: Table, state: State, waiter: Combatant, action: Action) -> None:
    current = state.get(state.turn.actor)
    waiter.readied = None
    take_turn_back(state, waiter.name)  # one that a delayer put off: this takes its place
    waiter.initiative = current.initiative
    place_in_order(state, waiter, state.order.index(current.name))
    table.note(INTERRUPTS, waiter, current, initiative=waiter.initiative)
    set_turn_aside(state)
    state.turn = _brief_turn(waiter)
    state.push(Step(RESUME_STEP, current.name))
    push_action(state, waiter, action)


def can_interrupt(state: State, waiter: Combatant) -> bool:
    """Not its own turn, nor anything that happens within it."""
    begun = [turn.actor for turn in state.interrupted if not is_untouched(turn)]
    waiting = [state.turn.actor, *begun]
    return waiter.readied is not None and waiter.name not in waiting


def can_answer(state: State, waiter: Combatant, cause: Combatant) -> bool:
    """Whether its readied action would be legal, if that creature set it off now."""
    return refusal_now(state, waiter, readied_action(state, waiter, cause.name)) is None


@step(READIED_STEP)
def _readied(table: Table, state: State, step: Step) -> None:
    """One that it cannot take, or lets pass, stays readied."""
    assert step.action is not None
    waiter = state.get(step.actor)
    if not can_interrupt(state, waiter):
        return
    if refusal_now(state, waiter, step.action) is not None:
        # On a map a move is tried again at each square.
        if not (state.grid and waiter.readied is not None and waiter.readied.name == "moves"):
            table.note(UNABLE, waiter)
    elif table.agrees(TAKE, waiter, state.get(step.target)):
        take_readied(table, state, waiter, step.action)


@step(RESUME_STEP)
def _resume(table: Table, state: State, step: Step) -> None:
    turn = take_turn_back(state, step.actor)
    assert turn is not None
    turn.mark(INTERRUPTED)
    state.turn = turn
