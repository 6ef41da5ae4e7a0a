"""Wind Stance and Lightning Stance: concealment for one that keeps moving."""

from tussle.engine.combatant import Combatant
from tussle.engine.state import State
from tussle.engine.steps import Step
from tussle.engine.table import Table
from tussle.model.action import Action
from tussle.model.features import Feature
from tussle.rules.d20.feature_rule import FeatureRule, register
from tussle.rules.pf1 import NAME


class WindStance(FeatureRule):
    kind: str = "wind stance"

    def follows_move(self, state: State, owner: Combatant, mover: Combatant, move: Action) -> bool:
        return owner is mover

    def resolve(self, table: Table, state: State, feature: Feature, step: Step) -> None:
        if step.feet > 5:
            state.get(step.actor).mark(self.kind)

    def conceals(
        self, state: State, owner: Combatant, attacker: Combatant, target: Combatant, ranged: bool
    ) -> int:
        return 20 if ranged and owner is target and self.kind in owner.marks else 0


class LightningStance(WindStance):
    kind: str = "lightning stance"

    def resolve(self, table: Table, state: State, feature: Feature, step: Step) -> None:
        way = "" if step.action is None else step.action.kind
        if way == "withdraw" or (way == "move" and "moved once" in state.turn.marks):
            state.get(step.actor).mark(self.kind)
        elif way == "move":
            state.turn.mark("moved once")

    def conceals(
        self, state: State, owner: Combatant, attacker: Combatant, target: Combatant, ranged: bool
    ) -> int:
        return 50 if owner is target and self.kind in owner.marks else 0


register(WindStance(), NAME)
register(LightningStance(), NAME)
