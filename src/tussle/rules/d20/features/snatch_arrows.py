"""Snatch Arrows: a thrown weapon that it deflects may go back at the thrower."""

from dataclasses import replace
from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.register import Choice
from tussle.engine.state import State
from tussle.engine.steps import Step
from tussle.engine.table import Table
from tussle.model.action import Action
from tussle.model.attacks import Attack
from tussle.model.dice import Dice
from tussle.model.features import Feature
from tussle.model.sizes import size_modifier
from tussle.rules.d20.attack.attack_bonus import longest_range
from tussle.rules.d20.attack.attack_roll import BORROWED, STRIKE_STEP, can_still_strike
from tussle.rules.d20.attack.targeting import push_strike
from tussle.rules.d20.feature_rule import FeatureRule, register
from tussle.rules.d20.features.feat_actions import USES_FEAT
from tussle.rules.d20.space.grid import distance

SNATCH_ARROWS: Final = "feature.snatch-arrows"
THROW_BACK: Final = Choice(SNATCH_ARROWS, "throw-back", reaction=True)


def _in_its_hand(owner: Combatant, caught: Attack) -> Attack:
    """The weapon's dice, with the catcher's own figures in place of the thrower's."""
    creature = owner.creature
    return replace(
        caught,
        bonus=creature.bab + creature.modifier("dex") + size_modifier(creature.size),
        damage=Dice(caught.damage.count, caught.damage.sides, creature.modifier("str")),
        strength=2,
    )


class SnatchArrows(FeatureRule):
    """Deflect Arrows sets it off."""

    kind: str = "snatch arrows"

    def resolve(self, table: Table, state: State, feature: Feature, step: Step) -> None:
        assert step.attack is not None
        owner, thrower = state.get(step.actor), state.get(step.target)
        weapon = _in_its_hand(owner, step.attack)
        throw = Step(STRIKE_STEP, owner.name, thrower.name, frozenset([BORROWED]), weapon)
        if (
            owner.name not in thrower.unnoticed_by
            and distance(state, owner, thrower) <= longest_range(owner, weapon)
            and can_still_strike(state, owner, thrower, weapon, throw)
            and table.agrees(THROW_BACK, owner, thrower)
        ):
            table.note(USES_FEAT, owner, feature=self.kind, rule=SNATCH_ARROWS)
            push_strike(state, owner, Action("attack", thrower.name), throw)


register(SnatchArrows())
