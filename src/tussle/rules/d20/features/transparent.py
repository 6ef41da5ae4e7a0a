"""Transparent: what befalls one who has not noticed an ooze, and walks into it."""

from dataclasses import replace
from typing import Final

from tussle.engine.register import Note, Seen
from tussle.engine.state import State
from tussle.engine.steps import Step
from tussle.engine.table import Table
from tussle.model.features import Feature
from tussle.rules.d20.attack.attack_roll import STRIKE_STEP
from tussle.rules.d20.awareness.noticing import reveal
from tussle.rules.d20.feature_rule import FeatureRule, has_feature, register
from tussle.rules.d20.features.engulf import engulf

WALKS_INTO: Final = Note("start.plain-sight", "walks-into", seen=Seen())


class Transparent(FeatureRule):
    kind: str = "transparent"

    def resolve(self, table: Table, state: State, feature: Feature, step: Step) -> None:
        ooze, walker = state.get(step.actor), state.get(step.target)
        reveal(table, state, ooze, walker.name)
        table.note(WALKS_INTO, walker, ooze)
        if has_feature(ooze, "engulf"):
            engulf(table, state, ooze, walker)
        elif ooze.creature.attacks:
            slam = replace(ooze.creature.attacks[0], automatic=True)
            state.push(Step(STRIKE_STEP, ooze.name, walker.name, attack=slam))


register(Transparent())
