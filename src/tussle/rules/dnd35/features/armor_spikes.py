"""Armour spikes in a 3.5 grapple."""

import re
from typing import Final

from tussle.engine.state import State
from tussle.engine.steps import Step
from tussle.engine.table import Table
from tussle.model.attacks import Damage
from tussle.model.creature import Creature
from tussle.model.dice import Dice
from tussle.model.effects import Effect
from tussle.model.features import ON_SQUEEZE, Feature
from tussle.rules.d20.body.hold_triggers import applies
from tussle.rules.d20.body.weapons import find_attack
from tussle.rules.d20.feature_rule import FeatureRule, cited_for, register
from tussle.rules.d20.features.triggered import EXPOSED
from tussle.rules.d20.harm.damage import hurt_by

_SPIKES: Final = "armor spikes"
_SPIKED: Final = re.compile(r"armou?r spikes|spiked .*(?:armou?r|mail|plate|leather|shirt)", re.I)
_SIDES: Final = {-2: 3, -1: 4, 0: 6}  # by size; anything larger has a d8


class ArmorSpikes(FeatureRule):
    kind: str = _SPIKES

    def from_fields(self, creature: Creature) -> Feature | None:
        printed = find_attack(creature, _SPIKES)
        if printed is not None:
            dice = Dice(printed.damage.count, printed.damage.sides)
        elif any(_SPIKED.search(item) for item in creature.gear):
            dice = Dice(1, _SIDES.get(max(-2, creature.size), 8))
        else:
            return None
        return Feature(_SPIKES, _SPIKES, ON_SQUEEZE, effect=Effect(_SPIKES, damage=(Damage(dice),)))

    def resolve(self, table: Table, state: State, feature: Feature, step: Step) -> None:
        owner, other = state.get(step.actor), state.get(step.target)
        if feature.effect is not None and applies(state, feature, owner, other):
            cited = cited_for(feature, state.edition.name)
            table.note(EXPOSED, owner, other, feature=feature.name, rule=cited)
            hurt_by(table, state, owner, other, feature.effect.damage, cited)


register(ArmorSpikes(), "3.5")
