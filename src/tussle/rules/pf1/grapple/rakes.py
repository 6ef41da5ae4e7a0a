"""Rake and pounce, and how a grapple goes with the full attack."""

from typing import Final

from tussle.engine.action_tags import Tag, tagged
from tussle.engine.combatant import Combatant
from tussle.engine.driver import step
from tussle.engine.edition import ActionRule, Cost, Refusal
from tussle.engine.register import Note, Seen, rule
from tussle.engine.state import State
from tussle.engine.steps import Step, StepName
from tussle.engine.table import Table
from tussle.model.action import Action
from tussle.rules.d20.attack.attack_roll import HIT, STRIKE_STEP
from tussle.rules.d20.body.conditions import can_act, is_conscious
from tussle.rules.d20.turns.costs import FREE
from tussle.rules.pf1.grapple.holds import (
    controlled_by,
    envelops,
    grapples,
    is_old,
    needs_upkeep,
    reversed_on,
)
from tussle.rules.pf1.grapple.maintaining import opponents

RAKE: Final = rule("pf.rake")
POUNCE: Final = rule("pf.pounce")
FULL_ATTACK: Final = rule("pf.full-attack")
RAKES: Final = Note(RAKE, "pf-rakes", seen=Seen())

_RAKED: Final = "raked"
_RAKED_IN_CONTROL: Final = "raked in control"

RAKE_STEP: Final = StepName("pf-rake")


def full_attack_refusal(state: State, actor: Combatant, whole_routine: bool) -> Refusal | None:
    """A controller maintains and rakes, or lets go and makes a full attack."""
    if not whole_routine and not state.turn.made:
        return None
    if _RAKED_IN_CONTROL in state.turn.marks:
        return Refusal(FULL_ATTACK, "pf-rakes-or-full-attack", actor=actor.name)
    for hold in controlled_by(state, actor):
        if is_old(state, hold) and not envelops(actor, hold):
            return Refusal(FULL_ATTACK, "pf-let-go-first", actor=actor.name, target=hold.victim)
    return None


class Rake(ActionRule):
    """All of its rakes, against one foe."""

    kind: str = "rake"
    rule: str = RAKE
    costs: Cost = FREE
    accepts: tuple[str, ...] = ("flanking",)
    needs_target: bool = True
    trigger: str = "attacks"
    goal: str = HIT.type
    tags: frozenset[Tag] = tagged("hostile", "in-hold")

    def candidates(self, state: State, actor: Combatant) -> list[Action]:
        names = opponents(state, actor) if actor.creature.rakes else []
        return [Action(self.kind, name) for name in names]

    def impossible(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        if not actor.creature.rakes:
            return Refusal(RAKE, "pf-lacks", actor=actor.name, ability="rake")
        return None

    def refusal(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        hold = state.hold_between(actor, state.get(action.target))
        grappling = (
            hold is not None and needs_upkeep(hold) and grapples(hold, state.get(action.target))
        )
        turned = reversed_on(action.target) in state.turn.marks
        if hold is None or not grappling or not (turned or is_old(state, hold)):
            return Refusal(RAKE, "pf-rake-next-turn", actor=actor.name, target=action.target)
        if _RAKED in state.turn.marks:
            return Refusal(RAKE, "pf-raked-already", actor=actor.name)
        return None

    def perform(self, table: Table, state: State, actor: Combatant, action: Action) -> None:
        if controlled_by(state, actor):
            state.turn.mark(_RAKED_IN_CONTROL)
        state.push(Step(RAKE_STEP, actor.name, action.target, action.options))


@step(RAKE_STEP)
def _rake(table: Table, state: State, step: Step) -> None:
    """Make the next rake. A pounce's stop when the prey falls."""
    actor, target = state.get(step.actor), state.get(step.target)
    rakes, pouncing = actor.creature.rakes, "charge" in step.flags
    if step.rakes_made >= len(rakes) or not can_act(actor):
        return
    if not is_conscious(target) and (pouncing or step.rakes_made):
        return
    if not step.rakes_made:
        state.turn.mark(_RAKED)
        table.note(RAKES, actor, target, rule=POUNCE if pouncing else RAKE)
    state.push(Step(step.name, step.actor, step.target, step.flags, rakes_made=step.rakes_made + 1))
    state.push(Step(STRIKE_STEP, actor.name, target.name, step.flags, rakes[step.rakes_made]))
