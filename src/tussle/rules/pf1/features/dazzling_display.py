"""Dazzling Display, which leaves foes shaken, and Shatter Defenses, which profits by it."""

from dataclasses import replace
from typing import Final

from tussle.engine.action_tags import Tag, tagged
from tussle.engine.combatant import Combatant
from tussle.engine.edition import ActionRule, Cost
from tussle.engine.register import Roll
from tussle.engine.state import State
from tussle.engine.steps import Step
from tussle.engine.table import Table
from tussle.model.action import Action
from tussle.model.effects import Effect
from tussle.model.features import Feature
from tussle.rules.d20.attack.targeting import targets_for
from tussle.rules.d20.body.checks import skill_bonus
from tussle.rules.d20.body.conditions import first_of, is_conscious
from tussle.rules.d20.body.immunities import can_affect
from tussle.rules.d20.feature_rule import FeatureRule, register
from tussle.rules.d20.features.feat_actions import USES_FEAT, FeatAction
from tussle.rules.d20.harm.effects import apply_effect
from tussle.rules.d20.space.grid import distance
from tussle.rules.d20.space.sight import is_unseen, walled_off
from tussle.rules.d20.turns.costs import FULL_ROUND
from tussle.rules.pf1 import NAME

DAZZLING_DISPLAY: Final = "feature.dazzling-display"
DEMORALISE: Final = Roll(DAZZLING_DISPLAY, "demoralise")

_SHAKEN: Final = Effect(
    "dazzling display", conditions=("shaken",), tags=frozenset(["fear", "mind-affecting"])
)
_AFRAID: Final = frozenset(["shaken", "frightened", "panicked"])


def audience(state: State, actor: Combatant) -> list[Combatant]:
    """The foes that could be shaken by it."""
    return [
        foe
        for foe in targets_for(state, actor)
        if is_conscious(foe) and distance(state, actor, foe) <= 30
        if not is_unseen(state, foe, actor) and not walled_off(state, foe, actor)
        if can_affect(state, actor, foe, _SHAKEN)
    ]


def _dc(actor: Combatant, foe: Combatant) -> int:
    """The bonus or penalty for size is taken off it, since one roll serves for all."""
    size = 4 * (int(foe.size > actor.size) - int(foe.size < actor.size))
    return 10 + foe.creature.hit_dice + foe.creature.modifier("wis") + size


class DazzlingDisplay(FeatureRule):
    kind: str = "dazzling display"

    def actions(self) -> list[ActionRule]:
        return [Display()]


class Display(FeatAction):
    kind: str = "dazzling-display"
    feat: str = "dazzling display"
    rule: str = DAZZLING_DISPLAY
    costs: Cost = FULL_ROUND
    tags: frozenset[Tag] = tagged("hostile", "needs-hands")

    def perform(self, table: Table, state: State, actor: Combatant, action: Action) -> None:
        table.note(USES_FEAT, actor, feature=self.feat, rule=self.rule)
        total = table.total(
            DEMORALISE, actor, skill_bonus(state, actor, "intimidate", table.listening)
        )
        for foe in audience(state, actor):
            margin = total - _dc(actor, foe)
            if margin >= 0:
                apply_effect(table, state, actor, [foe], replace(_SHAKEN, rounds=1 + margin // 5))


class ShatterDefenses(FeatureRule):
    kind: str = "shatter defenses"

    def follows_hit(self, state: State, feature: Feature, hit: Step) -> bool:
        return bool(first_of(state.get(hit.target), _AFRAID))

    def resolve(self, table: Table, state: State, feature: Feature, step: Step) -> None:
        owner = state.get(step.actor)
        owner.set_counter(f"shatters {step.target} until round", state.round + 1)

    def catches_off_guard(self, state: State, owner: Combatant, target: Combatant) -> bool:
        return owner.counter(f"shatters {target.name} until round") >= max(1, state.round)


register(DazzlingDisplay(), NAME)
register(ShatterDefenses(), NAME)
