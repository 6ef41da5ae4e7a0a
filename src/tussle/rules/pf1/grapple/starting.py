"""Taking hold: the grapple manoeuvre."""

from typing import Final

from tussle.engine.action_tags import Tag, tagged
from tussle.engine.combatant import Combatant
from tussle.engine.driver import step
from tussle.engine.edition import ALLOWED, ActionRule, Refusal
from tussle.engine.holds import Hold
from tussle.engine.register import Note, Roll, Seen, rule
from tussle.engine.state import State
from tussle.engine.steps import Step, StepName
from tussle.engine.table import Table
from tussle.engine.tally import Tally
from tussle.model.action import Action
from tussle.model.attacks import Attack
from tussle.rules.d20.attack.opportunity import opportunity_attack, provoke
from tussle.rules.d20.attack.targeting import reach_refusal, targets_for
from tussle.rules.d20.body.conditions import can_act, is_there
from tussle.rules.d20.body.hold_triggers import push_on_hold
from tussle.rules.d20.body.holdable import SWALLOWED, cannot_be_held, moves_freely
from tussle.rules.d20.body.reminders import remind
from tussle.rules.d20.body.weapons import free_hands, has_shield
from tussle.rules.d20.harm.lasting import end_invisibility
from tussle.rules.d20.holds.side_by_side import squares_beside
from tussle.rules.d20.space.grid import distance, natural_reach, put
from tussle.rules.d20.turns.legality import CALLED_OFF, may_finish
from tussle.rules.pf1.grapple.check import HELPERS, grapple_cmb, wins_grapple
from tussle.rules.pf1.grapple.ending import review_holds
from tussle.rules.pf1.grapple.hold_damage import push_constrict
from tussle.rules.pf1.grapple.holds import (
    ATTACHED,
    GRAPPLE,
    IMMUNE,
    begin_hold,
    held_as,
    holds_on,
    is_pinned,
    keep,
)
from tussle.rules.pf1.wrestling import LASHED, set_off

START: Final = rule("pf.start")
OPPORTUNITY: Final = rule("pf.start-opportunity")
ADJACENT: Final = rule("pf.adjacent")
LIMB_HOLD: Final = rule("pf.limb-hold")
START_ROLL: Final = Roll(START, "pf-grapple", naturals=True)
HOLDS: Final = Note(START, "holds", seen=Seen())
BY_LIMB: Final = Note(LIMB_HOLD, "pf-by-limb", seen=Seen("weapon"))
PULLS: Final = Note(ADJACENT, "pf-pulls", seen=Seen("to"))
NO_ROOM: Final = Note(ADJACENT, "pf-no-room", seen=Seen())

_HANDS: Final = Attack("grapple", 0)

GRAPPLE_STEP: Final = StepName("pf-grapple")


def pull_adjacent(table: Table, state: State, holder: Combatant, victim: Combatant) -> bool:
    """False, with nothing moved, where there is no open square."""
    if distance(state, holder, victim) <= 5:
        return True
    height = victim.height
    if abs(height - holder.height) > 5 * (holder.span if height > holder.height else victim.span):
        victim.height = holder.height
    squares = squares_beside(state, holder, victim)
    if not squares:
        victim.height = height
        return False
    put(state, victim, squares[0])
    table.note(PULLS, holder, victim, to=list(squares[0]))
    return True


def immunity(actor: Combatant, target: Combatant) -> Refusal | None:
    if cannot_be_held(actor) or actor.creature.cmb is None:
        return Refusal(IMMUNE, "pf-cannot-grapple", actor=actor.name)
    return resistance(target)


def resistance(target: Combatant) -> Refusal | None:
    """Why nothing at all can grapple it."""
    creature = target.creature
    unholdable = creature.cmd is None or creature.cmd_against.get("grapple", 0) is None
    if unholdable or cannot_be_held(target) or "grapple" in creature.immunities:
        return Refusal(IMMUNE, "pf-cannot-be-grappled", target=target.name)
    if moves_freely(target):
        return Refusal(IMMUNE, "pf-moves-freely", target=target.name)
    return None


def _taken_already(state: State, actor: Combatant, target: Combatant) -> Refusal | None:
    hold = state.hold_between(actor, target)
    if hold is not None and (hold.kind != ATTACHED or hold.holder == actor.name):
        return Refusal(START, "pf-grappling-already", actor=actor.name, target=target.name)
    first = held_as(state, target, GRAPPLE) or held_as(state, target, SWALLOWED)
    if first is not None:
        return Refusal(HELPERS, "pf-first-grappler", actor=first.holder, target=target.name)
    return None


def may_take_hold(state: State, actor: Combatant, target: Combatant) -> bool:
    if not can_act(actor) or not is_there(target) or immunity(actor, target) is not None:
        return False
    if not state.holds:
        return True
    if is_pinned(state, actor) or held_as(state, actor, SWALLOWED) is not None:
        return False
    return _taken_already(state, actor, target) is None


def add_limb_penalty(bonus: Tally, holder: Combatant) -> None:
    grab = holder.creature.grab
    if grab is not None and not grab.free_limb_hold:
        bonus.add("one limb", -20, LIMB_HOLD)


def take_hold(table: Table, state: State, hold: Hold, because: str) -> bool:
    holder, victim = state.get(hold.holder), state.get(hold.victim)
    if LASHED not in hold.marks and not pull_adjacent(table, state, holder, victim):
        table.note(NO_ROOM, holder, victim)
        return False
    begin_hold(state, hold)
    keep(state, hold)
    table.note(HOLDS, holder, victim, rule=because)
    if hold.limb_only:
        table.note(BY_LIMB, holder, victim, weapon=hold.limb)
    remind(table, holder, "grapple", victim)
    review_holds(table, state)
    push_on_hold(state, holder, victim)
    set_off(state, holder, "seized", victim)
    push_constrict(state, holder, victim)
    return True


class Grapple(ActionRule):
    kind: str = "grapple"
    rule: str = START
    accepts: tuple[str, ...] = ("flanking",)
    needs_target: bool = True
    trigger: str = "attacks"
    goal: str = HOLDS.type
    tags: frozenset[Tag] = tagged("hostile")

    def candidates(self, state: State, actor: Combatant) -> list[Action]:
        if cannot_be_held(actor):
            return []
        near = natural_reach(actor) + 5
        return [
            Action(self.kind, foe.name)
            for foe in targets_for(state, actor)
            if distance(state, actor, foe) <= near
        ]

    def impossible(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        target = state.get(action.target)
        return immunity(actor, target) or _taken_already(state, actor, target)

    def refusal(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        return reach_refusal(state, actor, state.get(action.target), _HANDS)

    def perform(self, table: Table, state: State, actor: Combatant, action: Action) -> None:
        state.push(
            Step(
                GRAPPLE_STEP,
                actor.name,
                action.target,
                action.options,
                hp_before=actor.effective_hp(),
            )
        )
        creature = actor.creature
        if creature.grab is None and "improved grapple" not in creature.feats:
            provoke(state, actor, [state.get(action.target)], OPPORTUNITY)
            if opportunity_attack(state, state.get(action.target), actor) is not None:
                return
        set_off(state, state.get(action.target), "attempted", actor)


@step(GRAPPLE_STEP)
def _grapple(table: Table, state: State, step: Step) -> None:
    actor, target = state.get(step.actor), state.get(step.target)
    if not may_finish(table, state, actor, Action("grapple", step.target, options=step.flags)):
        return
    if not may_take_hold(state, actor, target) or (
        ALLOWED not in step.flags and reach_refusal(state, actor, target, _HANDS) is not None
    ):
        if can_act(actor):
            table.note(CALLED_OFF, actor, rule=START)
        return
    bonus = grapple_cmb(state, actor, target, table.listening, step.flags)
    held = bool(state.holds) and any(hold.kind != ATTACHED for hold in holds_on(state, actor))
    if actor.creature.type == "humanoid" and (held or free_hands(actor) < 2 or has_shield(actor)):
        bonus.add("hands not free", -4, START)
    bonus.add("damage taken", min(0, actor.effective_hp() - step.hp_before), OPPORTUNITY)
    if wins_grapple(table, state, START_ROLL, actor, target, bonus):
        take_hold(table, state, Hold(actor.name, target.name, since=state.turn_number), START)
    else:
        set_off(state, target, "resisted", actor)
    if actor.effects:
        end_invisibility(table, state, actor)
