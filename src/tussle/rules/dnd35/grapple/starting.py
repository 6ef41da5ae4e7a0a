"""Starting or joining a grapple in the ordinary way: opportunity, touch, hold, move in."""

from dataclasses import replace
from typing import Final

from tussle.engine.action_tags import Tag, tagged
from tussle.engine.combatant import Combatant
from tussle.engine.driver import step
from tussle.engine.edition import ALLOWED, ActionRule, Cost, Refusal
from tussle.engine.holds import Hold
from tussle.engine.register import Note, Roll, Seen, rule
from tussle.engine.state import State
from tussle.engine.steps import Step, StepName
from tussle.engine.table import Table
from tussle.model.action import Action
from tussle.model.attacks import NATURAL, UNARMED_STRIKE
from tussle.rules.d20.actions.charge import Charge
from tussle.rules.d20.attack.attack_roll import FOILED, touches
from tussle.rules.d20.attack.opportunity import provoke, threateners
from tussle.rules.d20.attack.targeting import reach_refusal, targets_for
from tussle.rules.d20.body.conditions import NO_ATTACKS, can_act, first_of, is_there
from tussle.rules.d20.body.flying import fly_speed
from tussle.rules.d20.body.hold_triggers import push_on_hold
from tussle.rules.d20.body.holdable import cannot_be_held, moves_freely
from tussle.rules.d20.body.reminders import remind
from tussle.rules.d20.body.speed import speed_of
from tussle.rules.d20.body.weapons import find_attack, unarmed_strike
from tussle.rules.d20.harm.lasting import end_invisibility
from tussle.rules.d20.space.geometry import overlap
from tussle.rules.d20.space.grid import distance, natural_reach, square_of
from tussle.rules.d20.turns.costs import ATTACK_COST
from tussle.rules.dnd35.grapple.check import CHECK, wins
from tussle.rules.dnd35.grapple.ending import ENDS, part, review_holds
from tussle.rules.dnd35.grapple.hold_damage import push_constrict, push_hold_damage
from tussle.rules.dnd35.grapple.holds import (
    ATTACHED,
    ENTERING,
    GRAPPLE,
    SYMMETRIC,
    are_fellows,
    engages,
    gullet_around,
    is_grappling,
    party_of,
    pins_on,
)
from tussle.rules.dnd35.grapple.iteratives import count_refusal, has_natural_weapons, spend_action
from tussle.rules.dnd35.grapple.squares import carry_to, way_into
from tussle.rules.dnd35.manoeuvres import touch_attack

START: Final = rule("grapple.start")
START_OPPORTUNITY: Final = rule("grapple.start-opportunity")
START_TOUCH: Final = rule("grapple.start-touch")
START_HOLD: Final = rule("grapple.start-hold")
MOVE_IN: Final = rule("grapple.start-move-in")
IMMUNE: Final = rule("grapple.immune")
JOIN: Final = rule("grapple.join")
LIMIT: Final = rule("grapple.limit")
ORDINARY_START: Final = rule("grab.ordinary-start")

TOUCH: Final = Roll(START_TOUCH, "grapple-touch", naturals=True)
HOLD: Final = Roll(CHECK, "grapple-hold")
ATTEMPTS: Final = Note(START, "grapple-attempt", seen=Seen())
JOINS: Final = Note(JOIN, "joins-grapple", seen=Seen())
SPOILT: Final = Note(START_OPPORTUNITY, "grapple-spoilt", seen=Seen())
HOLDS: Final = Note(START_HOLD, "holds", seen=Seen())
MOVES_IN: Final = Note(MOVE_IN, "moves-in", seen=Seen())
CANNOT_ENTER: Final = Note(MOVE_IN, "cannot-enter", seen=Seen())

_FULL_PILE: Final = 8  # in halves of a grappler

TOUCH_STEP: Final = StepName("grapple-touch")
HOLD_STEP: Final = StepName("grapple-hold")
MOVE_IN_STEP: Final = StepName("grapple-move-in")


def _halves(grappler: Combatant, target: Combatant) -> int:
    larger = grappler.size - target.size
    return 1 if larger < 0 else 2 if larger == 0 else 4 if larger == 1 else 8


def body_refusal(actor: Combatant, target: Combatant) -> Refusal | None:
    """Why there is nothing to take hold of."""
    for one in (actor, target):
        if cannot_be_held(one):
            return Refusal(IMMUNE, "no-body-to-hold", target=one.name)
    return None


def slips_refusal(target: Combatant) -> Refusal | None:
    return Refusal(IMMUNE, "moves-freely", target=target.name) if moves_freely(target) else None


def limit_refusal(state: State, actor: Combatant, target: Combatant) -> Refusal | None:
    taken = sum(
        [
            _halves(state.get(hold.other(target.name)), target)
            for hold in state.holds
            if hold.kind == GRAPPLE and engages(hold, target.name) and not hold.joins(actor.name)
        ]
    )
    if taken + _halves(actor, target) > _FULL_PILE:
        return Refusal(LIMIT, "pile-full", actor=actor.name, target=target.name)
    return None


def _impossible(state: State, actor: Combatant, target: Combatant) -> Refusal | None:
    hold = state.hold_between(actor, target)
    if hold is not None and (hold.kind != ATTACHED or hold.holder == actor.name):
        return Refusal(SYMMETRIC, "already-held", actor=actor.name, target=target.name)
    inside = gullet_around(state, actor) or gullet_around(state, target)
    if not is_there(target) or inside is not None:
        return Refusal(ENDS, "cannot-be-in-hold", target=inside.victim if inside else target.name)
    return body_refusal(actor, target)


def _hold_refusal(state: State, actor: Combatant, target: Combatant) -> Refusal | None:
    if target.size - actor.size >= 2:
        return Refusal(START_HOLD, "too-large-to-hold", actor=actor.name, target=target.name)
    return slips_refusal(target) or limit_refusal(state, actor, target)


def _reach_refusal(state: State, actor: Combatant, target: Combatant) -> Refusal | None:
    if is_grappling(state, actor) and are_fellows(state, actor, target):
        return None
    return reach_refusal(state, actor, target, touch_attack(actor, "touch"))


class StartGrapple(ActionRule):
    kind: str = "grapple"
    rule: str = START
    costs: Cost = ATTACK_COST
    accepts: tuple[str, ...] = ("flanking", "cover")
    needs_target: bool = True
    trigger: str = "attacks"
    goal: str = HOLDS.type
    tags: frozenset[Tag] = tagged("hostile", "attack", "manoeuvre", "needs-a-hand")

    def candidates(self, state: State, actor: Combatant) -> list[Action]:
        return [
            Action(self.kind, foe.name)
            for foe in targets_for(state, actor)
            if distance(state, actor, foe) <= natural_reach(actor) + 5
            and _impossible(state, actor, foe) is None
        ]

    def impossible(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        return _impossible(state, actor, state.get(action.target))

    def refusal(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        target = state.get(action.target)
        if action.name and action.name != UNARMED_STRIKE:
            weapon = find_attack(actor.creature, action.name)
            because = ORDINARY_START if weapon is not None and weapon.grip == NATURAL else START
            return Refusal(because, "grapple-is-own-attack", weapon=action.name)
        return (
            count_refusal(state, actor)
            or _hold_refusal(state, actor, target)
            or _reach_refusal(state, actor, target)
        )

    def perform(self, table: Table, state: State, actor: Combatant, action: Action) -> None:
        attempt(table, state, actor, action)

    def fits_opportunity(self, state: State, actor: Combatant, action: Action) -> bool:
        target = state.get(action.target)
        refused = _impossible(state, actor, target) or _hold_refusal(state, actor, target)
        return refused is None and _reach_refusal(state, actor, target) is None

    def take_opportunity(
        self, table: Table, state: State, actor: Combatant, action: Action
    ) -> None:
        _begin(table, state, actor, action, action.options, 0)


class ChargeIntoGrapple(Charge):
    kind: str = "charge-grapple"
    rule: str = START
    accepts: tuple[str, ...] = ("flanking", "cover")
    goal: str = HOLDS.type

    def candidates(self, state: State, actor: Combatant) -> list[Action]:
        if has_natural_weapons(actor.creature) or is_grappling(state, actor):
            return []
        return [
            Action(self.kind, foe.name)
            for foe in targets_for(state, actor)
            if not (state.grid and distance(state, actor, foe) <= natural_reach(actor) + 5)
            and _impossible(state, actor, foe) is None
        ]

    def impossible(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        return _impossible(state, actor, state.get(action.target))

    def refusal(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        return _hold_refusal(state, actor, state.get(action.target)) or super().refusal(
            state, actor, replace(action, name=UNARMED_STRIKE)
        )

    def perform(self, table: Table, state: State, actor: Combatant, action: Action) -> None:
        bare = replace(action, name=UNARMED_STRIKE)
        state.edition.actions["charge"].perform(table, state, actor, bare)


def attempt(table: Table, state: State, actor: Combatant, action: Action) -> None:
    flags = action.options | {"charge"} if "charge" in state.turn.marks else action.options
    _begin(table, state, actor, action, flags, spend_action(state, actor))


def _begin(
    table: Table,
    state: State,
    actor: Combatant,
    action: Action,
    flags: frozenset[str],
    penalty: int,
) -> None:
    target = state.get(action.target)
    joining = is_grappling(state, target)
    because = ORDINARY_START if has_natural_weapons(actor.creature) else START
    table.note(JOINS if joining else ATTEMPTS, actor, target, rule=JOIN if joining else because)
    name = HOLD_STEP if joining else TOUCH_STEP
    hp = actor.effective_hp()
    state.push(Step(name, actor.name, target.name, flags, None, action, penalty, hp_before=hp))
    if not joining and "improved grapple" not in actor.creature.feats:
        provoke(state, actor, [target], START_OPPORTUNITY)


def _goes_on(table: Table, state: State, actor: Combatant, target: Combatant, step: Step) -> bool:
    """Whatever interrupted the attempt may have made it pointless."""
    if not can_act(actor) or (first_of(actor, NO_ATTACKS) and ALLOWED not in step.flags):
        return False
    possible = _impossible(state, actor, target) is None
    if possible and ALLOWED not in step.flags:
        busy = is_grappling(state, actor) and not are_fellows(state, actor, target)
        refused = _hold_refusal(state, actor, target) or _reach_refusal(state, actor, target)
        possible = not busy and refused is None and not pins_on(state, actor)
    if not possible:
        table.note(FOILED, actor, target, rule=START)
    return possible


@step(TOUCH_STEP)
def _touch(table: Table, state: State, step: Step) -> None:
    actor, target = state.get(step.actor), state.get(step.target)
    if actor.effective_hp() < step.hp_before and can_act(actor):
        table.note(SPOILT, actor, target)
    elif _goes_on(table, state, actor, target, step):
        if touches(table, state, actor, target, touch_attack(actor, "touch"), step, TOUCH):
            state.push(replace(step, name=HOLD_STEP))
        if actor.effects:
            end_invisibility(table, state, actor)


@step(HOLD_STEP)
def _hold(table: Table, state: State, step: Step) -> None:
    actor, target = state.get(step.actor), state.get(step.target)
    if not _goes_on(table, state, actor, target, step):
        return
    won = wins(table, state, HOLD, actor, target, step.penalty)
    end_invisibility(table, state, actor)
    if not won:
        return
    stop_entering(table, state, target, actor)
    latch = state.hold_between(actor, target)
    if latch is not None:
        state.change_hold(latch, kind=GRAPPLE)
        announce_hold(table, actor, target, START_HOLD)
    else:
        _close_with(table, state, actor, target, step)
    push_constrict(state, actor, target)
    push_hold_damage(state, actor, target, unarmed_strike(actor.creature), START_HOLD)


def stop_entering(table: Table, state: State, seized: Combatant, by: Combatant) -> None:
    """One that a third creature seizes on its way into a grapple never gets there."""
    for hold in state.holds:
        if hold.holder == seized.name and ENTERING in hold.marks and hold.victim != by.name:
            table.note(CANNOT_ENTER, seized, state.get(hold.victim))
            state.remove_hold(hold)


def announce_hold(table: Table, holder: Combatant, victim: Combatant, because: str) -> None:
    table.note(HOLDS, holder, victim, rule=because)
    remind(table, holder, "grapple", victim)
    remind(table, victim, "grapple", holder)
    push_on_hold(table.state, holder, victim)


def _close_with(
    table: Table, state: State, actor: Combatant, target: Combatant, step: Step
) -> None:
    group = party_of(state, actor, target)
    hold = Hold(actor.name, target.name, since=state.turn_number, marks=frozenset([ENTERING]))
    state.add_hold(hold)
    if not _can_enter(state, group, target):
        state.remove_hold(hold)
        table.note(CANNOT_ENTER, actor, target)
        return
    announce_hold(table, actor, target, START_HOLD)
    state.push(Step(MOVE_IN_STEP, actor.name, target.name, action=step.action))


def _can_enter(state: State, group: list[Combatant], target: Combatant) -> bool:
    actor = group[0]
    if not state.grid:
        return speed_of(state, actor) > 0
    if overlap(actor, target):
        return True
    if any(engages(hold, actor.name) and not hold.joins(target.name) for hold in state.holds):
        return False  # it grapples a third, and so cannot move
    grounded = target.height > actor.height and not fly_speed(actor)
    return (
        not grounded and speed_of(state, actor) > 0 and way_into(state, group, target) is not None
    )


@step(MOVE_IN_STEP)
def _move_in(table: Table, state: State, step: Step) -> None:
    """It comes here twice where the move provokes."""
    actor, target = state.get(step.actor), state.get(step.target)
    hold = state.hold_between(actor, target)
    if hold is None:
        return
    stays = state.grid and overlap(actor, target)
    if not stays and not step.flags:
        stated = step.action.threats if step.action else ()
        others = [foe for foe in threateners(state, actor, stated) if foe is not target]
        if others:
            state.push(replace(step, flags=frozenset(["provoked"])))
            provoke(state, actor, others, MOVE_IN)
            return
    hold = state.change_hold(hold, marks=hold.marks - {ENTERING})
    if stays:
        return
    group = party_of(state, actor, target)
    if not can_act(actor) or not _can_enter(state, group, target):
        table.note(CANNOT_ENTER, actor, target)
        part(table, state, [hold])
        return
    if state.grid:
        carry_to(state, group, way_into(state, group, target) or square_of(actor), target.height)
    table.note(MOVES_IN, actor, target)
    review_holds(table, state)
