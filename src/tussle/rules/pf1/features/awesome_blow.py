"""Awesome Blow: a combat manoeuvre that deals the weapon's damage."""

from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.driver import step
from tussle.engine.edition import ActionRule
from tussle.engine.register import Roll
from tussle.engine.state import State
from tussle.engine.steps import Step, StepName
from tussle.engine.table import Table
from tussle.model.action import Action
from tussle.rules.d20.attack.attack_roll import can_still_strike, is_concealed
from tussle.rules.d20.attack.weapon_damage import deal_weapon_damage
from tussle.rules.d20.feature_rule import register
from tussle.rules.d20.features import awesome_blow
from tussle.rules.d20.features.awesome_blow import AWESOME_BLOW, KNOCKED_FLYING, knock_flying
from tussle.rules.d20.harm.lasting import end_invisibility
from tussle.rules.pf1 import NAME
from tussle.rules.pf1.cmb import cannot_resist, cmb, cmd

SMASH_ROLL: Final = Roll(AWESOME_BLOW, "awesome-blow", naturals=True)

SMASH_STEP: Final = StepName("pf-awesome-blow")


class Smash(awesome_blow.Smash):
    goal: str = KNOCKED_FLYING.type

    def perform(self, table: Table, state: State, actor: Combatant, action: Action) -> None:
        self.announce(table, state, actor, action)
        weapon = self.weapon(actor, action)
        state.push(Step(SMASH_STEP, actor.name, action.target, action.options, weapon))


@step(SMASH_STEP)
def _smash(table: Table, state: State, step: Step) -> None:
    actor, target, weapon = state.get(step.actor), state.get(step.target), step.attack
    assert weapon is not None
    if not can_still_strike(state, actor, target, weapon, step):
        return
    won = cannot_resist(table, state, actor, target)
    if not won:
        bonus = cmb(state, actor, target, "awesome blow", step, table.listening)
        defence = cmd(state, target, actor, "awesome blow", table.listening)
        won = bool(table.check(SMASH_ROLL, actor, bonus, defence, target))
    if won and not is_concealed(table, state, actor, target):
        deal_weapon_damage(table, state, actor, target, weapon, step.flags)
        knock_flying(table, state, actor, target)
    end_invisibility(table, state, actor)


class AwesomeBlow(awesome_blow.AwesomeBlow):
    def actions(self) -> list[ActionRule]:
        return [Smash()]


register(AwesomeBlow(), NAME)
