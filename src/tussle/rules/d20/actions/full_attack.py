"""The full attack."""

from typing import Final

from tussle.engine.action_tags import Tag, tagged
from tussle.engine.combatant import Combatant
from tussle.engine.driver import step
from tussle.engine.edition import ALLOWED, ActionRule, Cost, Refusal
from tussle.engine.register import Note, Seen
from tussle.engine.state import State
from tussle.engine.steps import Step, StepName
from tussle.engine.table import Table
from tussle.engine.turn import ANY_ROUTINE
from tussle.model.action import Action
from tussle.model.attacks import Attack
from tussle.rules.d20.attack.attack_bonus import FULL_ATTACK
from tussle.rules.d20.attack.attack_roll import HIT
from tussle.rules.d20.attack.routine import (
    open_routines,
    swings_left,
)
from tussle.rules.d20.attack.targeting import STATED, THROW, reach_refusal, targets_for
from tussle.rules.d20.body.conditions import is_conscious
from tussle.rules.d20.turns.costs import FULL_ROUND
from tussle.rules.d20.turns.legality import is_legal, take_action

BEGINS_FULL_ATTACK: Final = Note(FULL_ATTACK, "full-attack", seen=Seen())

ROUTINE_STEP: Final = StepName("routine")


class FullAttackAction(ActionRule):
    """A whole routine against one target. What is left when it falls can go to others.

    `amount` is the routine's place in the stat block, from 0.
    """

    kind: str = "full-attack"
    rule: str = FULL_ATTACK
    costs: Cost = FULL_ROUND
    accepts: tuple[str, ...] = ("nonlethal", "lethal", "defensively", *STATED)
    needs_target: bool = True
    goal: str = HIT.type
    tags: frozenset[Tag] = tagged("hostile", "attack", "routine")

    def candidates(self, state: State, actor: Combatant) -> list[Action]:
        return [
            Action(self.kind, foe.name, amount=index)
            for foe in targets_for(state, actor)
            for index in range(len(actor.creature.routines))
            if len(swings_left(state, actor, index)) > 1
        ]

    def weapons(self, actor: Combatant, action: Action) -> list[Attack]:
        return list(actor.creature.routines[action.amount])

    def impossible(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        if not 0 <= action.amount < len(actor.creature.routines):
            return Refusal(FULL_ATTACK, "no-such-routine", actor=actor.name)
        return None

    def refusal(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        target = state.get(action.target)
        routine = actor.creature.routines[action.amount]
        refusals = [reach_refusal(state, actor, target, swing) for swing in routine]
        return refusals[0] if refusals and all(refusals) else None

    def perform(self, table: Table, state: State, actor: Combatant, action: Action) -> None:
        table.note(BEGINS_FULL_ATTACK, actor, state.get(action.target))
        push_routine(state, actor, action, action.amount)


def push_routine(state: State, actor: Combatant, action: Action, routine: int) -> None:
    """Make what is left of a routine against the action's target, with the action's options."""
    state.turn.full_attack = True
    if state.turn.routine == ANY_ROUTINE:
        state.turn.routine = routine
    state.push(Step(ROUTINE_STEP, actor.name, action.target, action=action))


@step(ROUTINE_STEP)
def _routine(table: Table, state: State, step: Step) -> None:
    actor, whole = state.get(step.actor), step.action
    assert whole is not None
    if state.turn.made and not is_conscious(state.get(step.target)):
        return
    for index in open_routines(state, actor):
        for swing in swings_left(state, actor, index):
            options = whole.options | THROW if swing.range else whole.options
            if state.turn.made:
                options = options - {ALLOWED}
            action = Action("attack", step.target, swing.name, options, threats=whole.threats)
            if is_legal(state, actor, action):
                state.push(step)
                take_action(table, state, actor, action)
                return
