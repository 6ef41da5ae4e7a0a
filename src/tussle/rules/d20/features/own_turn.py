"""What happens as a creature's own turn begins: its aura hurts others, or the sun hurts it."""

from tussle.engine.combatant import Combatant
from tussle.engine.state import State
from tussle.engine.steps import Step
from tussle.engine.table import Table
from tussle.model.features import Feature
from tussle.rules.d20.body.conditions import is_there
from tussle.rules.d20.body.surroundings import situations_of
from tussle.rules.d20.feature_rule import FeatureRule, cited_for, register
from tussle.rules.d20.features.triggered import EXPOSED
from tussle.rules.d20.harm.effects import EFFECT_STEP, apply_effect
from tussle.rules.d20.harm.spreading import spread_effect
from tussle.rules.d20.space.grid import distance
from tussle.rules.d20.space.sight import walled_off


def _within(state: State, owner: Combatant, feature: Feature) -> list[Combatant]:
    return [
        other
        for other in state.combatants
        if other is not owner and is_there(other)
        if distance(state, owner, other) <= feature.feet and not walled_off(state, owner, other)
    ]


class EnergyAura(FeatureRule):
    kind: str = "energy aura"

    def begins_turn(self, state: State, feature: Feature, owner: Combatant) -> bool:
        return bool(_within(state, owner, feature))

    def resolve(self, table: Table, state: State, feature: Feature, step: Step) -> None:
        owner, cited = state.get(step.actor), cited_for(feature, state.edition.name)
        caught = _within(state, owner, feature)
        assert feature.effect is not None
        for other in caught:
            table.note(EXPOSED, owner, other, feature=feature.name, rule=cited)
        spread_effect(table, state, owner, caught, feature.effect, Step(EFFECT_STEP))


class HarmedBySunlight(FeatureRule):
    kind: str = "harmed by sunlight"

    def begins_turn(self, state: State, feature: Feature, owner: Combatant) -> bool:
        return "sunlight" in situations_of(state, owner) and "petrified" not in owner.conditions

    def resolve(self, table: Table, state: State, feature: Feature, step: Step) -> None:
        assert feature.effect is not None
        apply_effect(table, state, None, [state.get(step.actor)], feature.effect)


register(EnergyAura())
register(HarmedBySunlight())
