"""Earth, water and air mastery: an elemental fights better in its own element."""

from tussle.engine.combatant import Combatant
from tussle.engine.state import State
from tussle.engine.tally import Tally
from tussle.model.attacks import Attack
from tussle.rules.d20.feature_rule import FeatureRule, register


def _element_of(state: State, who: Combatant) -> str:
    return "water" if state.scene.terrain.endswith("water") else "air" if who.height else "earth"


class Mastery(FeatureRule):
    def bonus(self, own: str, theirs: str) -> int:
        """By the elements that it and its foe are in."""
        raise NotImplementedError

    def adjust_attack(
        self, tally: Tally, state: State, owner: Combatant, target: Combatant, attack: Attack
    ) -> None:
        amount = self.bonus(_element_of(state, owner), _element_of(state, target))
        tally.add(self.kind, amount, "feature." + self.kind.replace(" ", "-"))

    def adjust_damage(
        self, tally: Tally, state: State, owner: Combatant, target: Combatant, attack: Attack
    ) -> None:
        self.adjust_attack(tally, state, owner, target, attack)


class EarthMastery(Mastery):
    kind: str = "earth mastery"

    def bonus(self, own: str, theirs: str) -> int:
        return -4 if theirs != "earth" else 1 if own == "earth" else 0


class WaterMastery(Mastery):
    kind: str = "water mastery"

    def bonus(self, own: str, theirs: str) -> int:
        return -4 if "earth" in (own, theirs) else 1 if own == theirs == "water" else 0


class AirMastery(FeatureRule):
    kind: str = "air mastery"

    def adjust_ac(
        self, tally: Tally, state: State, owner: Combatant, attacker: Combatant, denied: bool
    ) -> None:
        self._against_fliers(tally, attacker, 1)

    def adjust_wound(self, tally: Tally, owner: Combatant, attacker: Combatant) -> None:
        self._against_fliers(tally, attacker, -1)

    def _against_fliers(self, tally: Tally, attacker: Combatant, amount: int) -> None:
        if attacker.height:
            tally.add(self.kind, amount, "feature.air-mastery")


register(EarthMastery())
register(WaterMastery())
register(AirMastery())
