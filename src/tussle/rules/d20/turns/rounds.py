"""The round: one turn after another, until one side is left."""

from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.driver import SETTLE, step
from tussle.engine.register import Note, Seen
from tussle.engine.state import REGULAR, SURPRISE, State
from tussle.engine.steps import Step, StepName
from tussle.engine.table import Table
from tussle.engine.turn import Turn
from tussle.rules.d20.awareness import looking_around
from tussle.rules.d20.body import flat_footed
from tussle.rules.d20.body.conditions import NO_ACTIONS, can_act, first_of, is_conscious, is_there
from tussle.rules.d20.body.reminders import remind
from tussle.rules.d20.feature_triggers import push_at_turn_start
from tussle.rules.d20.harm import health
from tussle.rules.d20.harm.control import come_back, is_at_peace, may_be_controlled, review_control
from tussle.rules.d20.harm.durations import count_down
from tussle.rules.d20.harm.falling import float_down
from tussle.rules.d20.harm.hazards import HAZARD_STEP, hazard_under
from tussle.rules.d20.harm.lasting import END_OF_ROUND
from tussle.rules.d20.harm.lingering import push_lingering
from tussle.rules.d20.harm.rising import will_rise
from tussle.rules.d20.harm.tethers import review_lines
from tussle.rules.d20.harm.zones import zone_steps
from tussle.rules.d20.hooks import edition
from tussle.rules.d20.turns import delaying, newcomers, schedule, until_next_turn
from tussle.rules.d20.turns.compulsions import push_confusion
from tussle.rules.d20.turns.costs import grant_actions, review_actions
from tussle.rules.d20.turns.initiative import has_had_turn, roll_initiative, tell_order
from tussle.rules.d20.turns.stalemate import STALLS, why_stalled

ROUND: Final = Note("", "round", seen=Seen("round"))
SURPRISE_BEGINS: Final = Note(delaying.SURPRISE_ROUND, "surprise-round", seen=Seen())
CANNOT_ACT: Final = Note("core.conditions", "cannot-act", seen=Seen("condition"))
END: Final = Note("", "end", seen=Seen("winner", "rounds"))

NEXT_TURN: Final = Step(StepName("next-turn"))
BEGIN_ROUND: Final = Step(StepName("begin-round"))
BEGIN_SURPRISE: Final = Step(StepName("begin-surprise"))
FINISH_TURN: Final = Step(StepName("end-turn"))


@step(BEGIN_SURPRISE.name)
def _begin_surprise(table: Table, state: State, step: Step) -> None:
    state.phase = SURPRISE
    state.position = -1
    table.note(SURPRISE_BEGINS)
    state.push(NEXT_TURN)


@step(BEGIN_ROUND.name)
def _begin_round(table: Table, state: State, step: Step) -> None:
    decided = len(standing_sides(state)) < 2
    stalled = "" if decided else why_stalled(state)
    if stalled:
        table.note(STALLS, why=stalled)
    if decided or stalled:
        end_fight(table, state)
        return
    state.phase = REGULAR
    state.round += 1
    state.position = -1
    if table.listening:
        table.note(ROUND, round=state.round)
    state.push(NEXT_TURN)
    leaders = False
    for combatant in state.combatants:
        combatant.surprised = False
        leaders = leaders or (combatant.delaying and state.round == 1)
    if len(state.order) < len(state.combatants):
        state.push(newcomers.ARRIVE)
        waiting = [c for c in state.combatants if is_there(c) and c.name not in state.order]
        if waiting:
            roll_initiative(table, state, waiting, "initiative-timing")
    if leaders:
        delaying.lead_the_round(table, state)
        tell_order(table, state)


@step(NEXT_TURN.name)
def _next_turn(table: Table, state: State, step: Step) -> None:
    """Whatever is due before the turn comes first; this step follows again once that is done."""
    index = state.position + 1
    upcoming: Combatant | None = None
    while index < len(state.order):
        candidate = state.get(state.order[index])
        passed_over = candidate.surprised or (candidate.counters and has_had_turn(state, candidate))
        if is_there(candidate) and not passed_over:
            upcoming = candidate
            break
        index += 1
    count = END_OF_ROUND if upcoming is None else upcoming.initiative
    if state.scheduled and schedule.push_due(state, count):
        return
    if state.interrupted and delaying.resume_turn(table, state):
        return
    if upcoming is None:
        state.position = len(state.order) - 1
        state.push(BEGIN_ROUND)
        count_down(state, END_OF_ROUND)
    else:
        state.position = index
        state.push(Step(schedule.BEGIN_TURN, upcoming.name))
        if state.interrupted:
            until_next_turn.note_expiring_effects(state, upcoming)
        count_down(state, count, upcoming.name)


@step(schedule.BEGIN_TURN)
def _begin_turn(table: Table, state: State, step: Step) -> None:
    actor = state.get(step.actor)
    if not is_there(actor):
        state.push(NEXT_TURN)
        return
    lapsed = state.turn.lapsed
    if actor.delaying:
        delaying.give_up_delay(table, state, actor, True)
    state.turn_number += 1
    state.turn = Turn(actor.name)
    state.turn.lapsed = lapsed
    if table.listening:
        table.note(delaying.TURN, actor, initiative=actor.initiative)
    health.on_turn_begun(table, state, actor)
    until_next_turn.let_lapse(table, state, actor)
    if actor.counters and newcomers.loses_turn(table, state, actor):
        state.push(FINISH_TURN)
    elif can_act(actor):
        grant_actions(state, actor)
        flat_footed.on_turn_begun(table, state, actor)
        remind(table, actor, "turn")
        looking_around.look_around(state, actor)
    elif is_conscious(actor):
        table.note(CANNOT_ACT, actor, condition=first_of(actor, NO_ACTIONS))
        looking_around.stir(state, actor)
    if actor.casting is not None:
        state.push(actor.casting)
        actor.casting = None
    if state.zones:
        state.pending += zone_steps(state, actor, [])
    if hazard_under(state, actor) is not None:
        state.push(Step(HAZARD_STEP, actor.name))
    edition(state).begin_turn(table, state, actor)
    push_confusion(state, actor)
    push_at_turn_start(state, actor)
    push_lingering(state, actor)


@step(FINISH_TURN.name)
def _end_turn(table: Table, state: State, step: Step) -> None:
    actor = state.get(state.turn.actor)
    state.push(NEXT_TURN)
    edition(state).end_turn(table, state, actor)
    actor.swift_spent = False
    state.turn = Turn()


@step(SETTLE.name)
def _settle(table: Table, state: State, step: Step) -> None:
    if state.over:
        return
    for combatant in state.combatants:
        if combatant.effects:
            review_lines(table, state, combatant)
        if may_be_controlled(combatant):
            review_control(table, state, combatant)
        if combatant.height:
            float_down(table, state, combatant)
    if len(standing_sides(state)) < 2:
        end_fight(table, state)
    elif not state.turn.actor:
        state.push(NEXT_TURN)
    elif not can_act(state.get(state.turn.actor)):
        state.push(FINISH_TURN)
    else:
        review_actions(state, state.get(state.turn.actor))


def is_standing(state: State, combatant: Combatant) -> bool:
    """Still in the fight, or yet to come."""
    if not (combatant.present or combatant.expected):
        return False
    if not is_conscious(combatant) and not will_rise(state, combatant):
        return False
    if combatant.conditions and (
        "petrified" in combatant.conditions or is_at_peace(state, combatant)
    ):
        return False
    return not (state.holds and edition(state).out_of_fight(state, combatant))


def standing_sides(state: State) -> list[str]:
    """The first two, which is all that it takes to go on."""
    first = ""
    for combatant in state.combatants:
        if combatant.side != first and is_standing(state, combatant):
            if first:
                return [first, combatant.side]
            first = combatant.side
    return [first] if first else []


def end_fight(table: Table, state: State) -> None:
    sides = standing_sides(state)
    state.over = True
    state.winner = sides[0] if len(sides) == 1 else ""
    state.pending.clear()
    for combatant in state.combatants:
        come_back(combatant)
    table.note(END, winner=state.winner or None, rounds=state.round)
