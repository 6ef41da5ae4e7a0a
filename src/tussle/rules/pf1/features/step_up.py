"""Step Up: it follows a foe that takes a 5-ft step away."""

from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.register import Choice, Note, Seen
from tussle.engine.state import State
from tussle.engine.steps import Step
from tussle.engine.table import Table
from tussle.model.action import Action
from tussle.model.features import Feature
from tussle.model.scene import Square
from tussle.rules.d20.actions.move import STEPPED_UP
from tussle.rules.d20.actions.walking import SAFE, WALK_STEP
from tussle.rules.d20.body.conditions import PRONE, can_act
from tussle.rules.d20.body.speed import speed_of
from tussle.rules.d20.feature_rule import FeatureRule, register
from tussle.rules.d20.space.geometry import ring
from tussle.rules.d20.space.grid import distance, distance_from
from tussle.rules.d20.space.paths import Field
from tussle.rules.d20.turns.costs import IMMEDIATE, cost_refusal
from tussle.rules.pf1 import NAME

STEP_UP: Final = "feature.step-up"
FOLLOW: Final = Choice(STEP_UP, "step-up", reaction=True)
STEPS_UP: Final = Note(STEP_UP, "steps-up", seen=Seen("to"))


class StepUp(FeatureRule):
    kind: str = "step up"

    def follows_move(self, state: State, owner: Combatant, mover: Combatant, move: Action) -> bool:
        if move.kind != "step" or owner.side == mover.side or not state.grid:
            return False
        return distance(state, owner, mover) <= 5 and owner.name not in mover.unnoticed_by

    def begins_turn(self, state: State, feature: Feature, owner: Combatant) -> bool:
        return owner.counter(STEPPED_UP) > 0

    def resolve(self, table: Table, state: State, feature: Feature, step: Step) -> None:
        owner = state.get(step.actor)
        if not step.target:  # its turn has begun, and is 5 ft the shorter
            owner.set_counter(STEPPED_UP, 0)
            state.turn.mark(STEPPED_UP)
            return
        foe = state.get(step.target)
        square = _square_beside(state, owner, foe)
        if square is not None and table.agrees(FOLLOW, owner, foe):
            owner.swift_spent = True
            owner.set_counter(STEPPED_UP, 1)
            table.note(STEPS_UP, owner, foe, to=list(square))
            state.push(Step(WALK_STEP, owner.name, flags=frozenset([SAFE]), path=(square,)))


def _square_beside(state: State, owner: Combatant, foe: Combatant) -> Square | None:
    """Where it could step to stay next to the foe, if it needs to and is free to."""
    if distance(state, owner, foe) <= 5 or not can_act(owner) or PRONE in owner.conditions:
        return None
    if (
        state.holds_of(owner)
        or speed_of(state, owner) <= 5
        or cost_refusal(state, owner, IMMEDIATE)
    ):
        return None
    field = Field(state, owner)
    for x, y in ring(owner.x, owner.y, 1):
        beside = distance_from(state, x, y, owner, foe) <= 5
        if beside and field.cost([(x, y)]) == 5 and field.can_stop((x, y)):
            return (x, y)
    return None


register(StepUp(), NAME)
