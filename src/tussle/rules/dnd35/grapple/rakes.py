"""Rake, and the pounce that ends in one."""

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
from tussle.rules.d20.attack.attack_roll import HIT, can_still_strike
from tussle.rules.d20.attack.targeting import weapon_of
from tussle.rules.d20.body.conditions import can_act, is_conscious
from tussle.rules.d20.turns.costs import FREE, FULL_ROUND, MOVE
from tussle.rules.dnd35.grapple.holds import engages, grapple_between, opponents, pin_by
from tussle.rules.dnd35.grapple.pins import PINNING

RAKE: Final = rule("grab.rake")
POUNCE: Final = rule("grab.pounce")
RAKES: Final = Note(RAKE, "rakes")
POUNCES: Final = Note(POUNCE, "pounces")

RAKE_FLAG: Final = "rake"  # of a strike; it marks the turn too
_SAME_TURN: Final = "rake-on-grab-turn"
_POUNCING: Final = "charge"


def _refusal(state: State, actor: Combatant, target: Combatant) -> Refusal | None:
    hold = grapple_between(state, actor, target)
    if hold is None or not engages(hold, actor.name):
        return Refusal(RAKE, "rake-needs-grapple", actor=actor.name, target=target.name)
    if hold.since == state.turn_number and state.settings[_SAME_TURN] == "no":
        return Refusal(RAKE, "rake-too-soon", _SAME_TURN, actor=actor.name, target=target.name)
    if RAKE_FLAG in state.turn.marks:
        return Refusal(RAKE, "raked-already", actor=actor.name)
    if pin_by(state, actor) is not None:
        return Refusal(PINNING, "busy-pinning", actor=actor.name)
    return None


class Rake(ActionRule):
    """All its rakes. They make the turn a full attack, and use up none of its attacks."""

    kind: str = "rake"
    rule: str = RAKE
    needs_target: bool = True
    trigger: str = "attacks"
    goal: str = HIT.type

    def candidates(self, state: State, actor: Combatant) -> list[Action]:
        foes = opponents(state, actor) if actor.creature.rakes else []
        return [Action(self.kind, foe.name) for foe in foes]

    def cost(self, state: State, actor: Combatant, action: Action) -> str:
        return FREE if state.turn.full_attack else MOVE if state.turn.made else FULL_ROUND

    def impossible(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        return None if actor.creature.rakes else Refusal(RAKE, "no-rakes", actor=actor.name)

    def refusal(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        return _refusal(state, actor, state.get(action.target))

    def perform(self, table: Table, state: State, actor: Combatant, action: Action) -> None:
        state.turn.full_attack = True
        state.push(Step("grapple-rake", actor.name, action.target, action.options))


def push_rakes_after_routine(state: State, actor: Combatant, action: Action) -> None:
    state.push(Step("grapple-rake-if-held", actor.name, action.target))


@step("grapple-rake-if-held")
def _rake_if_held(table: Table, state: State, step: Step) -> None:
    if _refusal(state, state.get(step.actor), state.get(step.target)) is None:
        state.push(Step("grapple-rake", step.actor, step.target))


@step("grapple-rake")
def _rake(table: Table, state: State, step: Step) -> None:
    """`number` is how many have been made."""
    actor, target = state.get(step.actor), state.get(step.target)
    rakes = actor.creature.rakes
    if step.number >= len(rakes) or not can_act(actor) or not is_conscious(target):
        return
    rake = rakes[step.number]
    strike = Step("strike", actor.name, target.name, step.flags | {RAKE_FLAG}, rake)
    if not can_still_strike(state, actor, target, rake, strike):
        return
    if not step.number:
        state.turn.mark(RAKE_FLAG)
        hold, pouncing = state.hold_between(actor, target), _POUNCING in step.flags
        early = not pouncing and hold is not None and hold.since == state.turn_number
        because = POUNCE if pouncing else RAKE
        table.note(RAKES, actor, target, rule=because, setting=_SAME_TURN if early else "")
    state.push(Step(step.name, step.actor, step.target, step.flags, number=step.number + 1))
    state.push(strike)


def pounce(table: Table, state: State, actor: Combatant, action: Action) -> bool:
    """End a charge in a full attack, where the creature can."""
    weapon = weapon_of(actor, action)
    if "pounce" not in actor.creature.traits or weapon is None:
        return False
    for index, routine in enumerate(actor.creature.routines):
        if any(swing.name == weapon.name for swing in routine):
            table.note(POUNCES, actor, state.get(action.target))
            flags = action.options | {_POUNCING}
            state.push(Step("grapple-rake", actor.name, action.target, flags))
            push_routine(state, actor, action, index)
            return True
    return False
