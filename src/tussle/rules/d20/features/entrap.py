"""Entrap: a hit entangles, and a second makes the victim helpless."""

from dataclasses import replace

from tussle.engine.state import State
from tussle.engine.steps import Step
from tussle.engine.table import Table
from tussle.model.features import Feature
from tussle.rules.d20.body.bonds import bond_named
from tussle.rules.d20.feature_rule import register
from tussle.rules.d20.features.triggered import Triggered


class Entrap(Triggered):
    kind: str = "entrap"

    def resolve(self, table: Table, state: State, feature: Feature, step: Step) -> None:
        effect = feature.effect
        if effect and effect.bond and bond_named(state.get(step.target), effect.name):
            bond = replace(effect.bond, strength=effect.bond.strength + 5)
            feature = replace(feature, effect=replace(effect, conditions=("helpless",), bond=bond))
        super().resolve(table, state, feature, step)


register(Entrap())
