"""Hurting an opponent by a check: bodily, or with its own weapon."""

from dataclasses import replace
from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.edition import Refusal
from tussle.engine.register import Note, Roll, Seen, rule
from tussle.engine.state import State
from tussle.engine.steps import Step
from tussle.engine.table import Table
from tussle.model.action import Action
from tussle.model.attacks import LIGHT, Attack
from tussle.rules.d20.attack.attack_roll import BORROWED, HIT, STRIKE_STEP
from tussle.rules.d20.body.weapons import find_attack, unarmed_strike
from tussle.rules.dnd35.grapple.check import bonus_against, wins, wins_with
from tussle.rules.dnd35.grapple.hold_action import HoldAction
from tussle.rules.dnd35.grapple.hold_damage import (
    after_other_check,
    holding_limb,
    push_constrict,
    push_hold_damage,
    push_limb_damage,
)
from tussle.rules.dnd35.grapple.holds import opponents
from tussle.rules.dnd35.manoeuvres import touch_attack

DAMAGE: Final = rule("grapple.damage")
USE_WEAPON: Final = rule("grapple.use-weapon")
DAMAGE_CHECK: Final = Roll(DAMAGE, "grapple-damage")
WEAPON_CHECK: Final = Roll(USE_WEAPON, "grapple-use-weapon")
OVERPOWERS: Final = Note(DAMAGE, "overpowers", seen=Seen())

LETHAL: Final = frozenset(["lethal"])
_NONLETHAL: Final = frozenset(["nonlethal"])


def _is_monk(combatant: Combatant) -> bool:
    return "monk" in combatant.creature.traits


class GrappleDamage(HoldAction):
    """Nonlethal unless it says "lethal"; a monk's is lethal unless it says "nonlethal"."""

    kind: str = "grapple-damage"
    rule: str = DAMAGE
    accepts: tuple[str, ...] = ("lethal", "nonlethal")
    goal: str = OVERPOWERS.type

    def candidates(self, state: State, actor: Combatant) -> list[Action]:
        found = []
        for foe in opponents(state, actor):
            found.append(Action(self.kind, foe.name))
            if holding_limb(state, actor, foe) is None:
                other_way = _NONLETHAL if _is_monk(actor) else LETHAL
                found.append(Action(self.kind, foe.name, options=other_way))
        return found

    def resolve(
        self, table: Table, state: State, actor: Combatant, action: Action, penalty: int
    ) -> None:
        target = state.get(action.target)
        limb = holding_limb(state, actor, target)
        asked = "lethal" in action.options
        bonus = bonus_against(state, actor, target, table.listening, penalty)
        if asked and limb is None and not _is_monk(actor):
            bonus.add("lethal", -4, DAMAGE)
        if not wins_with(table, state, DAMAGE_CHECK, actor, bonus, target):
            return
        table.note(OVERPOWERS, actor, target)
        push_constrict(state, actor, target)
        if limb is not None:
            push_limb_damage(state, actor, target, limb)
        else:
            lethal = asked or (_is_monk(actor) and "nonlethal" not in action.options)
            fist = unarmed_strike(actor.creature)
            push_hold_damage(state, actor, target, fist, DAMAGE, LETHAL if lethal else _NONLETHAL)


def _light_weapon_of(owner: Combatant, name: str) -> Attack | None:
    for held in owner.wielding:
        weapon = find_attack(owner.creature, held)
        if weapon is not None and weapon.grip == LIGHT and name in ("", held):
            return weapon
    return None


def _in_other_hands(weapon: Attack, owner: Combatant, user: Combatant) -> Attack:
    """The weapon's dice, with the user's own base attack bonus and Strength."""
    strength = user.creature.modifier("str")
    own = owner.creature.modifier("str")
    share = own if own < 0 and weapon.strength else max(0, own) * weapon.strength // 2
    return replace(
        weapon,
        bonus=touch_attack(user, weapon.name).bonus,
        damage=weapon.damage.plus(strength - share),
        range=0,
        thrown=False,
        finesse=False,
        strength=2,
    )


class UseWeapon(HoldAction):
    """`name` is the opponent's weapon, where it holds two."""

    kind: str = "use-weapon"
    rule: str = USE_WEAPON
    goal: str = HIT.type

    def candidates(self, state: State, actor: Combatant) -> list[Action]:
        return [
            Action(self.kind, foe.name, name)
            for foe in opponents(state, actor)
            for name in foe.wielding
        ]

    def impossible(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        refused = super().impossible(state, actor, action)
        if refused is None and _light_weapon_of(state.get(action.target), action.name) is None:
            return Refusal(USE_WEAPON, "no-light-weapon-to-use", target=action.target)
        return refused

    def resolve(
        self, table: Table, state: State, actor: Combatant, action: Action, penalty: int
    ) -> None:
        target = state.get(action.target)
        weapon = _light_weapon_of(target, action.name)
        assert weapon is not None
        if wins(table, state, WEAPON_CHECK, actor, target, penalty):
            attack, flags = _in_other_hands(weapon, target, actor), action.options | {BORROWED}
            state.push(Step(STRIKE_STEP, actor.name, target.name, flags, attack, penalty=penalty))
            after_other_check(state, actor, target)
