"""A puddle of lava, and a spit that takes the acid out of a bite."""

from dataclasses import replace
from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.edition import ActionRule, Cost, Refusal
from tussle.engine.state import State
from tussle.engine.table import Table
from tussle.model.action import Action
from tussle.model.effects import Zone
from tussle.rules.d20.feature_rule import Blow, FeatureRule, feature_of_kind, register
from tussle.rules.d20.features.feat_actions import FeatureAction, spend, spent, used_up
from tussle.rules.d20.features.triggered import Triggered
from tussle.rules.d20.harm.zones import lay_zone
from tussle.rules.d20.space.geometry import squares_of
from tussle.rules.d20.space.grid import square_of
from tussle.rules.d20.turns.costs import FULL_ROUND

LAVA_PUDDLE: Final = "lava puddle"
DEPLETING_SPIT: Final = "depleting spit"


class SpewLava(FeatureAction):
    kind: str = "lava-puddle"
    feat: str = LAVA_PUDDLE
    rule: str = "feature.lava-puddle"
    costs: Cost = FULL_ROUND

    def offered(self, state: State, actor: Combatant) -> list[Action]:
        return [Action(self.kind)] if state.grid else []

    def feat_refusal(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        feature = self.feature(actor)
        return used_up(actor, feature.name, feature.uses, self.rule)

    def perform(self, table: Table, state: State, actor: Combatant, action: Action) -> None:
        feature = self.feature(actor)
        spend(table, actor, feature.name, feature.uses)
        if state.grid and feature.effect is not None:
            puddle = replace(feature.effect, zone=Zone(actor.creature.hit_dice, difficult=True))
            lay_zone(table, state, actor, puddle, square_of(actor))
            filled = frozenset(squares_of(actor.x, actor.y, actor.span))
            state.zones = (*state.zones[:-1], replace(state.zones[-1], squares=filled))


class LavaPuddle(FeatureRule):
    kind: str = LAVA_PUDDLE

    def actions(self) -> list[ActionRule]:
        return [SpewLava()]


class DepletingSpit(Triggered):
    kind: str = DEPLETING_SPIT

    def adjust_blow(self, blow: Blow, state: State, owner: Combatant, target: Combatant) -> None:
        spit = feature_of_kind(owner, self.kind)
        if spit is not None and spit.effect is not None and spent(owner, spit.name):
            gone = [part.energy for part in spit.effect.damage]
            kept = [part for part in blow.attack.extra if part.energy not in gone]
            blow.attack = replace(blow.attack, extra=tuple(kept))


register(LavaPuddle())
register(DepletingSpit())
