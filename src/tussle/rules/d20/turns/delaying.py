"""Delaying. The delayer's turn has begun, and waits in `State.interrupted` until it steps in."""

from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.driver import step
from tussle.engine.register import OWN_SIDE, Note, Seen, rule
from tussle.engine.state import Scheduled, State
from tussle.engine.steps import Step, StepName
from tussle.engine.table import Table
from tussle.engine.turn import Turn
from tussle.model.action import Action
from tussle.rules.d20.body import flat_footed
from tussle.rules.d20.body.conditions import can_act, is_there
from tussle.rules.d20.harm.durations import count_down
from tussle.rules.d20.hooks import edition
from tussle.rules.d20.turns import schedule, until_next_turn
from tussle.rules.d20.turns.costs import QUICK_ACTION, grant_actions
from tussle.rules.d20.turns.initiative import place_in_order, put_first

DELAY: Final = rule("start.delay")
SURPRISE_ROUND: Final[str] = rule("start.surprise-round")
STEPS_IN: Final = Note(DELAY, "steps-in", seen=OWN_SIDE)
LAPSES: Final = Note(DELAY, "delay-lapses", seen=Seen())
LEADS: Final = Note(SURPRISE_ROUND, "leads", "ambush-delay", seen=Seen())
TURN: Final = Note("", "turn", seen=Seen(without=["initiative"]))

STEP_IN: Final[StepName] = StepName("step-in")

TAKE_UP_TURN_STEP: Final = StepName("take-up-turn")


def is_untouched(turn: Turn) -> bool:
    spent = turn.made or turn.moved or turn.stepped or not (turn.move or turn.single)
    return turn.standard and not spent and QUICK_ACTION not in turn.marks


def set_turn_aside(state: State) -> None:
    state.interrupted = (*state.interrupted, state.turn)
    state.turn = Turn()


def take_turn_back(state: State, name: str) -> Turn | None:
    for turn in state.interrupted:
        if turn.actor == name:
            state.interrupted = tuple([kept for kept in state.interrupted if kept is not turn])
            return turn.copy()
    return None


def _stop_delaying(state: State, delayer: Combatant) -> Turn | None:
    delayer.delaying = False
    state.scheduled = tuple(
        [s for s in state.scheduled if s.step.name != STEP_IN or s.step.actor != delayer.name]
    )
    return take_turn_back(state, delayer.name)


def give_up_delay(table: Table, state: State, delayer: Combatant, lapsed: bool) -> None:
    """Its next turn has come, so the one that it kept is over."""
    kept = _stop_delaying(state, delayer)
    if kept is not None:
        if lapsed:
            table.note(LAPSES, delayer)
        state.turn = kept
        edition(state).end_turn(table, state, delayer)
        delayer.swift_spent = False
        state.turn = Turn()


def lead_the_round(table: Table, state: State) -> None:
    """Those who gave up the surprise round go first in round 1."""
    leaders = [state.get(name) for name in state.order if state.get(name).delaying]
    put_first(state, leaders)
    for leader in leaders:
        give_up_delay(table, state, leader, False)
        table.note(LEADS, leader)


def resume_turn(table: Table, state: State) -> bool:
    """Go back to the turn that a delayer stepped in ahead of, if there is one."""
    for turn in reversed(state.interrupted):
        actor = state.get(turn.actor)
        if not actor.delaying:
            if state.order.index(actor.name) == state.position + 1:
                state.position += 1
            state.push(Step(TAKE_UP_TURN_STEP, actor.name))
            until_next_turn.note_expiring_effects(state, actor)
            count_down(state, actor.initiative, actor.name)
            return True
    return False


@step(TAKE_UP_TURN_STEP)
def _take_up_turn(table: Table, state: State, step: Step) -> None:
    actor, lapsed = state.get(step.actor), state.turn.lapsed
    _take_up(table, state, actor, take_turn_back(state, actor.name))
    state.turn.lapsed = lapsed
    until_next_turn.let_lapse(table, state, actor)
    if can_act(actor):
        flat_footed.on_turn_begun(table, state, actor)


def _take_up(table: Table, state: State, actor: Combatant, turn: Turn | None) -> None:
    """It may have been healed or hurt since it set the turn aside."""
    assert turn is not None
    state.turn = turn
    turn.lapsed = None
    grant_actions(state, actor)
    edition(state).change_turns(state)
    state.turn_number += 1
    table.note(TURN, actor, initiative=actor.initiative)


def step_in(table: Table, state: State, delayer: Combatant, count: int, index: int) -> None:
    turn = _stop_delaying(state, delayer)
    delayer.initiative = count
    place_in_order(state, delayer, index)
    state.position = state.order.index(delayer.name)
    _take_up(table, state, delayer, turn)
    table.note(STEPS_IN, delayer, initiative=count)


@step(STEP_IN)
def _step_in_between_turns(table: Table, state: State, step: Step) -> None:
    delayer = state.get(step.actor)
    if delayer.delaying and can_act(delayer):
        index = state.position + 1
        while index < len(state.order) and _sat_out(state.get(state.order[index]), step.count):
            index += 1
        step_in(table, state, delayer, step.count, index)


def _sat_out(other: Combatant, count: int) -> bool:
    """Its count has gone by without a turn, and it keeps its place all the same."""
    return other.initiative > count and (other.surprised or not is_there(other))


def plan_return(state: State, delayer: Combatant, when: str, after: str, count: int) -> None:
    comeback = Step(STEP_IN, delayer.name, after, action=Action(STEP_IN, delayer.name))
    due = schedule.next_round_with(state, count) if when == schedule.COUNT else state.round
    state.scheduled = (*state.scheduled, Scheduled(when, comeback, due, count))
