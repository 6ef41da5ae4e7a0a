"""Sunder and feint as 3.5 rolls them."""

from dataclasses import replace
from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.edition import Refusal
from tussle.engine.register import Roll
from tussle.engine.state import State
from tussle.engine.steps import Step
from tussle.engine.table import Table
from tussle.engine.tally import Tally
from tussle.model.action import Action
from tussle.model.attacks import LIGHT, TWO_HANDED, UNARMED, Attack
from tussle.rules.d20.actions import feint, sunder
from tussle.rules.d20.actions.feint import bluff_bonus
from tussle.rules.d20.actions.manoeuvre import Contest
from tussle.rules.d20.actions.sunder import SUNDER, item_aimed_at
from tussle.rules.d20.attack.attack_bonus import BARE_ROLL, attack_bonus
from tussle.rules.d20.attack.feints import FEINT
from tussle.rules.d20.body.checks import skill_bonus
from tussle.rules.d20.body.equipment import CARRIED
from tussle.rules.d20.body.modifiers import current_modifier
from tussle.rules.d20.body.weapons import find_attack
from tussle.rules.d20.feature_rule import add_bonuses
from tussle.rules.dnd35.manoeuvres import touch_attack

SUNDER_ROLL: Final = Roll(SUNDER, "sunder")
GEAR_ROLL: Final = Roll(SUNDER, "sunder-gear", naturals=True)
FEINT_ROLL: Final = Roll(FEINT, "feint")

_CARRIED_AC: Final = 14  # of a Diminutive object, before its bearer's Dexterity


def _sunder_bonus(
    table: Table, state: State, who: Combatant, foe: Combatant, weapon: Attack, step: Step
) -> Tally:
    gripped = replace(weapon, range=0, finesse=True) if weapon.range else weapon
    bonus = attack_bonus(state, who, foe, gripped, step, table.listening)
    if weapon.grip == TWO_HANDED and not weapon.range:
        bonus.add("two-handed weapon", 4, SUNDER)
    elif weapon.grip in (LIGHT, UNARMED):
        bonus.add("light weapon", -4, SUNDER)
    bonus.add("size", 4 * max(0, who.size - foe.size), SUNDER)
    return bonus


class Sunder(sunder.Sunder):
    def target_refusal(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        weapon = self.weapon(actor, action)
        blunt_or_edged = not weapon.qualities.isdisjoint(["slashing", "bludgeoning"])
        if "piercing" in weapon.qualities and not blunt_or_edged:
            return Refusal(SUNDER, "only-pierces", weapon=weapon.name)
        return super().target_refusal(state, actor, action)

    def contest(self, table: Table, state: State, attempt: Step, damage: int) -> Contest:
        actor, target, weapon = state.get(attempt.actor), state.get(attempt.target), attempt.attack
        assert weapon is not None
        item = item_aimed_at(target, attempt.flags)
        if item in CARRIED:
            bonus = attack_bonus(state, actor, target, weapon, attempt, table.listening)
            add_bonuses(bonus, actor, "sunder")
            armor = table.tally("AC", _CARRIED_AC + current_modifier(state, target, "dex"))
            return Contest(bool(table.check(GEAR_ROLL, actor, bonus, armor, target)))
        bonus = _sunder_bonus(table, state, actor, target, weapon, attempt)
        add_bonuses(bonus, actor, "sunder")
        held = find_attack(target.creature, item) or touch_attack(target, item)
        defence = _sunder_bonus(table, state, target, actor, held, Step(BARE_ROLL, attack=held))
        return Contest(table.opposed(SUNDER_ROLL, actor, bonus, target, defence))


class Feint(feint.Feint):
    def contest(self, table: Table, state: State, attempt: Step, damage: int) -> Contest:
        actor, target = state.get(attempt.actor), state.get(attempt.target)
        defence = skill_bonus(state, target, "sense motive", table.listening)
        defence.add("base attack", target.creature.bab, FEINT)
        bonus = bluff_bonus(state, actor, target, table.listening)
        return Contest(table.opposed(FEINT_ROLL, actor, bonus, target, defence))
