"""The controller's turn: the check that keeps the hold, and what a success may bring."""

from typing import Final

from tussle.engine.action_tags import Tag, tagged
from tussle.engine.combatant import Combatant
from tussle.engine.driver import step
from tussle.engine.edition import ActionRule, Cost, Refusal
from tussle.engine.holds import Hold
from tussle.engine.register import Note, Roll, Seen, rule
from tussle.engine.state import State
from tussle.engine.steps import NO_FLAGS, Step, StepName
from tussle.engine.table import Table
from tussle.engine.tally import Tally
from tussle.model.action import Action
from tussle.model.attacks import Attack
from tussle.rules.d20.body.special_holds import (
    is_glued,
)
from tussle.rules.d20.body.weapons import find_attack
from tussle.rules.d20.feature_rule import has_feature
from tussle.rules.d20.harm.lasting import end_invisibility
from tussle.rules.d20.holds.age import age_holds, is_from_earlier_round
from tussle.rules.d20.turns.costs import FREE, MOVE, STANDARD, SWIFT, can_pay
from tussle.rules.d20.turns.legality import may_finish
from tussle.rules.pf1.grapple.check import grapple_cmb, wins_grapple
from tussle.rules.pf1.grapple.ending import end_hold
from tussle.rules.pf1.grapple.grabbing import GRAB
from tussle.rules.pf1.grapple.hold_damage import (
    SWALLOW_WHOLE,
    push_constrict,
    push_hold_damage,
)
from tussle.rules.pf1.grapple.holds import (
    ATTACHED,
    control_of,
    controlled_by,
    envelops,
    is_kept,
    is_old,
    keep,
    needs_upkeep,
)
from tussle.rules.pf1.grapple.starting import add_limb_penalty
from tussle.rules.pf1.wrestling import ENVELOPING_PIN, set_off

MAINTAIN: Final = rule("pf.maintain")
RELEASE: Final = rule("pf.release")
MAINTAIN_ROLL: Final = Roll(MAINTAIN, "pf-maintain", naturals=True)
MAINTAINS: Final = Note(MAINTAIN, "pf-maintains", seen=Seen())

_QUICKENED: Final = "rapid grappler"  # marks a turn in which a swift check has been earned

MAINTAIN_STEP: Final = StepName("pf-maintain")


def _checked(hold: Hold) -> str:
    """Marks a turn that has had its check to keep this hold."""
    return f"checked {hold.victim}"


def opponents(state: State, actor: Combatant) -> list[str]:
    """Everyone with whom it is in a hold that has a controller."""
    return [hold.other(actor.name) for hold in state.holds_of(actor) if needs_upkeep(hold)]


def limb_of(state: State, holder: Combatant, hold: Hold) -> Attack | None:
    """pf.grab: the attack whose damage a success deals now."""
    deals = hold.limb != "" and is_from_earlier_round(state, hold)
    return find_attack(holder.creature, hold.limb) if deals else None


def maintain_bonus(
    state: State, holder: Combatant, hold: Hold, step: Step, itemised: bool
) -> Tally:
    bonus = grapple_cmb(state, holder, state.get(hold.victim), itemised, step.flags)
    if is_from_earlier_round(state, hold):
        bonus.add("unbroken hold", 5, MAINTAIN)
    if hold.limb_only:
        add_limb_penalty(bonus, holder)
    if hold.kind == ATTACHED and holder.creature.attach is not None:
        bonus.add("attached", holder.creature.attach.bonus, SWALLOW_WHOLE)
    return bonus


class Maintain(ActionRule):
    """The check alone. Each subclass adds one of the things that a success brings."""

    kind: str = "maintain"
    rule: str = MAINTAIN
    accepts: tuple[str, ...] = ("flanking",)
    needs_target: bool = True
    goal: str = MAINTAINS.type
    while_attached: bool = True
    tags: frozenset[Tag] = tagged("in-hold")

    def candidates(self, state: State, actor: Combatant) -> list[Action]:
        return [Action(self.kind, name) for name in opponents(state, actor)]

    def cost(self, state: State, actor: Combatant, action: Action) -> Cost:
        hold = control_of(state, actor, action.target)
        if hold is not None and envelops(actor, hold) and _checked(hold) not in state.turn.marks:
            return FREE
        if "greater grapple" not in actor.creature.feats:
            return STANDARD
        spent = _QUICKENED in state.turn.marks and not can_pay(state, actor, MOVE)
        return SWIFT if spent and actor.name == state.turn.actor else MOVE

    def impossible(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        hold = control_of(state, actor, action.target)
        if hold is None:
            return Refusal(MAINTAIN, "pf-not-in-control", actor=actor.name, target=action.target)
        if hold.kind == ATTACHED and not self.while_attached:
            return Refusal(SWALLOW_WHOLE, "pf-only-attached", actor=actor.name)
        return None

    def perform(self, table: Table, state: State, actor: Combatant, action: Action) -> None:
        state.push(Step(MAINTAIN_STEP, actor.name, action.target, action.options, action=action))

    def adjust(self, bonus: Tally, state: State, hold: Hold) -> None:
        """Add to the check what this option changes."""

    def succeed(self, table: Table, state: State, hold: Hold, action: Action) -> None:
        self.push_limb_damage(state, hold)

    def push_limb_damage(self, state: State, hold: Hold, flags: frozenset[str] = NO_FLAGS) -> None:
        holder = state.get(hold.holder)
        limb = limb_of(state, holder, hold)
        if limb is not None:
            because = SWALLOW_WHOLE if hold.kind == ATTACHED else GRAB
            push_hold_damage(state, holder, state.get(hold.victim), limb, because, flags)


@step(MAINTAIN_STEP)
def _maintain(table: Table, state: State, step: Step) -> None:
    actor, target, action = state.get(step.actor), state.get(step.target), step.action
    hold = control_of(state, actor, step.target)
    assert action is not None
    option = state.edition.actions[action.kind]
    assert isinstance(option, Maintain)
    if hold is None or option.impossible(state, actor, action) is not None:
        return
    if not may_finish(table, state, actor, action):
        return
    bonus = maintain_bonus(state, actor, hold, step, table.listening)
    option.adjust(bonus, state, hold)
    won = wins_grapple(table, state, MAINTAIN_ROLL, actor, target, bonus)
    end_invisibility(table, state, actor)
    if has_feature(actor, ENVELOPING_PIN):
        state.turn.mark(_checked(hold))
    if won:
        keep(state, hold)
        table.note(MAINTAINS, actor, target)
        if has_feature(actor, "rapid grappler"):
            state.turn.mark(_QUICKENED)
        set_off(state, actor, "maintained", target, action)
        push_constrict(state, actor, target)
        option.succeed(table, state, hold, action)
        return
    second_chance = "greater grapple" in actor.creature.feats and can_pay(state, actor, MOVE)
    if not second_chance and not is_kept(state, hold) and not is_glued(state, hold):
        end_hold(table, state, hold, "failed", MAINTAIN)


def end_unkept_holds(table: Table, state: State, actor: Combatant) -> None:
    for hold in controlled_by(state, actor):
        if (
            hold in state.holds
            and not is_glued(state, hold)
            and is_old(state, hold)
            and not is_kept(state, hold)
        ):
            end_hold(table, state, hold, "lapsed", MAINTAIN)
    age_holds(state, actor)


class Release(ActionRule):
    kind: str = "release"
    rule: str = RELEASE
    costs: Cost = FREE
    any_time: bool = True
    needs_target: bool = True
    tags: frozenset[Tag] = tagged("in-hold")

    def candidates(self, state: State, actor: Combatant) -> list[Action]:
        if actor.name != state.turn.actor:
            return [Action(self.kind, hold.victim) for hold in controlled_by(state, actor)]
        return [Action(self.kind, name) for name in opponents(state, actor)]

    def impossible(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        if control_of(state, actor, action.target) is None:
            return Refusal(RELEASE, "pf-not-in-control", actor=actor.name, target=action.target)
        return None

    def perform(self, table: Table, state: State, actor: Combatant, action: Action) -> None:
        hold = control_of(state, actor, action.target)
        assert hold is not None
        end_hold(table, state, hold, "released", RELEASE)
