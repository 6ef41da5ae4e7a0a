"""A dragon's crush: it lands on small foes and pins them under its body."""

from dataclasses import replace
from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.edition import ActionRule, Refusal
from tussle.engine.state import State
from tussle.engine.steps import NO_FLAGS, Step
from tussle.engine.table import Table
from tussle.model.action import Action
from tussle.model.attacks import Damage
from tussle.model.effects import Bond, Effect, Save
from tussle.model.features import Feature
from tussle.rules.d20.body.bonds import bond_named, effect_hold_on
from tussle.rules.d20.body.conditions import can_act, is_there
from tussle.rules.d20.feature_rule import FEATURE_STEP, FeatureRule, register
from tussle.rules.d20.harm.effects import apply_effect
from tussle.rules.d20.harm.lasting import swap_effect
from tussle.rules.d20.harm.tethers import bound_by, set_loose
from tussle.rules.d20.holds.ability_action import CATCHES, AbilityAction
from tussle.rules.d20.holds.grips import grips
from tussle.rules.d20.holds.overwhelming import footprint, push_approach, way_refusal
from tussle.rules.d20.hooks import edition
from tussle.rules.d20.space.grid import distance

CRUSH: Final = "feature.crush"
_SIZES_SMALLER: Final = 3
_ROUNDS: Final = 2  # the first to pass deals its damage, and the second ends it


class CrushAction(AbilityAction):
    """On one that lies under it already, this is the check to keep all of them there."""

    kind: str = "crush"
    rule: str = CRUSH
    uses: str = "crush"

    def obstacle(
        self, state: State, actor: Combatant, target: Combatant, feature: Feature
    ) -> Refusal | None:
        if target.size > actor.size - _SIZES_SMALLER:
            return self.too_large(target, feature)
        if target in bound_by(state, actor, feature.name):
            return None
        held = edition(state).forbids(state, actor, Action("move")) if state.holds else None
        return held or way_refusal(state, actor, target)

    def prepare(self, table: Table, state: State, actor: Combatant, action: Action) -> None:
        if state.get(action.target) not in bound_by(state, actor, action.name or self.uses):
            push_approach(state, actor, action, NO_FLAGS)

    def resolve(
        self, table: Table, state: State, actor: Combatant, target: Combatant, step: Step
    ) -> None:
        assert step.action is not None and step.feature is not None
        under = bound_by(state, actor, step.feature.name)
        if target not in under:
            if distance(state, actor, target) > 5:
                return
            under = footprint(state, actor, target, step.action, actor.size - _SIZES_SMALLER)[1]
        for victim in reversed(under):
            state.push(Step(FEATURE_STEP, actor.name, victim.name, feature=step.feature))


class Crush(FeatureRule):
    """`amount` is the DC of the Reflex save."""

    kind: str = "crush"

    def actions(self) -> list[ActionRule]:
        return [CrushAction()]

    def follows_move(self, state: State, owner: Combatant, mover: Combatant, move: Action) -> bool:
        return mover is owner and bool(bound_by(state, owner, self.kind))

    def resolve(self, table: Table, state: State, feature: Feature, step: Step) -> None:
        dragon, victim = state.get(step.actor), state.get(step.target)
        if step.action is not None:
            for freed in bound_by(state, dragon, feature.name):
                set_loose(table, state, freed, feature.name)
        elif can_act(dragon) and is_there(victim) and self._pins(table, state, feature, step):
            table.note(CATCHES, dragon, victim, feature=feature.name)

    def _pins(self, table: Table, state: State, feature: Feature, step: Step) -> bool:
        dragon, victim, name = state.get(step.actor), state.get(step.target), feature.name
        modifier, dc = grips(state).figures(state, dragon, victim)
        active = bond_named(victim, name)
        if active is not None:
            kept = edition(state).effect_grapples(table, state, victim, name, modifier, True)
            if kept:
                swap_effect(victim, active, replace(active, rounds_left=_ROUNDS))
            else:
                set_loose(table, state, victim, name)
            return kept
        assert feature.dice is not None
        reach = 10 * dragon.span
        weight = (Damage(feature.dice),)
        bond = Bond(grapples=True, pins=True, escape_dc=dc, squeeze=weight, tether=reach)
        pin = Effect(name, save=Save("ref", feature.amount), rounds=_ROUNDS, bond=bond)
        apply_effect(table, state, dragon, [victim], pin)
        hold = effect_hold_on(state, victim, name)
        if hold is not None:
            state.change_hold(hold, cmb=modifier)
        return hold is not None


register(Crush())
