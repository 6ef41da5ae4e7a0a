"""A cloaker's engulfing: it wraps a foe, bites it, and shares the blows that it takes."""

from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.edition import ActionRule, Refusal
from tussle.engine.holds import Hold
from tussle.engine.state import State
from tussle.engine.steps import Step
from tussle.engine.table import Table
from tussle.engine.tally import Tally
from tussle.model.attacks import Attack
from tussle.model.features import Feature
from tussle.rules.d20.attack.attack_roll import STRIKE_STEP
from tussle.rules.d20.attack.targeting import reach_refusal
from tussle.rules.d20.body.special_holds import WRAPPED, wrapped_in
from tussle.rules.d20.body.weapons import find_attack
from tussle.rules.d20.feature_rule import FeatureRule, register
from tussle.rules.d20.holds.ability_action import AbilityAction
from tussle.rules.d20.holds.grips import grips

WRAP: Final = "feature.wrap"
_BODY: Final = Attack(WRAPPED, 0, reach=5)


class WrapAction(AbilityAction):
    kind: str = "wrap"
    rule: str = WRAP
    uses: str = "wrap"
    goal: str = "holds"

    def obstacle(
        self, state: State, actor: Combatant, target: Combatant, feature: Feature
    ) -> Refusal | None:
        if target.size >= actor.size:
            return self.too_large(target, feature)
        if wrapped_in(state, actor) or not grips(state).can_seize(state, actor, target):
            return Refusal(WRAP, "cannot-be-in-hold", target=target.name)
        return reach_refusal(state, actor, target, _BODY)

    def resolve(
        self, table: Table, state: State, actor: Combatant, target: Combatant, step: Step
    ) -> None:
        rules = grips(state)
        if rules.can_seize(state, actor, target):
            if rules.wins_grapple(table, state, actor, target, False):
                hold = Hold(actor.name, target.name, WRAPPED, True, since=state.turn_number)
                rules.seize(table, state, hold, WRAP)
            bite = find_attack(actor.creature, "bite")
            if bite is not None and wrapped_in(state, actor) is target:
                state.push(Step(STRIKE_STEP, actor.name, target.name, attack=bite))


class Wrap(FeatureRule):
    kind: str = "wrap"

    def actions(self) -> list[ActionRule]:
        return [WrapAction()]

    def adjust_attack(
        self, tally: Tally, state: State, owner: Combatant, target: Combatant, attack: Attack
    ) -> None:
        if attack.name == "bite" and wrapped_in(state, owner) is target:
            tally.add(self.kind, 4, WRAP)


register(Wrap())
