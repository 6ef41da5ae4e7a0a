"""Light sensitivity and light blindness."""

from tussle.engine.combatant import Combatant
from tussle.engine.state import State
from tussle.engine.steps import Step
from tussle.engine.table import Table
from tussle.model.effects import Effect
from tussle.model.features import Feature
from tussle.model.situations import BRIGHT_LIGHT
from tussle.rules.d20.body.surroundings import situations_of
from tussle.rules.d20.feature_rule import FeatureRule, register
from tussle.rules.d20.harm.effects import apply_effect
from tussle.rules.d20.harm.lasting import is_under, remove_effect
from tussle.rules.d20.space.visibility import is_in_daylight


def _is_in_bright_light(state: State, who: Combatant) -> bool:
    return BRIGHT_LIGHT in situations_of(state, who) or is_in_daylight(state, who)


class LightSensitivity(FeatureRule):
    kind: str = "light sensitivity"

    def begins_turn(self, state: State, feature: Feature, owner: Combatant) -> bool:
        return _is_in_bright_light(state, owner) != is_under(owner, Effect(self.kind))

    def resolve(self, table: Table, state: State, feature: Feature, step: Step) -> None:
        owner = state.get(step.actor)
        if _is_in_bright_light(state, owner):
            self.expose(table, state, owner)
        else:
            remove_effect(table, state, owner, self.kind)

    def expose(self, table: Table, state: State, owner: Combatant) -> None:
        apply_effect(table, state, None, [owner], Effect(self.kind, conditions=("dazzled",)))


class LightBlindness(LightSensitivity):
    kind: str = "light blindness"

    def expose(self, table: Table, state: State, owner: Combatant) -> None:
        super().expose(table, state, owner)
        glare = Effect(BRIGHT_LIGHT, conditions=("blinded",), rounds=1)
        apply_effect(table, state, None, [owner], glare)


register(LightSensitivity())
register(LightBlindness())
