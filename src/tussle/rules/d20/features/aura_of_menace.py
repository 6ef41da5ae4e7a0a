"""An archon's aura of menace, which ends for whoever hits the archon."""

from tussle.engine.state import State
from tussle.engine.steps import Step
from tussle.engine.table import Table
from tussle.model.features import Feature
from tussle.rules.d20.feature_rule import register
from tussle.rules.d20.features.triggered import Triggered
from tussle.rules.d20.harm.lasting import end_effects


class AuraOfMenace(Triggered):
    kind: str = "aura of menace"

    def answers_hit(self, state: State, feature: Feature, hit: Step) -> bool:
        effects = state.get(hit.actor).effects
        return any(a.effect.name == feature.name and a.source == hit.target for a in effects)

    def resolve(self, table: Table, state: State, feature: Feature, step: Step) -> None:
        foe = state.get(step.target)
        own = [a for a in foe.effects if a.effect.name == feature.name and a.source == step.actor]
        if own:
            end_effects(table, state, foe, own)
        else:
            super().resolve(table, state, feature, step)


register(AuraOfMenace())
