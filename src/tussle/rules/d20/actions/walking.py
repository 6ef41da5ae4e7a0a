"""A move as it happens, square by square, stopping for whatever it sets off."""

from dataclasses import replace
from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.driver import step
from tussle.engine.edition import ALLOWED
from tussle.engine.register import Note, Seen, rule
from tussle.engine.state import State
from tussle.engine.steps import Step, StepName
from tussle.engine.table import Table
from tussle.model.action import Action
from tussle.model.features import Feature
from tussle.model.scene import Square
from tussle.rules.d20.attack.opportunity import opportunity_attack, provoke, threateners, tumbles
from tussle.rules.d20.awareness import pinpointing
from tussle.rules.d20.body.conditions import PRONE, can_act
from tussle.rules.d20.body.flying import fly_to
from tussle.rules.d20.body.speed import speed_of
from tussle.rules.d20.feature_rule import FEATURE_STEP
from tussle.rules.d20.feature_triggers import push_auras
from tussle.rules.d20.harm.hazards import entering_hazards, hazards_under
from tussle.rules.d20.harm.tethers import is_reined_in
from tussle.rules.d20.hooks import edition
from tussle.rules.d20.space.geometry import gap, overlap
from tussle.rules.d20.space.grid import (
    could_reach,
    distance,
    make_room,
    natural_reach,
    put,
    takes_up_room,
)
from tussle.rules.d20.space.paths import BLOCKED, Field, bars_the_way, is_walked_into
from tussle.rules.d20.space.sight import walled_off
from tussle.rules.d20.space.threat import threatening_attack
from tussle.rules.d20.turns.interrupting import INTERRUPTED, can_answer
from tussle.rules.d20.turns.triggers import interrupt, waiting_for

MOVEMENT: Final = rule("core.move")
STOPPED: Final = Note(MOVEMENT, "stopped", seen=Seen("at"))

# Flags of a walk, beside the options of its action.
SAFE: Final = "safe"  # provokes nothing
SAFE_START: Final = "safe-start"  # leaving the first square provokes nothing
CRAWL: Final = "crawl"
_RESUMED: Final = "resumed"
_MOVING: Final = frozenset(["moving"])
_TUMBLING: Final = frozenset(["moving", "tumble"])
_A_MOVE: Final = Action("move")

WALK_STEP: Final = StepName("walk")


def push_walk(
    state: State, mover: Combatant, action: Action, path: list[Square], flags: frozenset[str]
) -> None:
    """The walk's `action.targets` are those who hold it as it sets out, and so do not stop it."""
    if PRONE in mover.conditions:
        flags = flags | {CRAWL}
    if state.holds and ALLOWED in flags:
        action = replace(action, targets=tuple(_holders(state, mover)))
    state.push(Step(WALK_STEP, mover.name, flags=flags, action=action, path=tuple(path)))


def _holders(state: State, mover: Combatant) -> list[str]:
    """Those who hold it, or anyone who goes with it."""
    group = [mover.name, *[other.name for other in edition(state).carried(state, mover)]]
    return [hold.holder for hold in state.holds if hold.victim in group and hold.kind != "attached"]


def _can_go_on(state: State, mover: Combatant, step: Step) -> bool:
    if not can_act(mover) or not speed_of(state, mover):
        return False
    if PRONE in mover.conditions and CRAWL not in step.flags:
        return False
    action = step.action or _A_MOVE
    if ALLOWED in step.flags:
        return not state.holds or set(_holders(state, mover)) <= {mover.name, *action.targets}
    if state.holds and edition(state).forbids(state, mover, replace(action, kind="move")):
        return False
    field = Field(state, mover, "tumble" in step.flags)
    return not step.path or field.cost(list(step.path)) != BLOCKED


def _stop(table: Table, state: State, mover: Combatant, short: bool = False) -> None:
    """`short` says that it had squares left to go."""
    state.turn.mark(STOPPED.type)
    if short or can_act(mover):
        table.note(STOPPED, mover, at=[mover.x, mover.y])
    _come_to_rest(table, state, mover)


@step(WALK_STEP)
def _walk(table: Table, state: State, step: Step) -> None:
    """Walk until something interrupts. Each foe gets one opportunity in the whole move."""
    mover = state.get(step.actor)
    resumed = _RESUMED in step.flags or INTERRUPTED in state.turn.marks
    if not (_can_go_on(state, mover, step) if resumed else can_act(mover)):
        _stop(table, state, mover, bool(step.path))
        return
    flags = _TUMBLING if "tumble" in step.flags else _MOVING
    safe = SAFE in step.flags
    if not state.grid:
        _walk_unmapped(state, mover, step, flags)
        return
    # A swarm or a Tiny creature provokes by entering a foe's space, even with a 5-ft step.
    shares = not takes_up_room(mover) and not (state.holds and state.holds_of(mover))
    foes = [
        foe
        for foe in state.combatants
        if (shares or not safe)
        and foe.side != mover.side
        and could_reach(foe, mover, len(step.path))
        and foe.name not in step.provoked
        and can_act(foe)
    ]
    in_the_way = _tumbled_through(state, mover, step) if flags is _TUMBLING else []
    if in_the_way:  # the harder check stands for the one to get past
        foes = [foe for foe in foes if foe not in in_the_way]
    waiting = waiting_for(state, mover, "approaches")
    # Those who could not answer the move where it began, as when it began round a corner.
    balked = [w for w in waiting_for(state, mover, "moves") if not can_answer(state, w, mover)]
    group = [mover, *edition(state).carried(state, mover)] if state.holds else [mover]
    oozes = [other for other in state.combatants if is_walked_into(mover, other)]
    for index, square in enumerate(step.path):
        for ooze in oozes:
            if _enters(mover, square, ooze):
                _stop(table, state, mover)
                hidden = Feature("transparent", "transparent")
                state.push(Step(FEATURE_STEP, ooze.name, mover.name, feature=hidden))
                return
        if mover.effects and is_reined_in(state, mover, square):
            _stop(table, state, mover)
            return
        guarded = safe or (not index and SAFE_START in step.flags)
        if foes and (shares or not guarded):
            watching = [foe for foe in foes if not guarded or _enters(mover, square, foe)]
            provoked = [f for f in watching if opportunity_attack(state, f, mover) is not None]
            if provoked:
                _pause(state, step, index, provoked)
                provoke(state, mover, provoked, flags=flags, passed=len(step.provoked))
                return
        for foe in in_the_way:
            if _enters(mover, square, foe):
                _tumble_through(table, state, step, index, foe)
                return
        were_on = hazards_under(state, group)
        put(state, mover, square)
        if not (waiting or balked or were_on):
            continue
        met = [foe for foe in waiting if _is_within_reach(state, foe, mover)]
        met += [foe for foe in balked if can_answer(state, foe, mover)]
        scorched = entering_hazards(state, group, were_on)
        if met or scorched:
            _pause(state, step, index + 1, [])
            for foe in met:
                interrupt(state, foe, mover)
            state.pending += scorched
            return
    if step.action is not None and "fly" in step.action.options:
        straight_up = not step.path and step.action.amount > mover.height
        if straight_up and step.flags.isdisjoint([SAFE, SAFE_START, _RESUMED]):
            provoked = [foe for foe in foes if opportunity_attack(state, foe, mover) is not None]
            if provoked:
                _pause(state, step, 0, provoked)
                provoke(state, mover, provoked, flags=flags)
                return
        fly_to(mover, step.action.amount)
        put(state, mover, (mover.x, mover.y))
    _come_to_rest(table, state, mover)


def _is_within_reach(state: State, foe: Combatant, mover: Combatant) -> bool:
    """An archer, or one with empty hands, has a reach too."""
    if threatening_attack(state, foe, mover) is not None:
        return True
    return distance(state, foe, mover) <= natural_reach(foe) and not walled_off(state, foe, mover)


def _tumbled_through(state: State, mover: Combatant, step: Step) -> list[Combatant]:
    return [
        foe
        for foe in state.combatants
        if foe.name not in step.provoked and bars_the_way(state, mover, foe)
        if any(_enters(mover, square, foe) for square in step.path)
    ]


def _tumble_through(table: Table, state: State, step: Step, done: int, foe: Combatant) -> None:
    """A failure stops it outside the foe's space, and provokes."""
    mover = state.get(step.actor)
    if tumbles(table, state, mover, foe, len(step.provoked), True):
        _pause(state, step, done, [foe])
    else:
        _stop(table, state, mover)
        provoke(state, mover, [foe], flags=_MOVING)


def _walk_unmapped(state: State, mover: Combatant, step: Step, flags: frozenset[str]) -> None:
    """It comes near the foe that it moves towards, and those whom it is said to provoke."""
    action = step.action or _A_MOVE
    if _RESUMED in step.flags:
        if "fly" in action.options:
            fly_to(mover, action.amount)
        return
    _pause(state, step, 0, [])
    if SAFE not in step.flags and SAFE_START not in step.flags:
        provoke(state, mover, threateners(state, mover, action.threats), flags=flags)
    for foe in waiting_for(state, mover, "approaches"):
        if foe.name == action.target or foe.name in action.threats:
            interrupt(state, foe, mover)


def _enters(mover: Combatant, square: Square, foe: Combatant) -> bool:
    """Whether that square takes it into the foe's space."""
    across = gap(square[0], mover.span, foe.x, foe.span)
    inside = not across and not gap(square[1], mover.span, foe.y, foe.span)
    return inside and takes_up_room(foe) and not overlap(mover, foe)


def _come_to_rest(table: Table, state: State, mover: Combatant) -> None:
    if state.holds:
        edition(state).review_holds(table, state)
    make_room(table, state, mover)
    push_auras(state)
    if mover.conditions:
        pinpointing.after_moving(state, mover)


def _pause(state: State, step: Step, done: int, provoked: list[Combatant]) -> None:
    flags = (step.flags - {SAFE_START}) | {_RESUMED}
    so_far = (*step.provoked, *[foe.name for foe in provoked])
    rest = step.path[done:]
    state.push(
        Step(WALK_STEP, step.actor, flags=flags, action=step.action, path=rest, provoked=so_far)
    )
