"""What Cleave is in every edition: one more attack, on another foe within reach."""

from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.register import Choice, Note, Seen, rule
from tussle.engine.state import State
from tussle.engine.steps import Step
from tussle.engine.table import Table
from tussle.model.features import Feature
from tussle.rules.d20.attack.attack_roll import STRIKE_STEP, can_still_strike
from tussle.rules.d20.attack.targeting import targets_for
from tussle.rules.d20.body.conditions import is_conscious
from tussle.rules.d20.feature_rule import FeatureRule

CLEAVE: Final = rule("core.cleave")
CLEAVE_WHOM: Final = Choice(CLEAVE, "cleave", reaction=True)
CLEAVES: Final = Note(CLEAVE, "cleaves", seen=Seen())


class Cleave(FeatureRule):
    kind: str = "cleave"
    comes_last: bool = True

    def may_be_next(self, state: State, foe: Combatant, step: Step) -> bool:
        """`step.target` is the foe that has just been hit."""
        return True

    def strike(self, state: State, owner: Combatant, foe: str, step: Step) -> None:
        raise NotImplementedError

    def resolve(self, table: Table, state: State, feature: Feature, step: Step) -> None:
        owner, attack = state.get(step.actor), step.attack
        assert attack is not None
        foes = [
            foe.name
            for foe in targets_for(state, owner)
            if is_conscious(foe) and self.may_be_next(state, foe, step)
            if can_still_strike(state, owner, foe, attack, Step(STRIKE_STEP))
        ]
        chosen = table.choose(CLEAVE_WHOM, owner, [*foes, "no"])
        if chosen in foes:
            table.note(CLEAVES, owner, state.get(chosen))
            self.strike(state, owner, chosen, step)
