"""Rulings on figures: damage, healing, a save, a number set outright."""

from dataclasses import replace
from typing import Final

from tussle.engine.combatant import DEAD, HEALTHY, Combatant
from tussle.engine.register import Roll
from tussle.engine.state import State
from tussle.engine.table import Table
from tussle.model.action import Action
from tussle.model.attacks import ENERGIES
from tussle.model.dice import Dice
from tussle.model.effects import ABILITIES, SAVES
from tussle.rules.d20.body.checks import saves
from tussle.rules.d20.harm import lasting
from tussle.rules.d20.harm.ability_damage import damage_ability, restore_ability
from tussle.rules.d20.harm.damage import UNREDUCED, hurt
from tussle.rules.d20.harm.health import heal
from tussle.rules.d20.rulings.ruling import OVERRIDE, Ruling
from tussle.rules.d20.turns.initiative import place_by_count

NUMBERS: Final = ["hp", "nonlethal", "temporary-hp", "initiative", "height"]
RULING_ROLL: Final = Roll(OVERRIDE, "ruling-dice")


class RolledRuling(Ruling):
    """With dice as its `value`, they are rolled once for all, in place of `amount`."""

    counts_up: bool = True
    takes_dice: bool = True

    def perform(self, table: Table, state: State, actor: Combatant, action: Action) -> None:
        if isinstance(action.value, Dice):
            rolled = table.roll(RULING_ROLL, None, action.value)
            action = replace(action, amount=max(1, rolled), value=None)
        super().perform(table, state, actor, action)


class DealDamage(RolledRuling):
    """`name` is an energy, or an ability to damage. With "weapon", damage reduction applies."""

    kind: str = "damage"
    accepts: tuple[str, ...] = ("nonlethal", "weapon")
    names: tuple[str, ...] = ("", *ENERGIES, *ABILITIES)

    def change(self, table: Table, state: State, subject: Combatant, action: Action) -> None:
        amount = action.amount
        if action.name in ABILITIES:
            damage_ability(table, state, subject, action.name, amount)
            return
        qualities = frozenset([] if "weapon" in action.options else [UNREDUCED])
        nonlethal = "nonlethal" in action.options
        hurt(table, state, None, subject, amount, action.name, qualities, nonlethal, OVERRIDE)


class Heal(RolledRuling):
    """`name` is the ability, where it is ability damage that heals."""

    kind: str = "heal"
    names: tuple[str, ...] = ("", *ABILITIES)

    def change(self, table: Table, state: State, subject: Combatant, action: Action) -> None:
        if action.name:
            restore_ability(table, state, subject, action.name, action.amount)
        else:
            heal(table, state, subject, action.amount, OVERRIDE)


class CallForSave(Ruling):
    """`amount` is the DC."""

    kind: str = "save"
    names: tuple[str, ...] = tuple(SAVES)

    def change(self, table: Table, state: State, subject: Combatant, action: Action) -> None:
        saves(table, state, subject, action.name, action.amount)


class SetNumber(Ruling):
    kind: str = "set"
    names: tuple[str, ...] = tuple(NUMBERS)

    def change(self, table: Table, state: State, subject: Combatant, action: Action) -> None:
        if action.name == "initiative":
            subject.initiative = action.amount
            place_by_count(state, subject)
            return
        if action.name == "hp":
            subject.hp = action.amount
            if subject.health == DEAD:
                subject.health = HEALTHY
        elif action.name == "nonlethal":
            subject.nonlethal = max(0, action.amount)
        elif action.name == "height":
            subject.height = max(0, action.amount)
        else:
            subject.temporary_hp = max(0, action.amount)
        lasting.update_figures(table, state, subject)
