"""Cleave: a free attack on dropping a foe; once a round, or with Great Cleave each time."""

from tussle.engine.combatant import Combatant
from tussle.engine.state import State
from tussle.engine.steps import Step
from tussle.model.features import Feature
from tussle.rules.d20.attack.attack_roll import FELLED, OF_ONE_HIT, STRIKE_STEP
from tussle.rules.d20.feature_rule import has_feature, register
from tussle.rules.d20.features import cleave
from tussle.rules.d20.features.cleave import CLEAVE
from tussle.rules.d20.features.whirlwind_attack import WHIRLWIND
from tussle.rules.dnd35 import NAME


class Cleave(cleave.Cleave):
    def follows_hit(self, state: State, feature: Feature, hit: Step) -> bool:
        if FELLED not in hit.flags or hit.attack is None or hit.attack.range:
            return False
        if WHIRLWIND in hit.flags:
            return False
        owner = state.get(hit.actor)
        return CLEAVE not in owner.marks or has_feature(owner, "great cleave")

    def strike(self, state: State, owner: Combatant, foe: str, step: Step) -> None:
        owner.mark(CLEAVE)
        flags = step.flags - OF_ONE_HIT - {"flanking", "cover"}
        state.push(Step(STRIKE_STEP, owner.name, foe, flags, step.attack, penalty=step.penalty))


register(Cleave(), NAME)
