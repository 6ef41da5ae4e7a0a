"""Favoured enemy: a bonus on attack rolls too."""

from tussle.engine.combatant import Combatant
from tussle.engine.state import State
from tussle.engine.tally import Tally
from tussle.model.attacks import Attack
from tussle.rules.d20.feature_rule import register
from tussle.rules.d20.features import favoured_enemy
from tussle.rules.pf1 import NAME


class FavouredEnemy(favoured_enemy.FavouredEnemy):
    def adjust_attack(
        self, tally: Tally, state: State, owner: Combatant, target: Combatant, attack: Attack
    ) -> None:
        self.add_bonus(tally, owner, target)


register(FavouredEnemy(), NAME)
