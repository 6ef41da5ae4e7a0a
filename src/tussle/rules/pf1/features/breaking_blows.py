"""The feats that spend Stunning Fist on a held foe: Stunning Pin and the three breakers."""

from dataclasses import replace
from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.edition import ActionRule, Cost, Refusal
from tussle.engine.register import Choice
from tussle.engine.state import State
from tussle.engine.steps import Step
from tussle.engine.table import Table
from tussle.model.action import Action
from tussle.model.attacks import Damage
from tussle.model.dice import Dice
from tussle.model.effects import BLEED, AbilityLoss, Effect
from tussle.model.features import Feature
from tussle.rules.d20.attack.attack_roll import STOPPED_SHORT, STRIKE_STEP
from tussle.rules.d20.attack.weapon_damage import is_immune_to_criticals
from tussle.rules.d20.body.checks import saves
from tussle.rules.d20.body.conditions import is_conscious, is_helpless, is_there
from tussle.rules.d20.body.modifiers import ABILITY_DAMAGE, ability_score
from tussle.rules.d20.body.weapons import unarmed_strike
from tussle.rules.d20.feature_rule import FeatureRule, has_feature, register
from tussle.rules.d20.features.feat_actions import level_dc, needs_feat, spend, used_up
from tussle.rules.d20.features.stunning_fist import STUNNING_FIST, StunningBlow
from tussle.rules.d20.harm.ability_damage import can_lose, damage_ability
from tussle.rules.d20.harm.effects import LOSS_ROLL, UNAFFECTED, apply_effect
from tussle.rules.d20.turns.costs import FREE
from tussle.rules.pf1 import NAME
from tussle.rules.pf1.grapple.holds import is_grappled, is_pinned
from tussle.rules.pf1.grapple.pins import Pin
from tussle.rules.pf1.reactions import Reaction
from tussle.rules.pf1.wrestling import JAW_BROKEN

BONEBREAKER: Final = "feature.bonebreaker"
NECKBREAKER: Final = "feature.neckbreaker"

WHICH_ABILITY: Final = Choice(BONEBREAKER, "ability-to-break")

_FIST: Final = "stunning fist"


def _may_stun(owner: Combatant) -> bool:
    if not has_feature(owner, _FIST) or _FIST in owner.marks:
        return False
    return used_up(owner, _FIST, StunningBlow().most_uses(owner), STUNNING_FIST) is None


def _strike(
    table: Table, state: State, owner: Combatant, foe: Combatant, flag: str, penalty: int
) -> None:
    owner.mark(_FIST)
    spend(table, owner, _FIST, StunningBlow().most_uses(owner))
    fist = unarmed_strike(owner.creature)
    blow = replace(fist, bonus=fist.bonus + penalty)
    state.push(Step(STRIKE_STEP, owner.name, foe.name, frozenset([flag]), blow))


def _succumbs(table: Table, state: State, owner: Combatant, foe: Combatant, kind: str) -> bool:
    """Roll the save against Stunning Fist."""
    if not is_there(foe):
        return False
    if is_immune_to_criticals(state, foe):
        table.note(UNAFFECTED, owner, foe, effect=kind)
        return False
    return not saves(table, state, foe, "fort", level_dc(owner, "wis"))


def _break(table: Table, state: State, owner: Combatant, foe: Combatant, dice: Dice) -> int:
    """Damage Strength or Dexterity, and return what the score could not take."""
    ability = table.choose(WHICH_ABILITY, owner, ["str", "dex"], foe)
    left = ability_score(state, foe, ability)
    if left is None or not can_lose(state, foe, AbilityLoss(ability, dice)):
        table.note(UNAFFECTED, owner, foe, effect=ABILITY_DAMAGE)
        return 0
    amount = table.damage(LOSS_ROLL, owner, dice, table.tally(ability, 0), foe)
    if left:
        damage_ability(table, state, foe, ability, min(left, amount))
    return max(0, amount - left)


class StunningPin(Reaction):
    kind: str = "stunning pin"
    moments: tuple[str, ...] = ("maintained",)

    def applies(self, state: State, owner: Combatant, foe: Combatant, step: Step) -> bool:
        pinned = step.action is not None and isinstance(
            state.edition.actions[step.action.kind], Pin
        )
        return pinned and _may_stun(owner) and is_conscious(foe)

    def act(self, table: Table, state: State, owner: Combatant, foe: Combatant) -> None:
        _strike(table, state, owner, foe, "stunning-fist", 0)


class Neckbreaker(Reaction):
    kind: str = "neckbreaker"
    moments: tuple[str, ...] = ("seized", "maintained")
    costs: Cost = FREE

    def applies(self, state: State, owner: Combatant, foe: Combatant, step: Step) -> bool:
        at_its_mercy = is_helpless(foe) or is_pinned(state, foe)
        vulnerable = foe.size <= owner.size and not is_immune_to_criticals(state, foe)
        return at_its_mercy and vulnerable and _may_stun(owner)

    def act(self, table: Table, state: State, owner: Combatant, foe: Combatant) -> None:
        _strike(table, state, owner, foe, self.kind, -5)

    def follows_hit(self, state: State, feature: Feature, hit: Step) -> bool:
        return self.kind in hit.flags and STOPPED_SHORT not in hit.flags

    def resolve(self, table: Table, state: State, feature: Feature, step: Step) -> None:
        owner, foe = state.get(step.actor), state.get(step.target)
        if step.attack is None:
            super().resolve(table, state, feature, step)
        elif _succumbs(table, state, owner, foe, self.kind):
            rest = _break(table, state, owner, foe, Dice(2, 6))
            if rest:
                damage_ability(table, state, foe, "con", rest)


class BreakingBlow(StunningBlow):
    """A Stunning Fist attempt with another effect. Its kind is its feat."""

    def __init__(self, feat: str) -> None:
        self.kind = feat
        self.rule = f"feature.{feat}"

    def candidates(self, state: State, actor: Combatant) -> list[Action]:
        return super().candidates(state, actor) if has_feature(actor, self.kind) else []

    def target_refusal(self, state: State, actor: Combatant, target: Combatant) -> Refusal | None:
        refused = needs_feat(actor, self.kind, self.rule)
        exposed = (
            is_grappled(state, target) or is_helpless(target) or "stunned" in target.conditions
        )
        if refused is None and not exposed:
            return Refusal(self.rule, "wrong-target-for", target=target.name, feature=self.kind)
        return refused or super().target_refusal(state, actor, target)


class Breaker(FeatureRule):
    def actions(self) -> list[ActionRule]:
        return [BreakingBlow(self.kind)]

    def follows_hit(self, state: State, feature: Feature, hit: Step) -> bool:
        return self.kind in hit.flags and STOPPED_SHORT not in hit.flags


class Jawbreaker(Breaker):
    kind: str = "jawbreaker"

    def resolve(self, table: Table, state: State, feature: Feature, step: Step) -> None:
        owner, foe = state.get(step.actor), state.get(step.target)
        if _succumbs(table, state, owner, foe, self.kind):
            tags, bleed = frozenset([BLEED, JAW_BROKEN]), (Damage(Dice(1, 4)),)
            wound = Effect(
                self.kind, conditions=("silenced",), damage=bleed, each_round=True, tags=tags
            )
            apply_effect(table, state, owner, [foe], wound)


class Bonebreaker(Breaker):
    kind: str = "bonebreaker"

    def resolve(self, table: Table, state: State, feature: Feature, step: Step) -> None:
        owner, foe = state.get(step.actor), state.get(step.target)
        if _succumbs(table, state, owner, foe, self.kind):
            _break(table, state, owner, foe, Dice(1, 6))


register(StunningPin(Choice("feature.stunning-pin", "stunning-pin", reaction=True)), NAME)
register(Neckbreaker(Choice(NECKBREAKER, "neckbreaker", reaction=True)), NAME)
register(Jawbreaker(), NAME)
register(Bonebreaker(), NAME)
