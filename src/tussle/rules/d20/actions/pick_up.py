"""Picking a weapon up."""

from typing import Final

from tussle.engine.action_tags import Tag, tagged
from tussle.engine.combatant import Combatant
from tussle.engine.driver import step
from tussle.engine.edition import ActionRule, Cost, Refusal
from tussle.engine.state import State
from tussle.engine.steps import Step, StepName
from tussle.engine.table import Table
from tussle.model.action import Action
from tussle.rules.d20.attack.opportunity import provoke, threateners
from tussle.rules.d20.body.conditions import can_act
from tussle.rules.d20.body.weapons import (
    WEAPONS,
    find_attack,
    lost_item,
    take_in_hand,
)
from tussle.rules.d20.space.geometry import gap
from tussle.rules.d20.turns.costs import MOVE
from tussle.rules.d20.turns.legality import may_finish

PICK_UP_STEP: Final = StepName("pick-up")


class PickUp(ActionRule):
    """Its own weapon, from the ground."""

    kind: str = "pick-up"
    rule: str = WEAPONS
    costs: Cost = MOVE
    tags: frozenset[Tag] = tagged("needs-hands")

    def candidates(self, state: State, actor: Combatant) -> list[Action]:
        return [
            Action(self.kind, name=item.name) for item in state.items if item.owner == actor.name
        ]

    def impossible(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        if lost_item(state, actor, action.name) is None:
            return Refusal(WEAPONS, "not-on-ground", weapon=action.name)
        return None

    def refusal(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        item = lost_item(state, actor, action.name)
        assert item is not None
        away = max(gap(actor.x, actor.span, item.at[0], 1), gap(actor.y, actor.span, item.at[1], 1))
        if (item.holder and can_act(state.get(item.holder))) or (state.grid and away > 1):
            return Refusal(WEAPONS, "not-on-ground", weapon=action.name)
        return None

    def perform(self, table: Table, state: State, actor: Combatant, action: Action) -> None:
        state.push(Step(PICK_UP_STEP, actor.name, action=action))
        provoke(state, actor, threateners(state, actor, action.threats))


@step(PICK_UP_STEP)
def _pick_up(table: Table, state: State, step: Step) -> None:
    assert step.action is not None
    actor = state.get(step.actor)
    item = lost_item(state, actor, step.action.name)
    if item is not None and may_finish(table, state, actor, step.action):
        state.items = tuple([other for other in state.items if other != item])
        if find_attack(actor.creature, item.name) is not None:
            take_in_hand(table, state, actor, item.name)
