"""Rock catching: once a round, a Reflex save in place of being hit by a rock."""

from typing import Final

from tussle.engine.register import Note, Seen
from tussle.engine.state import State
from tussle.engine.steps import Step
from tussle.engine.table import Table
from tussle.model.features import Feature
from tussle.rules.d20.body.checks import SAVE, save_bonus
from tussle.rules.d20.body.conditions import can_act
from tussle.rules.d20.feature_rule import FEATURES, FeatureRule, cited_for, register

CATCHES: Final = Note(FEATURES, "catches-rock", seen=Seen())
_HAS_TRIED: Final = "tried to catch a rock"  # a mark


class RockCatching(FeatureRule):
    kind: str = "rock catching"
    bonus: int = 0

    def foils_hit(self, table: Table, state: State, feature: Feature, hit: Step) -> bool:
        attack, thrower, owner = hit.attack, state.get(hit.actor), state.get(hit.target)
        if attack is None or not attack.range or not attack.name.endswith(("rock", "boulder")):
            return False
        if _HAS_TRIED in owner.marks or owner.name in thrower.unnoticed_by or not can_act(owner):
            return False
        owner.mark(_HAS_TRIED)
        cited = cited_for(feature, state.edition.name)
        bonus = save_bonus(state, owner, "ref", table.listening)
        if self.bonus:
            bonus.add(self.kind, self.bonus, cited)
        if not table.check(SAVE, owner, bonus, table.dc(10 + 5 * max(1, min(3, thrower.size)))):
            return False
        table.note(CATCHES, owner, thrower, rule=cited)
        return True


class ImprovedRockCatching(RockCatching):
    kind: str = "improved rock catching"
    bonus: int = 4


register(RockCatching())
register(ImprovedRockCatching())
