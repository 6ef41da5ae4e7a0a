"""A ranger's favoured enemies. Each is a feature whose effect says whom it is for."""

from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.state import State
from tussle.engine.tally import Tally
from tussle.model.attacks import Attack
from tussle.rules.d20.body.immunities import is_meant_for
from tussle.rules.d20.feature_rule import FeatureRule

FAVOURED_ENEMY: Final = "feature.favoured-enemy"


class FavouredEnemy(FeatureRule):
    kind: str = "favoured enemy"
    speaks_for_all: bool = True  # only the best bonus counts

    def add_bonus(self, tally: Tally, owner: Combatant, target: Combatant) -> None:
        fitting = [
            each.amount
            for each in owner.creature.features
            if each.kind == self.kind and each.effect is not None
            if is_meant_for(owner, target, each.effect)
        ]
        tally.add(self.kind, max(fitting, default=0), FAVOURED_ENEMY)

    def adjust_damage(
        self, tally: Tally, state: State, owner: Combatant, target: Combatant, attack: Attack
    ) -> None:
        self.add_bonus(tally, owner, target)
