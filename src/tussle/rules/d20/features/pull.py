"""Pull, and the strands and tongues that keep hold of whatever they hit."""

from dataclasses import replace
from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.edition import Refusal
from tussle.engine.register import Note, Seen
from tussle.engine.state import State
from tussle.engine.steps import Step
from tussle.engine.table import Table
from tussle.engine.tally import Tally
from tussle.model.action import Action
from tussle.model.attacks import Attack
from tussle.model.features import Feature
from tussle.rules.d20.attack.attack_roll import STRIKE_STEP
from tussle.rules.d20.body.bonds import bond_named
from tussle.rules.d20.body.conditions import can_act, is_there
from tussle.rules.d20.body.holdable import cannot_be_held
from tussle.rules.d20.body.restricting import Restricting
from tussle.rules.d20.body.weapons import find_attack
from tussle.rules.d20.feature_rule import FEATURE_STEP, FeatureRule, feature_of_kind, register
from tussle.rules.d20.harm.effects import apply_effect
from tussle.rules.d20.harm.hazards import entering_hazards, hazards_under
from tussle.rules.d20.harm.tethers import bound_by
from tussle.rules.d20.holds.grips import grips
from tussle.rules.d20.space.geometry import ring
from tussle.rules.d20.space.grid import can_stand, distance, distance_from, in_reach, put

PULLED: Final = Note("feature.pull", "pulled-closer", seen=Seen("feet", "to"))
_REELING: Final = "reeling bite"
_LINE: Final = "feature.sticky-line"


def draw_in(table: Table, state: State, owner: Combatant, victim: Combatant, feet: int) -> None:
    """Straight towards the owner, provoking nothing, until something is in the way."""
    if state.holds_of(victim):
        return
    before, were_on = distance(state, owner, victim), hazards_under(state, [victim])
    while distance(state, owner, victim) > max(5, before - feet):
        _, _, square = min(
            [
                (
                    distance_from(state, x, y, victim, owner),
                    abs(x - owner.x) + abs(y - owner.y),
                    (x, y),
                )
                for x, y in ring(victim.x, victim.y, 1)
            ]
        )
        left = distance_from(state, square[0], square[1], victim, owner)
        if not before - feet <= left < distance(state, owner, victim):
            break
        if not can_stand(state, victim, square):
            break
        put(state, victim, square)
    covered = before - distance(state, owner, victim)
    if covered:
        table.note(PULLED, owner, victim, feet=covered, to=[victim.x, victim.y])
        state.pending += entering_hazards(state, [victim], were_on)


def _await_with_jaws(state: State, owner: Combatant, target: Combatant) -> None:
    bite, reeling = find_attack(owner.creature, "bite"), feature_of_kind(owner, _REELING)
    if bite is not None and reeling is not None and not in_reach(state, owner, target, bite):
        state.push(Step(FEATURE_STEP, owner.name, target.name, attack=bite, feature=reeling))


class Pull(FeatureRule):
    kind: str = "pull"
    comes_last: bool = True

    def follows_hit(self, state: State, feature: Feature, hit: Step) -> bool:
        return hit.attack is not None and hit.attack.name in feature.limbs

    def resolve(self, table: Table, state: State, feature: Feature, step: Step) -> None:
        owner, target = state.get(step.actor), state.get(step.target)
        if not can_act(owner) or not is_there(target) or cannot_be_held(target):
            return
        if (
            target.size > owner.size
            or state.holds_of(target)
            or distance(state, owner, target) <= 5
        ):
            return
        if grips(state).wins_pull(table, state, owner, target, feature.amount):
            _await_with_jaws(state, owner, target)
            draw_in(table, state, owner, target, feature.feet)


class ReelingBite(FeatureRule):
    """A pull sets it off. `amount` is the bonus of the bite."""

    kind: str = _REELING

    def resolve(self, table: Table, state: State, feature: Feature, step: Step) -> None:
        owner, target, bite = state.get(step.actor), state.get(step.target), step.attack
        assert bite is not None
        if can_act(owner) and is_there(target) and in_reach(state, owner, target, bite):
            eager = replace(bite, bonus=bite.bonus + feature.amount)
            state.push(Step(STRIKE_STEP, owner.name, target.name, attack=eager))


class StickyLine(Restricting):
    """`feet` are those that it reels in each round, and `amount` the bonus of the bite then."""

    kind: str = "sticky line"

    def follows_hit(self, state: State, feature: Feature, hit: Step) -> bool:
        return hit.attack is not None and hit.attack.name in feature.limbs

    def begins_turn(self, state: State, feature: Feature, owner: Combatant) -> bool:
        return feature.feet > 0 and bool(bound_by(state, owner, feature.name))

    def forbids(
        self, state: State, feature: Feature, owner: Combatant, actor: Combatant, action: Action
    ) -> Refusal | None:
        """A line that holds one creature cannot strike at another."""
        if actor is not owner or action.kind != "attack" or action.name not in feature.limbs:
            return None
        held = [each for each in bound_by(state, owner, feature.name) if each.name != action.target]
        lines = [
            [swing.name for swing in each].count(action.name) for each in owner.creature.routines
        ]
        if len(held) < max([1, *lines]):
            return None
        return Refusal(_LINE, "limb-is-holding", actor=owner.name, weapon=action.name)

    def resolve(self, table: Table, state: State, feature: Feature, step: Step) -> None:
        owner = state.get(step.actor)
        if not can_act(owner) or feature.effect is None:
            return
        if not step.target:
            for victim in bound_by(state, owner, feature.name):
                state.push(Step(FEATURE_STEP, owner.name, victim.name, feature=feature))
        elif step.attack is None:
            draw_in(table, state, owner, state.get(step.target), feature.feet)
        elif bond_named(state.get(step.target), feature.name) is None:
            apply_effect(table, state, owner, [state.get(step.target)], feature.effect)

    def adjust_attack(
        self, tally: Tally, state: State, owner: Combatant, target: Combatant, attack: Attack
    ) -> None:
        for feature in owner.creature.features if attack.name == "bite" and target.effects else ():
            if feature.kind == self.kind and target in bound_by(state, owner, feature.name):
                tally.add(feature.name, feature.amount, _LINE)


register(Pull())
register(ReelingBite())
register(StickyLine())
