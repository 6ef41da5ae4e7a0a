"""core.conditions: ability damage, kept as one effect."""

from typing import Final

from tussle.engine.combatant import ActiveEffect, Combatant
from tussle.engine.register import Note
from tussle.engine.state import State
from tussle.engine.table import Table
from tussle.model.effects import UNTYPED, Effect, Modifier
from tussle.rules.d20.body.conditions import CONDITIONS
from tussle.rules.d20.body.modifiers import ABILITY_DAMAGE
from tussle.rules.d20.harm.effects import set_effects

WEAKENED: Final = Note(CONDITIONS, "ability-damage")
RESTORED: Final = Note(CONDITIONS, "ability-healed")


def ability_damage_of(combatant: Combatant) -> dict[str, int]:
    return {
        modifier.stat: -modifier.amount
        for active in combatant.effects
        if active.effect.name == ABILITY_DAMAGE
        for modifier in active.effect.modifiers
    }


def damage_ability(
    table: Table, state: State, target: Combatant, ability: str, amount: int
) -> None:
    if amount <= 0 or ability not in target.creature.abilities:
        return
    table.note(WEAKENED, target, ability=ability, amount=amount)
    _shift_ability_damage(table, state, target, ability, amount)


def restore_ability(
    table: Table, state: State, target: Combatant, ability: str, amount: int
) -> None:
    regained = min(amount, ability_damage_of(target).get(ability, 0))
    if regained:
        table.note(RESTORED, target, ability=ability, amount=regained)
        _shift_ability_damage(table, state, target, ability, -regained)


def _shift_ability_damage(
    table: Table, state: State, target: Combatant, ability: str, by: int
) -> None:
    totals = ability_damage_of(target)
    totals[ability] = totals.get(ability, 0) + by
    lost = [Modifier(name, -n, UNTYPED, ABILITY_DAMAGE) for name, n in totals.items() if n]
    kept = [active for active in target.effects if active.effect.name != ABILITY_DAMAGE]
    if lost:
        kept.append(ActiveEffect(Effect(ABILITY_DAMAGE, tuple(lost))))
    set_effects(table, state, target, tuple(kept))
