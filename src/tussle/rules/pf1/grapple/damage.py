"""Hurting a held foe, as the hold is maintained."""

from dataclasses import replace

from tussle.engine.action_tags import Tag, tagged
from tussle.engine.combatant import Combatant
from tussle.engine.edition import Refusal
from tussle.engine.holds import Hold
from tussle.engine.state import State
from tussle.engine.table import Table
from tussle.model.action import Action
from tussle.model.attacks import NATURAL, TWO_HANDED, Attack
from tussle.rules.d20.attack.attack_bonus import is_nonlethal
from tussle.rules.d20.attack.targeting import no_such_weapon
from tussle.rules.d20.attack.weapon_damage import DOUBLED
from tussle.rules.d20.body.weapons import WEAPONS, all_attacks, at_hand, find_attack, unarmed_strike
from tussle.rules.d20.features.feat_actions import USES_FEAT
from tussle.rules.pf1.grapple.grabbing import GRAB
from tussle.rules.pf1.grapple.hold_damage import DAMAGE, HURTS, push_hold_damage
from tussle.rules.pf1.grapple.holds import control_of
from tussle.rules.pf1.grapple.maintaining import Maintain, limb_of, opponents
from tussle.rules.pf1.wrestling import LASHED, whip_of, wrestling_rules


def grappling_weapons(actor: Combatant) -> list[Attack]:
    """pf.damage: what it could hurt a held foe with, the hardest blow first."""
    usable = [
        attack
        for attack in all_attacks(actor.creature)
        if at_hand(actor, attack) and not attack.range and attack.grip != TWO_HANDED
    ]
    fist = unarmed_strike(actor.creature)
    if fist not in usable and (actor.creature.type == "humanoid" or not usable):
        usable.append(fist)
    return sorted(usable, key=lambda attack: -attack.damage.average())


class GrappleDamage(Maintain):
    """`name` is the weapon; without one, the limb that holds or else the hardest blow."""

    kind: str = "grapple-damage"
    rule: str = DAMAGE
    accepts: tuple[str, ...] = ("lethal", "nonlethal", "flanking")
    trigger: str = "attacks"
    goal: str = HURTS.type
    tags: frozenset[Tag] = tagged("hostile", "in-hold")

    def candidates(self, state: State, actor: Combatant) -> list[Action]:
        return [
            Action(self.kind, name, weapon.name)
            for name in opponents(state, actor)
            for weapon in grappling_weapons(actor)[: None if control_of(state, actor, name) else 1]
        ]

    def impossible(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        return super().impossible(state, actor, action) or no_such_weapon(actor, action)

    def refusal(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        hold, weapon = (
            control_of(state, actor, action.target),
            find_attack(actor.creature, action.name),
        )
        if hold is None or weapon is None:
            return None
        if weapon.range or weapon.grip == TWO_HANDED:
            return Refusal(DAMAGE, "pf-needs-one-hand", actor=actor.name, weapon=weapon.name)
        if not at_hand(actor, weapon):
            return Refusal(WEAPONS, "not-in-hand", actor=actor.name, weapon=weapon.name)
        limb = limb_of(state, actor, hold)
        if (
            limb
            and limb.damage.count
            and limb.name != weapon.name
            and not _limb_damage_stacks(state)
        ):
            return Refusal(GRAB, "pf-limb-damage-only", "pf-grab-damage", weapon=limb.name)
        return None

    def succeed(self, table: Table, state: State, hold: Hold, action: Action) -> None:
        holder, victim = state.get(hold.holder), state.get(hold.victim)
        limb = limb_of(state, holder, hold)
        if limb is not None and not limb.damage.count:
            limb = None
        if LASHED in hold.marks:
            limb = None
            action = replace(action, name=(whip_of(holder) or unarmed_strike(holder.creature)).name)
        weapon = find_attack(holder.creature, action.name) or limb or grappling_weapons(holder)[0]
        because = DAMAGE if limb is None or _limb_damage_stacks(state) else GRAB
        setting = "" if limb is None else "pf-grab-damage"
        flags, nonlethal = action.options, is_nonlethal(weapon, action.options)
        for code in wrestling_rules(holder):
            if weapon.grip != NATURAL and code.doubles_damage(state, holder, victim, nonlethal):
                table.note(USES_FEAT, holder, feature=code.kind)
                flags = flags | {DOUBLED}
        push_hold_damage(state, holder, victim, weapon, because, flags, setting)
        if _limb_damage_stacks(state):
            self.push_limb_damage(state, hold, action.options)


def _limb_damage_stacks(state: State) -> bool:
    return state.settings["pf-grab-damage"] == "stacks"
