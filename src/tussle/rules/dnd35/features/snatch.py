"""In 3.5 a snatched creature is squeezed each round with no check."""

from tussle.engine.combatant import Combatant
from tussle.engine.state import State
from tussle.engine.steps import Step
from tussle.engine.table import Table
from tussle.model.features import Feature
from tussle.rules.d20.body.conditions import can_act
from tussle.rules.d20.feature_rule import register
from tussle.rules.d20.features import snatch
from tussle.rules.d20.holds.grips import held_by
from tussle.rules.dnd35 import NAME
from tussle.rules.dnd35.grapple.hold_damage import holding_limb, push_limb_damage


class Snatch(snatch.Snatch):
    def begins_turn(self, state: State, feature: Feature, owner: Combatant) -> bool:
        return bool(state.holds) and can_act(owner)

    def resolve(self, table: Table, state: State, feature: Feature, step: Step) -> None:
        if step.target:
            super().resolve(table, state, feature, step)
            return
        owner = state.get(step.actor)
        for victim in held_by(state, owner):
            limb = holding_limb(state, owner, victim)
            if limb is not None and snatch.is_snatched(state, owner, victim):
                push_limb_damage(state, owner, victim, limb)


register(Snatch(), NAME)
