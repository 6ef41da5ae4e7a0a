"""What the actions against an opponent in a grapple have in common."""

from typing import Final

from tussle.engine.action_tags import Tag, tagged
from tussle.engine.combatant import Combatant
from tussle.engine.driver import step
from tussle.engine.edition import ALLOWED, ActionRule, Cost, Refusal
from tussle.engine.state import State
from tussle.engine.steps import Step, StepName
from tussle.engine.table import Table
from tussle.model.action import Action
from tussle.rules.d20.body.conditions import can_act
from tussle.rules.d20.harm.lasting import end_invisibility
from tussle.rules.d20.turns.costs import ATTACK_COST
from tussle.rules.d20.turns.legality import may_finish
from tussle.rules.dnd35.grapple.holds import PILE, grapple_between, opponents
from tussle.rules.dnd35.grapple.iteratives import count_refusal, spend_action

ACTION_STEP: Final = StepName("grapple-action")


class HoldAction(ActionRule):
    """Against one with whom the actor has a hold. It replaces an attack unless it says so."""

    costs: Cost = ATTACK_COST
    needs_target: bool = True
    trigger: str = "attacks"
    tags: frozenset[Tag] = tagged("hostile", "in-hold")

    def candidates(self, state: State, actor: Combatant) -> list[Action]:
        return [Action(self.kind, foe.name) for foe in opponents(state, actor)]

    def impossible(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        if grapple_between(state, actor, state.get(action.target)) is None:
            return Refusal(PILE, "no-hold-between", actor=actor.name, target=action.target)
        return None

    def refusal(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        refused = self.obstacle(state, actor, action)
        if refused is None and self.cost(state, actor, action) == ATTACK_COST:
            return count_refusal(state, actor)
        return refused

    def obstacle(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        """What forbids it apart from the count of actions. Asked again as it resolves."""
        return None

    def perform(self, table: Table, state: State, actor: Combatant, action: Action) -> None:
        replaces_attack = self.cost(state, actor, action) == ATTACK_COST
        penalty = spend_action(state, actor) if replaces_attack else 0
        state.push(Step(ACTION_STEP, actor.name, action=action, penalty=penalty))

    def resolve(
        self, table: Table, state: State, actor: Combatant, action: Action, penalty: int
    ) -> None:
        raise NotImplementedError


@step(ACTION_STEP)
def _resolve(table: Table, state: State, step: Step) -> None:
    actor, action = state.get(step.actor), step.action
    assert action is not None
    rule = state.edition.actions[action.kind]
    assert isinstance(rule, HoldAction)
    if not can_act(actor) or rule.impossible(state, actor, action) is not None:
        return
    if not may_finish(table, state, actor, action):
        return
    if ALLOWED in action.options or rule.obstacle(state, actor, action) is None:
        rule.resolve(table, state, actor, action, step.penalty)
        if "hostile" in rule.tags:
            end_invisibility(table, state, actor)
