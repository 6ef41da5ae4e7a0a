"""The shape of a feat that follows some moment of a grapple, if its owner wishes."""

from tussle.engine.combatant import Combatant
from tussle.engine.edition import Cost
from tussle.engine.register import Choice
from tussle.engine.state import State
from tussle.engine.steps import Step
from tussle.engine.table import Table
from tussle.model.action import Action
from tussle.model.features import Feature
from tussle.rules.d20.body.conditions import NO_ATTACKS, can_act, first_of, is_there
from tussle.rules.d20.body.holdable import is_swallowed
from tussle.rules.d20.features.feat_actions import USES_FEAT
from tussle.rules.d20.turns.costs import SWIFT, cost_refusal, pay
from tussle.rules.pf1.grapple.holds import is_pinned
from tussle.rules.pf1.wrestling import Moment, WrestlingRule


def can_react(state: State, owner: Combatant, cost: Cost) -> bool:
    if not can_act(owner) or first_of(owner, NO_ATTACKS):
        return False
    if state.holds and (is_pinned(state, owner) or is_swallowed(state, owner)):
        return False
    in_turn = cost != SWIFT or owner.name == state.turn.actor
    return in_turn and cost_refusal(state, owner, cost) is None


class Reaction(WrestlingRule):
    moments: tuple[str, ...] = ()
    costs: Cost = SWIFT

    def __init__(self, choice: Choice) -> None:
        self.choice = choice

    def answers(self, moment: Moment) -> bool:
        return moment in self.moments

    def applies(self, state: State, owner: Combatant, foe: Combatant, step: Step) -> bool:
        raise NotImplementedError

    def act(self, table: Table, state: State, owner: Combatant, foe: Combatant) -> None:
        raise NotImplementedError

    def resolve(self, table: Table, state: State, feature: Feature, step: Step) -> None:
        owner, foe = state.get(step.actor), state.get(step.target)
        if not is_there(foe) or not can_react(state, owner, self.costs):
            return
        if self.applies(state, owner, foe, step) and table.agrees(self.choice, owner, foe):
            pay(state, owner, self.costs)
            table.note(USES_FEAT, owner, feature=self.kind, rule=self.choice.rule)
            self.act(table, state, owner, foe)


class GrappleInReturn(Reaction):
    """The attempt has the feature's kind among its flags."""

    def attempt(self, foe: Combatant) -> Action:
        return Action("grapple", foe.name, options=frozenset([self.kind]))

    def applies(self, state: State, owner: Combatant, foe: Combatant, step: Step) -> bool:
        grapple, action = state.edition.actions["grapple"], self.attempt(foe)
        return not (
            grapple.impossible(state, owner, action) or grapple.refusal(state, owner, action)
        )

    def act(self, table: Table, state: State, owner: Combatant, foe: Combatant) -> None:
        state.edition.actions["grapple"].perform(table, state, owner, self.attempt(foe))
