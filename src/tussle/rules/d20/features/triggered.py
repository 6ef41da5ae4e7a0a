"""core.features: any ability that is a trigger and an effect. Most need no other code."""

from dataclasses import replace
from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.edition import ActionRule
from tussle.engine.register import Note, Seen
from tussle.engine.state import State
from tussle.engine.steps import Step
from tussle.engine.table import Table
from tussle.model.action import Action
from tussle.model.attacks import NATURAL, UNARMED
from tussle.model.dice import Dice
from tussle.model.effects import DOUBLES, INJURY, Effect
from tussle.model.features import (
    AURAS,
    HOLD_TRIGGERS,
    ON_ATTACK,
    ON_DEATH,
    ON_HIT,
    ON_TURN,
    WHEN_SEEN,
    WHEN_STRUCK,
    WHEN_TOUCHED,
    Feature,
)
from tussle.rules.d20.actions.use_feature import UseFeature
from tussle.rules.d20.attack.attack_roll import CRITICAL_HIT, STOPPED_SHORT
from tussle.rules.d20.body.conditions import is_conscious, is_there
from tussle.rules.d20.body.hold_triggers import applies
from tussle.rules.d20.body.immunities import can_affect
from tussle.rules.d20.feature_rule import FEATURES, FeatureRule, cited_for, register
from tussle.rules.d20.features.gaze import AIMED, AimGaze, can_meet_gaze, meets_gaze
from tussle.rules.d20.harm.effects import EFFECT_STEP, apply_effect
from tussle.rules.d20.harm.lasting import is_under
from tussle.rules.d20.harm.spreading import spread_effect
from tussle.rules.d20.space.areas import caught_from
from tussle.rules.d20.space.grid import distance
from tussle.rules.d20.space.sight import walled_off

EXPOSED: Final = Note(FEATURES, "exposed", seen=Seen(by_either=["feature"]))
THROES: Final = Note(FEATURES, "throes", seen=Seen("feature"))


def _doubled(dice: Dice) -> Dice:
    return Dice(2 * dice.count, dice.sides, 2 * dice.bonus, dice.times)


def _on_a_critical(effect: Effect) -> Effect:
    losses = [replace(loss, dice=_doubled(loss.dice)) for loss in effect.ability_loss]
    levels = effect.negative_levels
    return replace(
        effect,
        ability_loss=tuple(losses),
        negative_levels=None if levels is None else _doubled(levels),
        source_gains=effect.source_gains * (2 if losses else 1),
    )


def _met_this_round(owner: Combatant, feature: Feature) -> str:
    """Marks whom an aura has reached, until that creature's next turn."""
    return f"met {feature.name} of {owner.name}"


def _is_beginning(state: State, other: Combatant) -> bool:
    """Whether the other's turn has only just begun."""
    turn = state.turn
    return turn.actor == other.name and not (turn.moved or turn.stepped or turn.made)


def _die_violently(table: Table, state: State, owner: Combatant, feature: Feature) -> None:
    effect = feature.effect
    assert effect is not None
    around = Action("use", owner.name)
    if not state.grid:
        around = Action("use", targets=tuple([c.name for c in state.combatants]))
    table.note(THROES, owner, feature=feature.name, rule=cited_for(feature, state.edition.name))
    caught = caught_from(state, owner, effect, around)
    spread_effect(table, state, owner, caught, effect, Step(EFFECT_STEP))


class Triggered(FeatureRule):
    def actions(self) -> list[ActionRule]:
        return [] if self.kind else [UseFeature(), AimGaze()]

    def follows_hit(self, state: State, feature: Feature, hit: Step) -> bool:
        attack, effect = hit.attack, feature.effect
        if feature.trigger != ON_HIT or attack is None or effect is None:
            return False
        # A limb that deals no damage of its own has none to be stopped.
        if INJURY in effect.tags and STOPPED_SHORT in hit.flags and attack.damage.maximum() > 0:
            return False
        return attack.name in feature.limbs if feature.limbs else not attack.range

    def answers_hit(self, state: State, feature: Feature, hit: Step) -> bool:
        if feature.trigger == WHEN_TOUCHED and hit.attack is not None:
            return not hit.attack.range and hit.attack.grip in (NATURAL, UNARMED)
        if feature.trigger != WHEN_STRUCK or hit.attack is None or hit.attack.range:
            return False
        return not hit.attack.reach_weapon

    def reaches(self, state: State, feature: Feature, owner: Combatant, other: Combatant) -> bool:
        effect = feature.effect
        if effect is None or other is owner or not is_there(owner) or not is_there(other):
            return False
        if _met_this_round(owner, feature) in other.marks or is_under(other, effect):
            return False
        if feature.trigger in (ON_TURN, WHEN_SEEN) and not _is_beginning(state, other):
            return False
        if not self.touches(state, feature, owner, other):
            return False
        # One that cannot stir is still dreadful or foul, but one that is down is past scaring.
        if "mind-affecting" in effect.tags and not (is_conscious(owner) and is_conscious(other)):
            return False
        return not self.is_kin(feature, other) and can_affect(state, owner, other, effect)

    def touches(self, state: State, feature: Feature, owner: Combatant, other: Combatant) -> bool:
        feet = feature.feet if state.grid else max(5, feature.feet)
        if distance(state, owner, other) > feet or walled_off(state, owner, other):
            return False
        if feature.effect is not None and "visual" in feature.effect.tags:
            return other.name not in owner.unnoticed_by
        return feature.trigger != WHEN_SEEN or can_meet_gaze(state, owner, other)

    def is_kin(self, feature: Feature, other: Combatant) -> bool:
        """Whether it is spared for having this same aura."""
        spares_kin = feature.effect is not None and "own-kind" in feature.effect.spares
        return spares_kin and any(own.name == feature.name for own in other.creature.features)

    def resolve(self, table: Table, state: State, feature: Feature, step: Step) -> None:
        if feature.trigger == ON_DEATH:
            _die_violently(table, state, state.get(step.actor), feature)
            return
        owner, other, effect = state.get(step.actor), state.get(step.target), feature.effect
        if effect is None or not is_there(other):
            return
        if feature.trigger in HOLD_TRIGGERS and not applies(state, feature, owner, other):
            return
        aimed = AIMED in step.flags
        if aimed and not self.touches(state, feature, owner, other):
            return
        if not aimed and (feature.trigger in AURAS or feature.trigger == ON_ATTACK):
            if not self.reaches(state, feature, owner, other):
                return
            other.mark(_met_this_round(owner, feature))
        if feature.trigger == WHEN_SEEN and not meets_gaze(table, owner, other, aimed):
            return
        if CRITICAL_HIT in step.flags and DOUBLES in effect.tags:
            effect = _on_a_critical(effect)
        if can_affect(state, owner, other, effect):
            cited = cited_for(feature, state.edition.name)
            table.note(EXPOSED, owner, other, feature=feature.name, rule=cited)
        apply_effect(table, state, owner, [other], effect)


register(Triggered())
