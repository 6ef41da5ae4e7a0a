"""Turning and rebuking undead. The feature's `amount` is the cleric level."""

from typing import Final

from tussle.engine.action_tags import Tag, tagged
from tussle.engine.combatant import DEAD, Combatant
from tussle.engine.edition import ActionRule, Refusal
from tussle.engine.register import Note, Roll, Seen
from tussle.engine.state import State
from tussle.engine.table import Table
from tussle.model.action import Action
from tussle.model.dice import Dice
from tussle.model.features import Feature
from tussle.rules.d20.body.checks import ability_bonus
from tussle.rules.d20.body.modifiers import current_modifier
from tussle.rules.d20.feature_rule import FeatureRule, has_feature, register
from tussle.rules.d20.features.feat_actions import USES_FEAT, FeatureAction, spend, used_up
from tussle.rules.d20.features.undead_sway import (
    REBUKED,
    TURNED,
    TURNING,
    command,
    resistance,
    undead_foes,
)
from tussle.rules.d20.harm.effects import apply_effect
from tussle.rules.d20.harm.health import set_health
from tussle.rules.d20.harm.lasting import end_invisibility
from tussle.rules.dnd35 import NAME

TURNING_CHECK: Final = Roll(TURNING, "turning-check")
TURNING_DAMAGE: Final = Roll(TURNING, "turning-damage")
UNMOVED: Final = Note(TURNING, "unturned", seen=Seen())

_STEPS: Final = [1, 4, 7, 10, 13, 16, 19, 22]  # each that the check reaches is one more Hit Die


def hit_dice_of(undead: Combatant) -> int:
    return undead.creature.hit_dice + resistance(undead)


def level_of(actor: Combatant, feature: Feature) -> int:
    return feature.amount + int(has_feature(actor, "improved turning"))


class Turning(FeatureRule):
    def __init__(self, kind: str) -> None:
        self.kind = kind

    def actions(self) -> list[ActionRule]:
        return [Present(self.kind)]


class Present(FeatureAction):
    rule: str = TURNING
    trigger: str = "attacks"
    tags: frozenset[Tag] = tagged("hostile", "special-ability")

    def __init__(self, feat: str) -> None:
        self.feat = feat
        self.kind = feat.replace(" ", "-")

    def feat_refusal(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        if not undead_foes(state, actor, 60, action):
            return Refusal(TURNING, "no-undead-near", feet=60)
        return used_up(actor, self.feat, self.feature(actor).uses, TURNING)

    def perform(self, table: Table, state: State, actor: Combatant, action: Action) -> None:
        feature = self.feature(actor)
        level, foes = level_of(actor, feature), undead_foes(state, actor, 60, action)
        table.note(USES_FEAT, actor, feature=self.feat, rule=TURNING)
        spend(table, actor, self.feat, feature.uses)
        check = table.total(
            TURNING_CHECK, actor, ability_bonus(state, actor, "cha", table.listening), _STEPS
        )
        most = level - 4 + len([least for least in _STEPS if check >= least])
        left = 0
        if any(hit_dice_of(foe) <= most for foe in foes):
            left = table.roll(
                TURNING_DAMAGE, actor, Dice(2, 6, level + current_modifier(state, actor, "cha"))
            )
        for foe in foes:
            if hit_dice_of(foe) <= min(most, left):
                left -= hit_dice_of(foe)
                self._sway(table, state, actor, foe, level)
            else:
                table.note(UNMOVED, actor, foe)
        end_invisibility(table, state, actor)

    def _sway(
        self, table: Table, state: State, actor: Combatant, foe: Combatant, level: int
    ) -> None:
        overwhelmed = 2 * hit_dice_of(foe) <= level
        if self.feat == "rebuke undead":
            if not (overwhelmed and command(table, actor, foe, level)):
                apply_effect(table, state, actor, [foe], REBUKED)
        elif overwhelmed:
            set_health(table, state, foe, DEAD)
        else:
            apply_effect(table, state, actor, [foe], TURNED)


register(Turning("turn undead"), NAME)
register(Turning("rebuke undead"), NAME)
