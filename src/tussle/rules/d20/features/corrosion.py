"""Acid, rust and heat on the weapons that hit a creature, and on the armour that it hits.

The effect is for the item: `only` may hold "metal" and "magic", and its bearer makes the save.
Without damage it destroys. `amount` is the hardness that it ignores.
"""

from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.register import Note, Seen
from tussle.engine.state import State
from tussle.engine.steps import Step
from tussle.engine.table import Table
from tussle.model.effects import HALVED, Effect
from tussle.model.features import HOLD_TRIGGERS, Feature
from tussle.rules.d20.actions.sunder import harm_item
from tussle.rules.d20.attack.weapon_damage import IN_ITS_HOLD
from tussle.rules.d20.body.checks import saves
from tussle.rules.d20.body.conditions import is_there
from tussle.rules.d20.body.equipment import ARMOR, SHIELD, figures_of, makings_of, worn
from tussle.rules.d20.body.hold_triggers import applies
from tussle.rules.d20.feature_rule import FEATURES, FeatureRule, cited_for, register
from tussle.rules.d20.harm.damage import roll_part

CORRODES: Final = Note(FEATURES, "corrodes", seen=Seen("item", "feature"))


def _effect_on(feature: Feature, bearer: Combatant, item: str) -> Effect | None:
    effect, makings = feature.effect, makings_of(bearer, item)
    if effect is None or not effect.only <= makings:
        return None
    return next((other for other in effect.instead if other.only <= makings), effect)


def _corrode(
    table: Table, state: State, owner: Combatant, bearer: Combatant, feature: Feature, item: str
) -> None:
    effect = _effect_on(feature, bearer, item)
    if effect is None:
        return
    cited = cited_for(feature, state.edition.name)
    table.note(CORRODES, owner, bearer, item=item, feature=feature.name, rule=cited)
    if effect.save is not None and saves(table, state, bearer, effect.save.kind, effect.save.dc):
        return
    hardness, dealt = figures_of(bearer, item)
    if effect.damage:
        rolled = sum([roll_part(table, owner, None, part) for part in effect.damage])
        rolled //= 2 if HALVED in effect.tags else 1
        dealt = max(0, rolled - max(0, hardness - feature.amount))
    harm_item(table, state, owner, bearer, item, dealt)


class HarmsWeapons(FeatureRule):
    def __init__(self, kind: str) -> None:
        self.kind = kind

    def answers_hit(self, state: State, feature: Feature, hit: Step) -> bool:
        weapon = hit.attack
        return weapon is not None and not weapon.range and self._is_held(state, hit.actor, hit)

    def _is_held(self, state: State, bearer: str, hit: Step) -> bool:
        return hit.attack is not None and hit.attack.name in state.get(bearer).wielding

    def resolve(self, table: Table, state: State, feature: Feature, step: Step) -> None:
        if step.attack is not None and self._is_held(state, step.target, step):
            owner, bearer = state.get(step.actor), state.get(step.target)
            _corrode(table, state, owner, bearer, feature, step.attack.name)


class HarmsArmor(FeatureRule):
    """On a hit, unless it has the trigger of a hold."""

    def __init__(self, kind: str) -> None:
        self.kind = kind

    def follows_hit(self, state: State, feature: Feature, hit: Step) -> bool:
        attack = hit.attack
        if attack is None or feature.trigger in HOLD_TRIGGERS:
            return False
        return attack.name in feature.limbs if feature.limbs else not attack.range

    def resolve(self, table: Table, state: State, feature: Feature, step: Step) -> None:
        owner, bearer = state.get(step.actor), state.get(step.target)
        if feature.trigger in HOLD_TRIGGERS and not applies(state, feature, owner, bearer):
            return
        items = [ARMOR]
        if feature.effect is not None and feature.effect.only:  # it seeks out whatever is of that
            items += [SHIELD, *bearer.wielding]
        for item in items:
            has_it = item in bearer.wielding or worn(bearer.creature, item) is not None
            if has_it and _effect_on(feature, bearer, item) is not None:
                _corrode(table, state, owner, bearer, feature, item)
                return


class DissolvesArmor(FeatureRule):
    """By as much acid as its wearer has taken. Here `amount` is the penalty of one that is held."""

    kind: str = "dissolves armor"

    def follows_energy(self, feature: Feature, energy: str) -> bool:
        return energy == "acid"

    def resolve(self, table: Table, state: State, feature: Feature, step: Step) -> None:
        owner, bearer, effect = state.get(step.actor), state.get(step.target), feature.effect
        if effect is None or not is_there(bearer) or worn(bearer.creature, ARMOR) is None:
            return
        cited = cited_for(feature, state.edition.name)
        table.note(CORRODES, owner, bearer, item=ARMOR, feature=feature.name, rule=cited)
        penalty = feature.amount if IN_ITS_HOLD in step.flags else 0
        save = effect.save
        if save is None or not saves(table, state, bearer, save.kind, save.dc + penalty):
            acid = step.amounts[0] // (2 if HALVED in effect.tags else 1)
            dealt = max(0, acid - figures_of(bearer, ARMOR)[0])
            harm_item(table, state, owner, bearer, ARMOR, dealt)


register(DissolvesArmor())
register(HarmsWeapons("damages weapons"))
register(HarmsWeapons("destroys weapons"))
register(HarmsArmor("damages armor"))
register(HarmsArmor("destroys armor"))
