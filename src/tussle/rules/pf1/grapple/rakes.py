"""Rake and pounce, and how a grapple goes with the full attack."""

from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.driver import step
from tussle.engine.edition import ActionRule, Refusal
from tussle.engine.register import Note, rule
from tussle.engine.state import State
from tussle.engine.steps import Step
from tussle.engine.table import Table
from tussle.model.action import Action
from tussle.rules.d20.actions.full_attack import push_routine
from tussle.rules.d20.attack.attack_roll import HIT
from tussle.rules.d20.attack.targeting import weapon_of
from tussle.rules.d20.body.conditions import can_act, is_conscious
from tussle.rules.d20.turns.costs import FREE
from tussle.rules.pf1.grapple.holds import (
    controlled_by,
    grapples,
    is_old,
    needs_upkeep,
    reversed_on,
)
from tussle.rules.pf1.grapple.maintaining import opponents

RAKE: Final = rule("pf.rake")
POUNCE: Final = rule("pf.pounce")
FULL_ATTACK: Final = rule("pf.full-attack")
RAKES: Final = Note(RAKE, "pf-rakes")
POUNCES: Final = Note(POUNCE, "pf-pounces")

_RAKED: Final = "raked"
_RAKED_IN_CONTROL: Final = "raked in control"


def full_attack_refusal(state: State, actor: Combatant, action: Action) -> Refusal | None:
    """A controller maintains and rakes, or lets go and makes a full attack."""
    if action.kind != "full-attack" and not state.turn.made:
        return None
    if _RAKED_IN_CONTROL in state.turn.marks:
        return Refusal(FULL_ATTACK, "pf-rakes-or-full-attack", actor=actor.name)
    for hold in controlled_by(state, actor):
        if is_old(state, hold):
            return Refusal(FULL_ATTACK, "pf-let-go-first", actor=actor.name, target=hold.victim)
    return None


class Rake(ActionRule):
    """All of its rakes, against one foe."""

    kind: str = "rake"
    rule: str = RAKE
    costs: str = FREE
    accepts: tuple[str, ...] = ("flanking",)
    needs_target: bool = True
    trigger: str = "attacks"
    goal: str = HIT.type

    def candidates(self, state: State, actor: Combatant) -> list[Action]:
        names = opponents(state, actor) if actor.creature.rakes else []
        return [Action(self.kind, name) for name in names]

    def impossible(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        if not actor.creature.rakes:
            return Refusal(RAKE, "pf-lacks", actor=actor.name, ability="rake")
        return None

    def refusal(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        hold = state.hold_between(actor, state.get(action.target))
        grappling = hold is not None and needs_upkeep(hold) and grapples(hold, action.target)
        turned = reversed_on(action.target) in state.turn.marks
        if hold is None or not grappling or not (turned or is_old(state, hold)):
            return Refusal(RAKE, "pf-rake-next-turn", actor=actor.name, target=action.target)
        if _RAKED in state.turn.marks:
            return Refusal(RAKE, "pf-raked-already", actor=actor.name)
        return None

    def perform(self, table: Table, state: State, actor: Combatant, action: Action) -> None:
        if controlled_by(state, actor):
            state.turn.mark(_RAKED_IN_CONTROL)
        state.push(Step("pf-rake", actor.name, action.target, action.options))


@step("pf-rake")
def _rake(table: Table, state: State, step: Step) -> None:
    """`number` counts the rakes made. A pounce's stop when the prey falls."""
    actor, target = state.get(step.actor), state.get(step.target)
    rakes, pouncing = actor.creature.rakes, "charge" in step.flags
    if step.number >= len(rakes) or not can_act(actor):
        return
    if not is_conscious(target) and (pouncing or step.number):
        return
    if not step.number:
        state.turn.mark(_RAKED)
        table.note(RAKES, actor, target, rule=POUNCE if pouncing else RAKE)
    state.push(Step(step.name, step.actor, step.target, step.flags, number=step.number + 1))
    state.push(Step("strike", actor.name, target.name, step.flags, rakes[step.number]))


def pounce(table: Table, state: State, actor: Combatant, charge: Action) -> bool:
    weapon = weapon_of(actor, charge)
    if "pounce" not in actor.creature.traits or weapon is None:
        return False
    for index, routine in enumerate(actor.creature.routines):
        if any(swing.name == weapon.name and not swing.range for swing in routine):
            table.note(POUNCES, actor, state.get(charge.target))
            flags = charge.options | {"charge"}
            state.push(Step("pf-rake", actor.name, charge.target, flags))
            push_routine(state, actor, charge, index)
            return True
    return False
