"""Manyshot: the first shot of a full attack is two arrows."""

from tussle.engine.state import State
from tussle.engine.steps import Step
from tussle.model.features import Feature
from tussle.rules.d20.feature_rule import register
from tussle.rules.d20.features import manyshot
from tussle.rules.d20.features.manyshot import is_bow
from tussle.rules.pf1 import NAME


class Manyshot(manyshot.Manyshot):
    def follows_hit(self, state: State, feature: Feature, hit: Step) -> bool:
        first = state.turn.full_attack and len(state.turn.made) == 1
        return first and hit.attack is not None and is_bow(hit.attack)


register(Manyshot(), NAME)
