"""What the grappled, the pinned and the swallowed may not do."""

from typing import Final

from tussle.engine.action_tags import tagged
from tussle.engine.combatant import Combatant
from tussle.engine.edition import Refusal
from tussle.engine.register import rule
from tussle.engine.state import State
from tussle.model.action import Action
from tussle.model.attacks import TWO_HANDED, Attack
from tussle.rules.d20.actions import move
from tussle.rules.d20.attack.targeting import weapons_named
from tussle.rules.d20.body.holdable import SWALLOWED
from tussle.rules.d20.body.spellbook import spell_of
from tussle.rules.d20.body.weapons import all_attacks, fights_unarmed, is_armed_with, is_held
from tussle.rules.pf1.grapple.hold_damage import SWALLOW_WHOLE
from tussle.rules.pf1.grapple.holds import (
    GRAPPLED,
    PINNED,
    controlled_by,
    held_as,
    is_grappled,
    is_pinned,
)
from tussle.rules.pf1.grapple.magic import casting_refusal
from tussle.rules.pf1.grapple.rakes import full_attack_refusal
from tussle.rules.pf1.wrestling import JAW_BROKEN, LASHED

VICTIM_ACTS: Final = rule("pf.victim-acts")

_WHILE_PINNED: Final = tagged("escapes", "spell", "mental", "timing")
_WHILE_SWALLOWED: Final = _WHILE_PINNED | tagged("from-inside", "handles-item", "stance")


def forbids(state: State, actor: Combatant, action: Action) -> Refusal | None:
    tags = state.edition.actions[action.kind].tags
    if "attack" in tags and (state.holds or state.turn.marks):
        refused = full_attack_refusal(state, actor, "routine" in tags)
        if refused is not None:
            return refused
    if actor.effects and _bites_with_a_broken_jaw(state, actor, action):
        return Refusal("feature.jawbreaker", "jaw-broken", actor=actor.name)
    if not state.holds:
        return None
    if "attack" in tags and _strikes_with_a_busy_whip(state, actor, action):
        return Refusal("feature.greater-whip-mastery", "whip-is-holding", actor=actor.name)
    target = state.named.get(action.target)
    if target is not None and target is not actor and held_as(state, target, SWALLOWED):
        return Refusal(SWALLOW_WHOLE, "pf-is-inside", target=target.name)
    if not is_grappled(state, actor):
        return None
    if is_pinned(state, actor) and not tags & _WHILE_PINNED:
        return Refusal(PINNED, "pf-pinned", actor=actor.name)
    gullet = held_as(state, actor, SWALLOWED)
    if gullet is not None:
        outside = action.target not in ("", actor.name, gullet.holder)
        if outside or not tags & _WHILE_SWALLOWED:
            return Refusal(SWALLOW_WHOLE, "pf-swallowed", actor=actor.name)
    if "moves" in tags:
        return Refusal(GRAPPLED, "pf-cannot-move", actor=actor.name)
    if "spell" in tags:
        return casting_refusal(state, actor, spell_of(actor, action))
    return _two_hands_refusal(state, actor, action)


def _only_with(state: State, actor: Combatant, action: Action, name: str) -> bool:
    weapons = state.edition.actions[action.kind].weapons(actor, action)
    return bool(weapons) and all(weapon.name.endswith(name) for weapon in weapons)


def _bites_with_a_broken_jaw(state: State, actor: Combatant, action: Action) -> bool:
    broken = any(JAW_BROKEN in active.effect.tags for active in actor.effects)
    return broken and _only_with(state, actor, action, "bite")


def _strikes_with_a_busy_whip(state: State, actor: Combatant, action: Action) -> bool:
    busy = any(LASHED in hold.marks for hold in controlled_by(state, actor))
    return busy and _only_with(state, actor, action, "whip")


def _two_hands_refusal(state: State, actor: Combatant, action: Action) -> Refusal | None:
    rule = state.edition.actions[action.kind]
    weapons = rule.weapons(actor, action)
    if not weapons and "needs-hands" in rule.tags and action.name:
        weapons = weapons_named(actor, action)
    if not weapons or not all(_needs_other_hand(state, actor, one) for one in weapons):
        return None
    is_victim = any(hold.victim == actor.name for hold in state.holds)
    because = VICTIM_ACTS if is_victim else GRAPPLED
    return Refusal(because, "pf-needs-one-hand", actor=actor.name, weapon=weapons[0].name)


def _needs_other_hand(state: State, actor: Combatant, weapon: Attack) -> bool:
    """A two-handed weapon, or a second one after the first has struck."""
    if weapon.grip == TWO_HANDED:
        return True
    return is_held(weapon) and any(
        made != weapon.name and made in actor.wielding for made in state.turn.made
    )


def can_strike(state: State, attacker: Combatant, target: Combatant, attack: Attack) -> bool:
    if held_as(state, target, SWALLOWED) or held_as(state, attacker, SWALLOWED):
        return False
    if not is_grappled(state, attacker):
        return True
    return attack.grip != TWO_HANDED and not is_pinned(state, attacker)


def can_threaten(state: State, combatant: Combatant) -> bool:
    """The grappled still flank, given something to strike with in one hand."""
    if not is_grappled(state, combatant):
        return True
    if is_pinned(state, combatant) or held_as(state, combatant, SWALLOWED):
        return False
    return fights_unarmed(combatant.creature) or any(
        is_armed_with(combatant, attack) and attack.grip != TWO_HANDED
        for attack in all_attacks(combatant.creature)
    )


class Move(move.Move):
    """Listed for the grappled even with no foe to go to, so that they see why they cannot."""

    def candidates(self, state: State, actor: Combatant) -> list[Action]:
        if state.holds and is_grappled(state, actor):
            return [Action(self.kind)]
        return super().candidates(state, actor)
