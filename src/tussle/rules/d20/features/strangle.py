"""Strangle and smother: a held foe cannot speak, or cannot breathe either."""

from tussle.engine.combatant import Combatant
from tussle.engine.edition import Refusal
from tussle.engine.state import State
from tussle.engine.steps import Step
from tussle.engine.table import Table
from tussle.model.action import Action
from tussle.model.features import Feature
from tussle.rules.d20.body.restricting import Restricting
from tussle.rules.d20.body.spellbook import spell_of
from tussle.rules.d20.feature_rule import cited_for, register
from tussle.rules.d20.harm.suffocation import draw_breath, go_without_air
from tussle.rules.d20.holds.grips import held_by, hold_by


class Strangle(Restricting):
    kind: str = "strangle"

    def forbids(
        self, state: State, feature: Feature, owner: Combatant, actor: Combatant, action: Action
    ) -> Refusal | None:
        if actor is owner or hold_by(state, owner, actor) is None:
            return None
        casts = "spell" in state.edition.actions[action.kind].tags
        spell = spell_of(actor, action) if casts else None
        if "spoken" in action.options or (spell is not None and "V" in spell.components):
            return Refusal(cited_for(feature, state.edition.name), "strangled", actor=actor.name)
        return None


class Smother(Strangle):
    kind: str = "smother"

    def begins_turn(self, state: State, feature: Feature, owner: Combatant) -> bool:
        return bool(state.holds)

    def resolve(self, table: Table, state: State, feature: Feature, step: Step) -> None:
        owner = state.get(step.actor)
        for victim in held_by(state, owner):
            hold = hold_by(state, owner, victim)
            # It has breathed since any earlier hold.
            if hold is not None and victim.counter("smothered since") != hold.since + 1:
                victim.set_counter("smothered since", hold.since + 1)
                draw_breath(victim)
            go_without_air(table, state, victim)


register(Strangle())
register(Smother())
