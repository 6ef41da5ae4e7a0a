"""What Manyshot is in every edition: more arrows that hit with the first."""

from typing import Final

from tussle.engine.register import Note, Seen
from tussle.engine.state import State
from tussle.engine.steps import Step
from tussle.engine.table import Table
from tussle.model.attacks import Attack
from tussle.model.features import Feature
from tussle.rules.d20.attack.weapon_damage import deal_weapon_damage
from tussle.rules.d20.body.conditions import is_there
from tussle.rules.d20.feature_rule import FeatureRule

MANYSHOT: Final = "feature.manyshot"
ANOTHER_ARROW: Final = Note(MANYSHOT, "another-arrow", seen=Seen())


def is_bow(attack: Attack) -> bool:
    return attack.range > 0 and "bow" in attack.name and "crossbow" not in attack.name


class Manyshot(FeatureRule):
    kind: str = "manyshot"

    def more_arrows(self, state: State) -> int:
        return 1

    def resolve(self, table: Table, state: State, feature: Feature, step: Step) -> None:
        """Neither a critical hit nor a sneak attack adds to them."""
        owner, target = state.get(step.actor), state.get(step.target)
        assert step.attack is not None
        for _ in range(self.more_arrows(state)):
            if is_there(target):
                table.note(ANOTHER_ARROW, owner, target)
                deal_weapon_damage(table, state, owner, target, step.attack, step.flags)
