"""Stand Still: a manoeuvre, in place of an attack of opportunity, that stops a foe moving."""

from typing import Final

from tussle.engine.action_tags import Tag, tagged
from tussle.engine.combatant import Combatant
from tussle.engine.edition import ActionRule, Refusal
from tussle.engine.register import Roll
from tussle.engine.state import State
from tussle.engine.steps import Step
from tussle.engine.table import Table
from tussle.model.action import Action
from tussle.rules.d20.actions.move import HALTED
from tussle.rules.d20.actions.walking import STOPPED, WALK_STEP
from tussle.rules.d20.attack.attack_bonus import BARE_ROLL
from tussle.rules.d20.feature_rule import FeatureRule, has_feature, register
from tussle.rules.d20.space.grid import distance, make_room
from tussle.rules.pf1 import NAME
from tussle.rules.pf1.cmb import cmb, cmd

STAND_STILL: Final = "feature.stand-still"
HALT_ROLL: Final = Roll(STAND_STILL, "stand-still", naturals=True)


class StandStill(FeatureRule):
    kind: str = "stand still"

    def actions(self) -> list[ActionRule]:
        return [Halt()]


class Halt(ActionRule):
    kind: str = "stand-still"
    rule: str = STAND_STILL
    needs_target: bool = True
    tags: frozenset[Tag] = tagged("hostile", "manoeuvre")

    def candidates(self, state: State, actor: Combatant) -> list[Action]:
        return []

    def impossible(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        return Refusal(STAND_STILL, "only-as-opportunity")

    def fits_opportunity(self, state: State, actor: Combatant, action: Action) -> bool:
        moves = "moving" in action.options and has_feature(actor, "stand still")
        return moves and distance(state, actor, state.get(action.target)) <= 5

    def take_opportunity(
        self, table: Table, state: State, actor: Combatant, action: Action
    ) -> None:
        mover = state.get(action.target)
        bonus = cmb(state, actor, mover, "", Step(BARE_ROLL), table.listening)
        if table.check(
            HALT_ROLL, actor, bonus, cmd(state, mover, actor, "", table.listening), mover
        ):
            state.pending[:] = [
                s for s in state.pending if s.name != WALK_STEP or s.actor != mover.name
            ]
            state.turn.mark(STOPPED.type)
            state.turn.mark(HALTED)
            table.note(STOPPED, mover, at=[mover.x, mover.y])
            make_room(table, state, mover)


register(StandStill(), NAME)
