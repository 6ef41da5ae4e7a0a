"""Rake, and the pounce that ends in one."""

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
from tussle.rules.d20.attack.attack_roll import HIT, STRIKE_STEP, can_still_strike
from tussle.rules.d20.body.conditions import can_act, is_conscious
from tussle.rules.d20.turns.costs import FREE, FULL_ROUND, MOVE
from tussle.rules.dnd35.grapple.holds import engages, grapple_between, opponents, pin_by
from tussle.rules.dnd35.grapple.pins import PINNING

RAKE: Final = rule("grab.rake")
POUNCE: Final = rule("grab.pounce")
RAKES: Final = Note(RAKE, "rakes", seen=Seen())

RAKE_FLAG: Final = "rake"  # of a strike; it marks the turn too
_SAME_TURN: Final = "rake-on-grab-turn"
_POUNCING: Final = "charge"

RAKE_IF_HELD_STEP: Final = StepName("grapple-rake-if-held")
RAKE_STEP: Final = StepName("grapple-rake")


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
    tags: frozenset[Tag] = tagged("hostile", "in-hold")

    def candidates(self, state: State, actor: Combatant) -> list[Action]:
        foes = opponents(state, actor) if actor.creature.rakes else []
        return [Action(self.kind, foe.name) for foe in foes]

    def cost(self, state: State, actor: Combatant, action: Action) -> Cost:
        return FREE if state.turn.full_attack else MOVE if state.turn.made else FULL_ROUND

    def impossible(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        return None if actor.creature.rakes else Refusal(RAKE, "no-rakes", actor=actor.name)

    def refusal(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        return _refusal(state, actor, state.get(action.target))

    def perform(self, table: Table, state: State, actor: Combatant, action: Action) -> None:
        state.turn.full_attack = True
        state.turn.mark(RAKE_FLAG)  # even where none of them lands, or it would stay free
        state.push(Step(RAKE_STEP, actor.name, action.target, action.options))


def push_rakes_after_routine(state: State, actor: Combatant, action: Action) -> None:
    state.push(Step(RAKE_IF_HELD_STEP, actor.name, action.target))


@step(RAKE_IF_HELD_STEP)
def _rake_if_held(table: Table, state: State, step: Step) -> None:
    if _refusal(state, state.get(step.actor), state.get(step.target)) is None:
        state.push(Step(RAKE_STEP, step.actor, step.target))


@step(RAKE_STEP)
def _rake(table: Table, state: State, step: Step) -> None:
    actor, target = state.get(step.actor), state.get(step.target)
    rakes = actor.creature.rakes
    if step.rakes_made >= len(rakes) or not can_act(actor) or not is_conscious(target):
        return
    rake = rakes[step.rakes_made]
    strike = Step(STRIKE_STEP, actor.name, target.name, step.flags | {RAKE_FLAG}, rake)
    if not can_still_strike(state, actor, target, rake, strike):
        return
    if not step.rakes_made:
        state.turn.mark(RAKE_FLAG)
        hold, pouncing = state.hold_between(actor, target), _POUNCING in step.flags
        early = not pouncing and hold is not None and hold.since == state.turn_number
        because = POUNCE if pouncing else RAKE
        table.note(RAKES, actor, target, rule=because, setting=_SAME_TURN if early else "")
    state.push(Step(step.name, step.actor, step.target, step.flags, rakes_made=step.rakes_made + 1))
    state.push(strike)
