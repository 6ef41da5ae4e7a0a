"""Deflect Arrows: once a round, a missile that would hit does not."""

from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.register import Note, Seen
from tussle.engine.state import State
from tussle.engine.steps import Step
from tussle.engine.table import Table
from tussle.model.attacks import Attack
from tussle.model.features import Feature
from tussle.rules.d20.attack.armor_class import why_denied_dex
from tussle.rules.d20.body.conditions import can_act
from tussle.rules.d20.body.weapons import free_hands, has_shield, is_held
from tussle.rules.d20.feature_rule import FEATURE_STEP, FeatureRule, feature_of_kind, register

DEFLECTS: Final = Note("feature.deflect-arrows", "deflects", seen=Seen())

_MASSIVE: Final = ("rock", "boulder", "ballista")


class DeflectArrows(FeatureRule):
    kind: str = "deflect arrows"

    def wards_off(
        self, state: State, owner: Combatant, attacker: Combatant, attack: Attack
    ) -> bool:
        if (
            self.kind in owner.marks
            or not is_held(attack)
            or any(word in attack.name for word in _MASSIVE)
        ):
            return False
        if owner.flat_footed or not can_act(owner) or why_denied_dex(state, owner, attacker):
            return False
        return free_hands(owner) > int(has_shield(owner))

    def resolve(self, table: Table, state: State, feature: Feature, step: Step) -> None:
        owner = state.get(step.actor)
        owner.mark(self.kind)
        table.note(DEFLECTS, owner, state.get(step.target))
        snatch, missile = feature_of_kind(owner, "snatch arrows"), step.attack
        if snatch is not None and missile is not None and missile.thrown and missile.damage.count:
            state.push(Step(FEATURE_STEP, step.actor, step.target, attack=missile, feature=snatch))


register(DeflectArrows())
