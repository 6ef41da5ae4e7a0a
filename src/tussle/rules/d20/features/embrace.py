"""What a creature does to a foe that it holds: a draining kiss, coils that stun, a new grip."""

from dataclasses import replace
from typing import Final

from tussle.engine.action_tags import Tag, tagged
from tussle.engine.combatant import Combatant
from tussle.engine.edition import ActionRule
from tussle.engine.holds import Hold
from tussle.engine.register import Choice, Note, Seen
from tussle.engine.state import State
from tussle.engine.steps import Step
from tussle.engine.table import Table
from tussle.model.features import Feature
from tussle.rules.d20.body.hold_triggers import applies
from tussle.rules.d20.feature_rule import FeatureRule, register
from tussle.rules.d20.features.mauling import maul
from tussle.rules.d20.features.triggered import Triggered
from tussle.rules.d20.harm.effects import apply_effect
from tussle.rules.d20.harm.lasting import swap_effect
from tussle.rules.d20.holds.ability_action import CATCHES, AbilityAction
from tussle.rules.d20.holds.grips import grips, held_by, hold_by
from tussle.rules.d20.space.grid import distance

TO_MOUTH: Final = Note("feature.to-the-mouth", "passes-to-mouth", seen=Seen())
GRASP: Final = Choice("feature.grasping-tendrils", "grab", reaction=True)


class EmbraceAction(AbilityAction):
    kind: str = "embrace"
    rule: str = "feature.embrace"
    uses: str = "embrace"
    needs_hold: bool = True
    tags: frozenset[Tag] = tagged("hostile", "in-hold")

    def resolve(
        self, table: Table, state: State, actor: Combatant, target: Combatant, step: Step
    ) -> None:
        feature = step.feature
        assert feature is not None and feature.effect is not None
        if apply_effect(table, state, actor, [target], feature.effect):
            table.note(CATCHES, actor, target, feature=feature.name)


class Embrace(FeatureRule):
    kind: str = "embrace"

    def actions(self) -> list[ActionRule]:
        return [EmbraceAction()]


class CrushingCoils(Triggered):
    """With an `amount`, its effect's rounds do not run while the victim is held."""

    kind: str = "crushing coils"

    def begins_turn(self, state: State, feature: Feature, owner: Combatant) -> bool:
        return feature.amount > 0 and bool(state.holds)

    def resolve(self, table: Table, state: State, feature: Feature, step: Step) -> None:
        if step.target:
            super().resolve(table, state, feature, step)
            return
        for victim in held_by(state, state.get(step.actor)):
            for active in victim.effects:
                if active.effect.name == feature.name:
                    swap_effect(victim, active, replace(active, rounds_left=active.effect.rounds))


class ToTheMouth(FeatureRule):
    """With `dice`, the mouth bites as it takes the victim."""

    kind: str = "to the mouth"

    def resolve(self, table: Table, state: State, feature: Feature, step: Step) -> None:
        owner, victim = state.get(step.actor), state.get(step.target)
        hold, swallow = hold_by(state, owner, victim), owner.creature.swallow
        if hold is not None and swallow is not None and applies(state, feature, owner, victim):
            state.change_hold(hold, limb=swallow.limb)
            table.note(TO_MOUTH, owner, victim)
            if feature.dice is not None:
                maul(table, state, owner, victim, replace(feature, name=swallow.limb))


class GraspingTendrils(FeatureRule):
    kind: str = "grasping tendrils"

    def answers_hit(self, state: State, feature: Feature, hit: Step) -> bool:
        return hit.attack is not None and not hit.attack.range

    def resolve(self, table: Table, state: State, feature: Feature, step: Step) -> None:
        owner, foe, rules = state.get(step.actor), state.get(step.target), grips(state)
        near = distance(state, owner, foe) <= 5 and foe.size <= owner.size - rules.grab_gap
        if owner.swift_spent or not near or not rules.can_seize(state, owner, foe):
            return
        if table.choose(GRASP, owner, ["limb", "no"], foe) == "limb":
            owner.swift_spent = True
            if rules.wins_grapple(table, state, owner, foe, True):
                hold = Hold(owner.name, foe.name, self.kind, True, since=state.turn_number)
                rules.seize(table, state, hold, GRASP.rule)


register(Embrace())
register(CrushingCoils())
register(ToTheMouth())
register(GraspingTendrils())
