"""Smite: a swift action names a foe, for the rest of the fight."""

from typing import Final

from tussle.engine.action_tags import Tag, tagged
from tussle.engine.combatant import Combatant
from tussle.engine.edition import ActionRule, Cost, Refusal
from tussle.engine.state import State
from tussle.engine.steps import Step
from tussle.engine.table import Table
from tussle.engine.tally import Tally
from tussle.model.action import Action
from tussle.model.attacks import Attack
from tussle.model.features import Feature
from tussle.rules.d20.actions.use_feature import USES
from tussle.rules.d20.body.modifiers import modifiers_on
from tussle.rules.d20.feature_rule import Blow, feature_of_kind, register
from tussle.rules.d20.features import smite
from tussle.rules.d20.features.feat_actions import FeatureAction, spend, used_up, uses_of
from tussle.rules.d20.features.smite import SMITE, SMITES, takes_effect
from tussle.rules.d20.harm.damage import UNREDUCED
from tussle.rules.d20.turns.costs import SWIFT
from tussle.rules.pf1 import NAME

_NAMED: Final = 1
_STRUCK: Final = 2


def is_named(owner: Combatant, kind: str, foe: Combatant) -> bool:
    return owner.counter(f"{kind} {foe.name}") > 0


class Smite(smite.Smite):
    """One with an effect that has no bonus to AC is a celestial or fiendish beast's: it neither
    doubles nor passes damage reduction."""

    def actions(self) -> list[ActionRule]:
        return [NameFoe(self.kind)]

    def _is_paladins(self, owner: Combatant) -> bool:
        feature = feature_of_kind(owner, self.kind)
        effect = None if feature is None else feature.effect
        return effect is None or any(each.stat == "ac" for each in effect.modifiers)

    def is_smiting(self, state: State, owner: Combatant, foe: Combatant, attack: Attack) -> bool:
        return is_named(owner, self.kind, foe)

    def damage(self, owner: Combatant, foe: Combatant) -> int:
        creature, side = foe.creature, self.kind.removeprefix("smite ")
        hated = creature.type == "dragon" or (
            creature.type == "outsider" and side in creature.subtypes
        )
        hated = hated or (creature.type == "undead" and side == "evil")
        first = owner.counter(f"{self.kind} {foe.name}") == _NAMED
        return super().damage(owner, foe) * (
            2 if hated and first and self._is_paladins(owner) else 1
        )

    def adjust_ac(
        self, tally: Tally, state: State, owner: Combatant, attacker: Combatant, denied: bool
    ) -> None:
        if is_named(owner, self.kind, attacker):
            parts = [*owner.creature.ac_parts, *modifiers_on(state, owner)]
            had = max([each.amount for each in parts if each.type == "deflection"], default=0)
            tally.add(self.kind, max(0, self.bonus(owner, "ac") - had), SMITE)

    def adjust_blow(self, blow: Blow, state: State, owner: Combatant, target: Combatant) -> None:
        if is_named(owner, self.kind, target) and self._is_paladins(owner):
            blow.qualities = blow.qualities | {UNREDUCED}

    def follows_hit(self, state: State, feature: Feature, hit: Step) -> bool:
        return state.get(hit.actor).counter(f"{self.kind} {hit.target}") == _NAMED

    def resolve(self, table: Table, state: State, feature: Feature, step: Step) -> None:
        state.get(step.actor).set_counter(f"{self.kind} {step.target}", _STRUCK)


class NameFoe(FeatureAction):
    rule: str = SMITE
    costs: Cost = SWIFT
    needs_target: bool = True
    tags: frozenset[Tag] = tagged("mental")

    def __init__(self, feat: str) -> None:
        self.feat = feat
        self.kind = feat.replace(" ", "-")

    def feat_refusal(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        if is_named(actor, self.feat, state.get(action.target)):
            return Refusal(SMITE, "already-in-use", actor=actor.name, feature=self.feat)
        return used_up(actor, self.feat, uses_of(actor, self.feat), SMITE)

    def perform(self, table: Table, state: State, actor: Combatant, action: Action) -> None:
        foe = state.get(action.target)
        table.note(USES, actor, foe, feature=self.feat, rule=SMITE)
        spend(table, actor, self.feat, uses_of(actor, self.feat))
        if takes_effect(table, self.feat, actor, foe):
            actor.set_counter(f"{self.feat} {foe.name}", _NAMED)


for _kind in SMITES:
    register(Smite(_kind), NAME)
