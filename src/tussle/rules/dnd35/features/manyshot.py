"""Manyshot: a standard action that looses several arrows on one roll."""

from dataclasses import replace

from tussle.engine.combatant import Combatant
from tussle.engine.edition import ActionRule, Refusal
from tussle.engine.state import State
from tussle.engine.steps import Step
from tussle.engine.table import Table
from tussle.engine.tally import Tally
from tussle.model.action import Action
from tussle.model.attacks import Attack
from tussle.model.features import Feature
from tussle.rules.d20.feature_rule import register
from tussle.rules.d20.features import manyshot
from tussle.rules.d20.features.feat_actions import SingleAttack
from tussle.rules.d20.features.manyshot import MANYSHOT, is_bow
from tussle.rules.d20.space.grid import distance
from tussle.rules.dnd35 import NAME


def most_arrows(owner: Combatant) -> int:
    return max(2, min(4, (owner.creature.bab + 4) // 5))


def _arrows_loosed(state: State) -> int:
    return next((n for n in (2, 3, 4) if f"{n} arrows" in state.turn.marks), 0)


class Manyshot(manyshot.Manyshot):
    def actions(self) -> list[ActionRule]:
        return [LooseMany()]

    def more_arrows(self, state: State) -> int:
        return _arrows_loosed(state) - 1

    def adjust_attack(
        self, tally: Tally, state: State, owner: Combatant, target: Combatant, attack: Attack
    ) -> None:
        if state.turn.marks and is_bow(attack) and owner.name == state.turn.actor:
            tally.add(self.kind, -2 * _arrows_loosed(state), MANYSHOT)

    def follows_hit(self, state: State, feature: Feature, hit: Step) -> bool:
        return self.kind in hit.flags


class LooseMany(SingleAttack):
    """`amount` is the number of arrows, or 0 for two."""

    kind: str = "manyshot"
    feat: str = "manyshot"
    rule: str = MANYSHOT

    def suits(self, actor: Combatant, attack: Attack) -> bool:
        return is_bow(attack)

    def offered(self, state: State, actor: Combatant) -> list[Action]:
        shots = super().offered(state, actor)
        return [replace(shot, amount=n) for shot in shots for n in range(2, most_arrows(actor) + 1)]

    def impossible(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        if not 2 <= (action.amount or 2) <= most_arrows(actor):
            return Refusal(MANYSHOT, "manyshot-amount", most=most_arrows(actor))
        return super().impossible(state, actor, action)

    def target_refusal(self, state: State, actor: Combatant, target: Combatant) -> Refusal | None:
        if distance(state, actor, target) > 30:
            return Refusal(MANYSHOT, "out-of-range", target=target.name, weapon=self.feat)
        return None

    def perform(self, table: Table, state: State, actor: Combatant, action: Action) -> None:
        state.turn.mark(f"{action.amount or 2} arrows")
        super().perform(table, state, actor, action)


register(Manyshot(), NAME)
