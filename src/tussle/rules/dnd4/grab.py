"""The grab: taking hold, sustaining, dragging, escaping, and what ends it."""

from typing import Final

from tussle.engine.action_tags import Tag, tagged
from tussle.engine.combatant import Combatant
from tussle.engine.driver import step
from tussle.engine.edition import ActionRule, Cost, Refusal
from tussle.engine.holds import Hold
from tussle.engine.register import Note, Roll, Seen, rule
from tussle.engine.state import State
from tussle.engine.steps import Step, StepName
from tussle.engine.table import Table
from tussle.engine.tally import Tally
from tussle.model.action import Action
from tussle.model.attacks import Attack
from tussle.rules.d20.attack.targeting import reach_refusal, targets_for
from tussle.rules.d20.body.conditions import DAZED, can_act, is_there
from tussle.rules.d20.body.weapons import free_hands
from tussle.rules.d20.holds import hold_rulings
from tussle.rules.d20.holds.side_by_side import (
    DRAGGING,
    drag_refusal,
    push_drag,
    squares_beside,
    stop_dragging,
)
from tussle.rules.d20.rulings.ruling import OVERRIDE
from tussle.rules.d20.space.grid import distance, make_room, natural_reach, put
from tussle.rules.d20.turns.costs import FREE, MINOR, MOVE
from tussle.rules.dnd4 import figures
from tussle.rules.dnd4.actions import Shift
from tussle.rules.dnd4.figures import defence, strength_attack

GRAB: Final = rule("4e.grab")
GRABBED: Final = rule("4e.grabbed")
SUSTAIN: Final = rule("4e.sustain")
ESCAPE: Final = rule("4e.escape")
MOVE_GRABBED: Final = rule("4e.move-grabbed")
GRAB_ENDS: Final = rule("4e.grab-ends")
GRAB_ROLL: Final = Roll(GRAB, "4e-grab", naturals=True)
ESCAPE_ROLL: Final = Roll(ESCAPE, "4e-escape")
DRAG_ROLL: Final = Roll(MOVE_GRABBED, "4e-drag", naturals=True)
HOLDS: Final = Note(GRAB, "holds", seen=Seen())
SUSTAINS: Final = Note(SUSTAIN, "4e-sustains", seen=Seen())
ESCAPES: Final = Note(ESCAPE, "escapes", seen=Seen("pin"))
DRAGS: Final = Note(MOVE_GRABBED, "4e-drags", seen=Seen("feet", "to"))
ENDS: Final = Note(GRAB_ENDS, "4e-grab-ends", seen=Seen("why"))

ATHLETICS: Final = "athletics"
ACROBATICS: Final = "acrobatics"
_HAND: Final = Attack("grab", 0)
_SHIFT: Final = Shift()

GRAB_STEP: Final = StepName("4e-grab")
SET_DOWN_STEP: Final = StepName("4e-set-down")


def grabs_by(state: State, grabber: Combatant) -> list[Hold]:
    return [hold for hold in state.holds if hold.holder == grabber.name]


def grabs_on(state: State, victim: Combatant) -> list[Hold]:
    return [hold for hold in state.holds if hold.victim == victim.name]


def grab_of(state: State, grabber: Combatant, victim: str) -> Hold | None:
    for hold in grabs_by(state, grabber):
        if hold.victim == victim:
            return hold
    return None


def is_sustained(state: State, hold: Hold) -> bool:
    """Made or sustained in this turn."""
    return hold.since >= state.turn_number


def end_grab(table: Table, state: State, hold: Hold, why: str, because: str) -> None:
    """`why` is "released", "lapsed", "out-of-reach" or "cannot-act"."""
    state.remove_hold(hold)
    victim = state.get(hold.victim)
    table.note(ENDS, state.get(hold.holder), victim, why=why, rule=because)
    make_room(table, state, victim)


def end_unsustained(table: Table, state: State, actor: Combatant) -> None:
    for hold in grabs_by(state, actor):
        if hold in state.holds and not is_sustained(state, hold):
            end_grab(table, state, hold, "lapsed", SUSTAIN)


def review_grabs(table: Table, state: State) -> None:
    for hold in state.holds:
        if hold not in state.holds:
            continue
        grabber, victim = state.get(hold.holder), state.get(hold.victim)
        apart = distance(state, grabber, victim) > max(5, natural_reach(grabber))
        if not is_there(victim):
            state.remove_hold(hold)
        elif not can_act(grabber) or not grabber.conditions.isdisjoint(["blinded", DAZED]):
            end_grab(table, state, hold, "cannot-act", GRAB_ENDS)
        elif apart and DRAGGING not in hold.marks:
            end_grab(table, state, hold, "out-of-reach", GRAB_ENDS)


def immobility(state: State, actor: Combatant) -> Refusal | None:
    return Refusal(GRABBED, "4e-grabbed", actor=actor.name) if grabs_on(state, actor) else None


class Grab(ActionRule):
    kind: str = "grapple"
    rule: str = GRAB
    accepts: tuple[str, ...] = ("flanking", "cover")
    needs_target: bool = True
    trigger: str = "attacks"
    goal: str = HOLDS.type
    tags: frozenset[Tag] = tagged("hostile")

    def candidates(self, state: State, actor: Combatant) -> list[Action]:
        near = natural_reach(actor) + 5
        foes = [foe for foe in targets_for(state, actor) if distance(state, actor, foe) <= near]
        return [Action(self.kind, foe.name) for foe in foes]

    def impossible(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        if grab_of(state, actor, action.target) is not None:
            return Refusal(GRAB, "4e-grabbing-already", actor=actor.name, target=action.target)
        return None

    def refusal(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        target = state.get(action.target)
        if target.size - actor.size > 1:
            return Refusal(GRAB, "4e-too-large", actor=actor.name, target=target.name)
        if free_hands(actor) <= len(grabs_by(state, actor)):
            return Refusal(GRAB, "4e-no-free-hand", actor=actor.name)
        return reach_refusal(state, actor, target, _HAND)

    def perform(self, table: Table, state: State, actor: Combatant, action: Action) -> None:
        state.push(Step(GRAB_STEP, actor.name, action.target, action.options))


@step(GRAB_STEP)
def _grab(table: Table, state: State, step: Step) -> None:
    actor, target = state.get(step.actor), state.get(step.target)
    if not can_act(actor) or not is_there(target):
        return
    bonus = strength_attack(state, actor, target, step.flags, table.listening)
    if table.check(GRAB_ROLL, actor, bonus, defence(state, target, "ref", table.listening), target):
        state.add_hold(Hold(actor.name, target.name, since=state.turn_number))
        table.note(HOLDS, actor, target)
        review_grabs(table, state)


class GrabberAction(ActionRule):
    """Listed for both sides of a grab, and allowed to the grabber."""

    needs_target: bool = True

    def candidates(self, state: State, actor: Combatant) -> list[Action]:
        names = dict.fromkeys([hold.other(actor.name) for hold in state.holds_of(actor)])
        return [Action(self.kind, name) for name in names]

    def impossible(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        if grab_of(state, actor, action.target) is None:
            return Refusal(self.rule, "4e-not-grabbing", actor=actor.name, target=action.target)
        return None

    def perform(self, table: Table, state: State, actor: Combatant, action: Action) -> None:
        hold = grab_of(state, actor, action.target)
        assert hold is not None
        self.use(table, state, hold, action)

    def use(self, table: Table, state: State, hold: Hold, action: Action) -> None:
        raise NotImplementedError


class Sustain(GrabberAction):
    kind: str = "sustain"
    rule: str = SUSTAIN
    costs: Cost = MINOR
    goal: str = SUSTAINS.type

    def refusal(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        hold = grab_of(state, actor, action.target)
        if hold is not None and is_sustained(state, hold):
            return Refusal(SUSTAIN, "4e-sustained-already")
        return None

    def use(self, table: Table, state: State, hold: Hold, action: Action) -> None:
        state.change_hold(hold, since=state.turn_number)
        table.note(SUSTAINS, state.get(hold.holder), state.get(hold.victim))


class Release(GrabberAction):
    kind: str = "release"
    rule: str = SUSTAIN
    costs: Cost = FREE

    def use(self, table: Table, state: State, hold: Hold, action: Action) -> None:
        end_grab(table, state, hold, "released", SUSTAIN)


class MoveGrabbed(GrabberAction):
    """To `to`, or along `path`. The target ends beside it, as near as may be to where it was."""

    kind: str = "grapple-move"
    rule: str = MOVE_GRABBED
    goal: str = DRAGS.type

    def lacks(self, state: State, actor: Combatant, action: Action) -> str:
        return "square" if state.grid else ""

    def refusal(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        return immobility(state, actor) or drag_refusal(state, actor, action)

    def use(self, table: Table, state: State, hold: Hold, action: Action) -> None:
        grabber, victim = state.get(hold.holder), state.get(hold.victim)
        bonus = strength_attack(state, grabber, victim, action.options, table.listening)
        fortitude = defence(state, victim, "fort", table.listening)
        if table.check(DRAG_ROLL, grabber, bonus, fortitude, victim):
            state.push(Step(SET_DOWN_STEP, grabber.name, victim.name))
            push_drag(table, state, hold, action, DRAGS)


@step(SET_DOWN_STEP)
def _set_down(table: Table, state: State, step: Step) -> None:
    grabber, victim = state.get(step.actor), state.get(step.target)
    hold = grab_of(state, grabber, victim.name)
    if hold is None:
        return
    stop_dragging(state, hold)
    if state.grid:
        for square in squares_beside(state, grabber, victim)[:1]:
            put(state, victim, square)
        make_room(table, state, victim)
    review_grabs(table, state)


def escape_figures(state: State, who: Combatant, skill: str, itemised: bool) -> tuple[Tally, Tally]:
    """Its skill, and the defence that the skill must reach."""
    bonus = figures.skill(state, who, skill, itemised)
    kind = "fort" if skill == ATHLETICS else "ref"
    defences = [
        defence(state, state.get(hold.holder), kind, itemised) for hold in grabs_on(state, who)
    ]
    highest = max(defences, key=lambda tally: tally.total)
    highest.add("other grabbers", min(8, 2 * (len(defences) - 1)), ESCAPE)
    return bonus, highest


def _margin(state: State, who: Combatant, skill: str) -> int:
    bonus, needed = escape_figures(state, who, skill, False)
    return bonus.total - needed.total


class Escape(ActionRule):
    """From every grab at once, by the skill named or else the likelier; then a shift to `to`."""

    kind: str = "escape"
    rule: str = ESCAPE
    costs: Cost = MOVE
    accepts: tuple[str, ...] = (ATHLETICS, ACROBATICS)
    goal: str = ESCAPES.type

    def candidates(self, state: State, actor: Combatant) -> list[Action]:
        return [
            Action(self.kind, hold.other(actor.name), options=frozenset([skill]))
            for hold in (grabs_on(state, actor) or state.holds_of(actor))[:1]
            for skill in self.accepts
        ]

    def impossible(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        if not grabs_on(state, actor):
            return Refusal(ESCAPE, "4e-not-grabbed", actor=actor.name)
        return None

    def refusal(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        if action.to is None:
            return None
        return _SHIFT.refusal(state, actor, Action(_SHIFT.kind, to=action.to))

    def perform(self, table: Table, state: State, actor: Combatant, action: Action) -> None:
        named = [skill for skill in self.accepts if skill in action.options] or list(self.accepts)
        skill = max(named, key=lambda one: _margin(state, actor, one))
        bonus, needed = escape_figures(state, actor, skill, table.listening)
        holds = grabs_on(state, actor)
        if not table.check(ESCAPE_ROLL, actor, bonus, needed, state.get(holds[0].holder)):
            return
        for hold in holds:
            state.remove_hold(hold)
            table.note(ESCAPES, actor, state.get(hold.holder))
        if action.to is not None:
            _SHIFT.perform(table, state, actor, Action(_SHIFT.kind, to=action.to))


class SetHold(hold_rulings.SetHold):
    accepts: tuple[str, ...] = ("last-round",)

    def seize(
        self,
        table: Table,
        state: State,
        holder: Combatant,
        victim: Combatant,
        options: frozenset[str],
    ) -> None:
        before = grab_of(state, holder, victim.name)
        if before is not None:
            state.remove_hold(before)
        if distance(state, holder, victim) > max(5, natural_reach(holder)):
            for square in squares_beside(state, holder, victim)[:1]:
                put(state, victim, square)
        since = hold_rulings.turn_taken(state, options)
        state.add_hold(Hold(holder.name, victim.name, since=since))
        table.note(HOLDS, holder, victim, rule=OVERRIDE)
        review_grabs(table, state)


class EndHold(hold_rulings.EndHold):
    accepts: tuple[str, ...] = ()

    def part(self, table: Table, state: State, hold: Hold, only_pin: bool) -> None:
        state.remove_hold(hold)
