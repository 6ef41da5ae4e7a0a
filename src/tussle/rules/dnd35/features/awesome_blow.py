"""Awesome Blow: an attack at −4, and a Reflex save against the damage that it deals."""

from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.driver import step
from tussle.engine.edition import ActionRule
from tussle.engine.state import State
from tussle.engine.steps import Step, StepName
from tussle.engine.table import Table
from tussle.engine.tally import Tally
from tussle.model.action import Action
from tussle.model.attacks import Attack
from tussle.rules.d20.body.checks import saves
from tussle.rules.d20.body.conditions import is_there
from tussle.rules.d20.feature_rule import register
from tussle.rules.d20.features import awesome_blow
from tussle.rules.d20.features.awesome_blow import AWESOME_BLOW, knock_flying
from tussle.rules.dnd35 import NAME

REELS_STEP: Final = StepName("awesome-blow")


class Smash(awesome_blow.Smash):
    def perform(self, table: Table, state: State, actor: Combatant, action: Action) -> None:
        state.turn.mark(self.kind)
        hp = state.get(action.target).effective_hp()
        state.push(Step(REELS_STEP, actor.name, action.target, hp_before=hp))
        super().perform(table, state, actor, action)


@step(REELS_STEP)
def _reels(table: Table, state: State, step: Step) -> None:
    actor, target = state.get(step.actor), state.get(step.target)
    state.turn.marks = state.turn.marks - {"awesome-blow"}
    dealt = step.hp_before - target.effective_hp()
    if dealt > 0 and is_there(target) and not saves(table, state, target, "ref", dealt):
        knock_flying(table, state, actor, target)


class AwesomeBlow(awesome_blow.AwesomeBlow):
    def actions(self) -> list[ActionRule]:
        return [Smash()]

    def adjust_attack(
        self, tally: Tally, state: State, owner: Combatant, target: Combatant, attack: Attack
    ) -> None:
        if "awesome-blow" in state.turn.marks and owner.name == state.turn.actor:
            tally.add(self.kind, -4, AWESOME_BLOW)


register(AwesomeBlow(), NAME)
