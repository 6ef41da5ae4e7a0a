"""Bonuses against some foes only: a race that it hates or is trained against, or one in metal."""

from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.state import State
from tussle.engine.tally import Tally
from tussle.model.attacks import Attack
from tussle.rules.d20.body.equipment import ARMOR, METAL, makings_of, worn
from tussle.rules.d20.feature_rule import FeatureRule, register

_METALS: Final = frozenset(["iron", "steel", "brass", "bronze", "adamantine", "mithral"])
_MANOEUVRE: Final = "CMB"  # the name of the attack that stands for one


def _words_for(who: Combatant) -> set[str]:
    """A block of 3.5 may leave a race to its name."""
    creature = who.creature
    return {creature.type, *creature.subtypes, *creature.name.lower().replace(",", " ").split()}


def _best_against(owner: Combatant, kind: str, foe: Combatant) -> int:
    words = _words_for(foe)
    amounts = [
        each.amount
        for each in owner.creature.features
        if each.kind == kind and each.effect is not None and not words.isdisjoint(each.effect.only)
    ]
    return max(amounts, default=0)


def _bears_metal(who: Combatant) -> bool:
    items = [*who.wielding, *([ARMOR] if worn(who.creature, ARMOR) is not None else [])]
    if who.creature.type == "construct" and not _METALS.isdisjoint(_words_for(who)):
        return True
    return any(METAL in makings_of(who, item) for item in items)


class Hatred(FeatureRule):
    kind: str = "hatred"
    speaks_for_all: bool = True

    def adjust_attack(
        self, tally: Tally, state: State, owner: Combatant, target: Combatant, attack: Attack
    ) -> None:
        tally.add(self.kind, _best_against(owner, self.kind, target), "feature.hatred")


class DefensiveTraining(FeatureRule):
    kind: str = "defensive training"
    speaks_for_all: bool = True

    def adjust_ac(
        self, tally: Tally, state: State, owner: Combatant, attacker: Combatant, denied: bool
    ) -> None:
        if not denied:
            amount = _best_against(owner, self.kind, attacker)
            tally.add(self.kind, amount, "feature.defensive-training")


class MetalMastery(FeatureRule):
    kind: str = "metal mastery"

    def adjust_attack(
        self, tally: Tally, state: State, owner: Combatant, target: Combatant, attack: Attack
    ) -> None:
        tally.add(self.kind, 3 if _bears_metal(target) else 0, "feature.metal-mastery")


class SparkLeap(FeatureRule):
    kind: str = "spark leap"

    def adjust_attack(
        self, tally: Tally, state: State, owner: Combatant, target: Combatant, attack: Attack
    ) -> None:
        charging = state.turn.actor == owner.name and "charge" in state.turn.marks
        if charging and attack.name == _MANOEUVRE and _bears_metal(target):
            tally.add(self.kind, 10, "feature.spark-leap")


register(Hatred())
register(DefensiveTraining())
register(MetalMastery())
register(SparkLeap())
