"""From the encounter to the first turn: the sighting, the ambush and the initiative."""

from dataclasses import replace
from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.driver import step
from tussle.engine.register import Choice, Note, rule
from tussle.engine.state import OPENING, State
from tussle.engine.steps import Step, StepName
from tussle.engine.table import Table
from tussle.model.limits import MAX_ROUNDS
from tussle.model.scene import NO_SCENE
from tussle.rules.d20.awareness.noticing import (
    ASLEEP,
    AWARENESS,
    RULED_UNAWARE,
    alert,
    foes_of,
    is_aware,
    is_left_to_chance,
    notice,
    overlook,
    sleeps_naturally,
)
from tussle.rules.d20.body.conditions import can_act, is_conscious
from tussle.rules.d20.harm.effects import apply_effect
from tussle.rules.d20.harm.lasting import remove_effect
from tussle.rules.d20.hooks import OPEN_STEP
from tussle.rules.d20.opening import sighting
from tussle.rules.d20.turns.initiative import roll_initiative
from tussle.rules.d20.turns.rounds import BEGIN_ROUND, BEGIN_SURPRISE
from tussle.rules.d20.turns.setup import bring_in

WARN: Final = rule("start.warn")
PREPARE: Final = rule("start.prepare")
NO_SURPRISE: Final = rule("start.no-surprise")
PARTIAL_AWARENESS: Final = rule("start.partial-awareness")
AMBUSH: Final = rule("start.ambush")

PAUSE: Final = Choice(AWARENESS, "sighting")
WARN_CHOICE: Final = Choice(WARN, "warn")
PREPARE_CHOICE: Final = Choice(PREPARE, "prepare")
WAIT_CHOICE: Final = Choice(AMBUSH, "close-in")
AMBUSH_CHOICE: Final = Choice(AMBUSH, "ambush")

WARNS: Final = Note(WARN, "warns", secret=True)
PREPARES: Final = Note(PREPARE, "prepares", secret=True)
WAITS: Final = Note(AMBUSH, "lies-in-wait", secret=True)
ALL_ALIKE: Final = Note(NO_SURPRISE, "no-surprise", secret=True)
PARTLY_AWARE: Final = Note(PARTIAL_AWARENESS, "partly-aware", secret=True)
AMBUSHES: Final = Note(AMBUSH, "ambush", secret=True)

GO_ON: Final = "go-on"
SURPRISE_ROUND: Final = "surprise-round"
GO_FIRST: Final = "go-first"
ROLL_AGAIN: Final = "roll-again"
START_LEVEL: Final = "no-surprise"

START: Final = Step(StepName("start-fight"))
_PREPARED: Final = "prepared"  # a counter: how many of its preparations it has made


def in_sighting(state: State) -> bool:
    """True until it is settled who is aware."""
    return state.phase == OPENING and bool(state.pending) and state.pending[-1].name != START.name


@step(OPEN_STEP)
def _open(table: Table, state: State, step: Step) -> None:
    rolled = sighting.is_rolled(state)
    there = [combatant for combatant in state.combatants if combatant.present]
    for combatant in there:
        combatant.flat_footed = True
        aware = combatant.entry.aware
        if aware is None:
            aware = not rolled and ASLEEP not in combatant.conditions
        if not aware:
            combatant.surprised = True
            overlook(combatant, foes_of(state, combatant))
    if rolled:
        sighting.roll_distance(table, state)
    for combatant in there:
        bring_in(table, state, combatant)
    if rolled:
        if sighting.can_close(state):
            sighting.close_in(table, state, 0)
        state.push(Step(sighting.LOOK))
    elif table.listening or any(combatant.surprised for combatant in there):
        state.push(Step(sighting.REVIEW))
    else:
        state.push(START)


def _aware(state: State) -> list[Combatant]:
    return [c for c in state.combatants if is_aware(state, c) and is_conscious(c)]


def _unaware(state: State) -> list[Combatant]:
    return [c for c in state.combatants if c.present and c.surprised and is_conscious(c)]


def ambushers(state: State) -> list[Combatant]:
    """The aware, where all of them are on one side and it has foes."""
    aware = _aware(state)
    if not aware or any(other.side != aware[0].side for other in aware):
        return []
    return aware if any(other.side != aware[0].side for other in _unaware(state)) else []


def _unwarned(state: State, aware: list[Combatant]) -> list[Combatant]:
    return [
        ally
        for ally in _unaware(state)
        if ally.side == aware[0].side and (ASLEEP not in ally.conditions or sleeps_naturally(ally))
    ]


def _options(state: State, aware: list[Combatant], rounds: int) -> list[str]:
    """What the game master may do at the pause."""
    options = [GO_ON]
    has_time = rounds < MAX_ROUNDS
    if aware:
        options += _ways_to_strike(state)
        options += [WARN_CHOICE.purpose] if _unwarned(state, aware) else []
        options += [PREPARE_CHOICE.purpose] if has_time else []
        options += [WAIT_CHOICE.purpose] if has_time and sighting.can_close(state) else []
    if has_time and any(c.entry.aware is None for c in _unaware(state)):
        options.append(ROLL_AGAIN)
    return [*options, START_LEVEL]


def _ways_to_strike(state: State) -> list[str]:
    always = state.settings["ambush-delay"] == "always"
    return [SURPRISE_ROUND, GO_FIRST] if always else [SURPRISE_ROUND]


def _chooses_to_warn(table: Table, leader: Combatant, allies: list[Combatant]) -> bool:
    """Those who were set as unaware stay so, unless the answer says otherwise."""
    if any(is_left_to_chance(ally) for ally in allies):
        return table.agrees(WARN_CHOICE, leader)
    set_so = any(not ally.counter(RULED_UNAWARE) for ally in allies)
    return set_so and table.choose(WARN_CHOICE, leader, ["no", "yes"]) == "yes"


def _ambushers_choice(table: Table, state: State, aware: list[Combatant], rounds: int) -> str:
    """The first of them speaks for all. A blow that is already falling leaves no time."""
    leader = state.named.get(state.scene.attacker)
    if leader is None:
        leader = aware[0]
        if _chooses_to_warn(table, leader, _unwarned(state, aware)):
            return WARN_CHOICE.purpose
        if rounds < MAX_ROUNDS and _preparers(aware) and table.agrees(PREPARE_CHOICE, leader):
            return PREPARE_CHOICE.purpose
        if sighting.can_close(state) and table.choose(WAIT_CHOICE, leader, ["no", "yes"]) == "yes":
            return WAIT_CHOICE.purpose
    return table.choose(AMBUSH_CHOICE, leader, _ways_to_strike(state))


@step(sighting.REVIEW)
def _review(table: Table, state: State, step: Step) -> None:
    """Let the game master, and then the ambushers, say what the sighting leads to."""
    aware, rounds = ambushers(state), step.rounds_waited
    chosen = table.choose(PAUSE, None, _options(state, aware, rounds)) if table.listening else GO_ON
    if chosen == GO_ON and aware:
        chosen = _ambushers_choice(table, state, aware, rounds)
    again = Step(sighting.LOOK, rounds_waited=rounds + 1)
    if chosen == WARN_CHOICE.purpose:
        _warn(table, state, aware)
        state.push(step)
    elif chosen == PREPARE_CHOICE.purpose:
        _prepare(table, state, aware, rounds + 1)
        state.push(again)
    elif chosen == WAIT_CHOICE.purpose:
        table.note(WAITS, aware[0], alone=len(aware) == 1)
        _let_a_round_pass(table, state)
        sighting.close_in(table, state, 1)
        state.push(again)
    elif chosen == ROLL_AGAIN:
        for combatant in state.combatants:
            combatant.set_counter(RULED_UNAWARE, 0)
        state.push(again)
    elif sighting.can_close(state) and not _aware(state) and chosen == GO_ON:
        sighting.close_in(table, state, 1)
        state.push(again)
    else:
        for combatant in _unaware(state) if chosen == START_LEVEL else []:
            alert(table, combatant)
            notice(combatant, foes_of(state, combatant))
        state.push(Step(START.name, ambush=chosen))


def _warn(table: Table, state: State, aware: list[Combatant]) -> None:
    allies = _unwarned(state, aware)
    table.note(WARNS, aware[0], allies=[ally.name for ally in allies])
    known = [
        foe
        for foe in foes_of(state, aware[0])
        if any(one.name not in foe.unnoticed_by for one in aware)
    ]
    for ally in allies:
        alert(table, ally)
        notice(ally, known)


def _preparers(aware: list[Combatant]) -> list[Combatant]:
    return [c for c in aware if can_act(c) and c.counter(_PREPARED) < len(c.entry.prepares)]


def _prepare(table: Table, state: State, aware: list[Combatant], round_number: int) -> None:
    """An effect with a radius is for the whole side; any other is for the one who prepares it."""
    table.note(PREPARES, aware[0], round=round_number, side=aware[0].side)
    allies = [c for c in state.combatants if c.present and c.side == aware[0].side]
    for combatant in _preparers(aware):
        done = combatant.counter(_PREPARED)
        effect = combatant.entry.prepares[done]
        combatant.set_counter(_PREPARED, done + 1)
        apply_effect(table, state, combatant, allies if effect.radius else [combatant], effect)
    _let_a_round_pass(table, state)


def _begun_here(combatant: Combatant, name: str) -> bool:
    """The duration of an effect that it came with is counted from round 1."""
    return not any(effect.name == name for effect in combatant.entry.effects)


def _let_a_round_pass(table: Table, state: State) -> None:
    for combatant in state.combatants:
        for active in combatant.effects:
            left, name = active.rounds_left, active.effect.name
            if left is None or not _begun_here(combatant, name):
                continue
            if left <= 1:
                remove_effect(table, state, combatant, name)
            else:
                older = replace(active, rounds_left=left - 1)
                combatant.effects = tuple([older if a is active else a for a in combatant.effects])


def _count_the_surprise_round(state: State) -> None:
    for combatant in state.combatants:
        combatant.effects = tuple(
            [
                replace(active, due=1) if _begun_here(combatant, active.effect.name) else active
                for active in combatant.effects
            ]
        )


@step(START.name)
def _start_fight(table: Table, state: State, step: Step) -> None:
    """Roll initiative, and begin the surprise round or round 1."""
    there = [combatant for combatant in state.combatants if combatant.present]
    unaware = _unaware(state) if step.ambush else []
    aware = _aware(state) if unaware else []
    if not aware:
        if table.listening and (unaware or state.scene != NO_SCENE):
            table.note(ALL_ALIKE, aware=not unaware)
        roll_initiative(table, state, there)
        state.push(BEGIN_ROUND)
        return
    chosen = step.ambush
    late = chosen != GO_FIRST and state.settings["initiative-timing"] == "aware-first"
    table.note(
        PARTLY_AWARE if chosen == GO_ON else AMBUSHES,
        aware=[combatant.name for combatant in aware],
        unaware=[combatant.name for combatant in unaware],
        goes_first=chosen == GO_FIRST,
        setting="ambush-delay" if chosen == GO_FIRST else "",
    )
    roll_initiative(table, state, aware if late else there, "initiative-timing")
    if chosen == GO_FIRST:
        for combatant in aware:
            combatant.delaying = True
        state.push(BEGIN_ROUND)
    else:
        _count_the_surprise_round(state)
        state.push(BEGIN_SURPRISE)
