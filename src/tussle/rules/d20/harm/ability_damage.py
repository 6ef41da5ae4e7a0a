"""core.conditions: ability damage, ability drain and negative levels, each kept as one effect."""

from typing import Final

from tussle.engine.active_effects import ActiveEffect
from tussle.engine.combatant import Combatant
from tussle.engine.register import OWN_SIDE, Note
from tussle.engine.state import State
from tussle.engine.table import Table
from tussle.model.effects import AbilityLoss, Effect, Modifier
from tussle.rules.d20.body.conditions import CONDITIONS
from tussle.rules.d20.body.immunities import is_immune
from tussle.rules.d20.body.modifiers import (
    ABILITY_DAMAGE,
    ABILITY_DRAIN,
    NEGATIVE_LEVELS,
    losses_of,
    negative_levels_of,
)
from tussle.rules.d20.harm.lasting import set_effects

WEAKENED: Final = Note(CONDITIONS, "ability-damage", seen=OWN_SIDE)
DRAINED: Final = Note(CONDITIONS, "ability-drain", seen=OWN_SIDE)
RESTORED: Final = Note(CONDITIONS, "ability-healed", seen=OWN_SIDE)
LEVELS_LOST: Final = Note(CONDITIONS, "negative-levels", seen=OWN_SIDE)

_PHYSICAL: Final = ["str", "dex", "con"]
_FOR_EACH_LEVEL: Final = {
    "attack": 1,
    "saves": 1,
    "skills": 1,
    "checks": 1,
    "cmd": 1,
    "hit-points": 5,
}


def can_lose(state: State, target: Combatant, loss: AbilityLoss) -> bool:
    if loss.ability not in target.creature.abilities:
        return False
    if loss.drain:
        return not is_immune(state, target, ABILITY_DRAIN)
    physical = loss.ability in _PHYSICAL and is_immune(state, target, "physical ability damage")
    return not physical and not is_immune(state, target, ABILITY_DAMAGE)


def damage_ability(
    table: Table, state: State, target: Combatant, ability: str, amount: int
) -> None:
    if amount > 0 and ability in target.creature.abilities:
        table.note(WEAKENED, target, ability=ability, amount=amount)
        _shift(table, state, target, ABILITY_DAMAGE, {ability: amount})


def drain_ability(table: Table, state: State, target: Combatant, ability: str, amount: int) -> None:
    if amount > 0 and ability in target.creature.abilities:
        table.note(DRAINED, target, ability=ability, amount=amount)
        _shift(table, state, target, ABILITY_DRAIN, {ability: amount})


def restore_ability(
    table: Table, state: State, target: Combatant, ability: str, amount: int
) -> None:
    """Heal its damage, and with what is left over its drain."""
    for kind in (ABILITY_DAMAGE, ABILITY_DRAIN):
        regained = min(amount, losses_of(target, kind).get(ability, 0))
        if regained:
            amount -= regained
            table.note(RESTORED, target, ability=ability, amount=regained)
            _shift(table, state, target, kind, {ability: -regained})


def add_negative_levels(table: Table, state: State, target: Combatant, levels: int) -> None:
    if levels > 0:
        table.note(LEVELS_LOST, target, amount=levels, total=negative_levels_of(target) + levels)
        changes = {stat: each * levels for stat, each in _FOR_EACH_LEVEL.items()}
        _shift(table, state, target, NEGATIVE_LEVELS, changes)


def _shift(
    table: Table, state: State, target: Combatant, kind: str, changes: dict[str, int]
) -> None:
    totals = losses_of(target, kind)
    for stat, change in changes.items():
        totals[stat] = totals.get(stat, 0) + change
    lost = [Modifier(stat, -total, kind, kind) for stat, total in totals.items() if total]
    kept = [active for active in target.effects if kind not in active.effect.tags]
    if lost:
        kept.append(ActiveEffect(Effect(kind, tuple(lost), tags=frozenset([kind]))))
    set_effects(table, state, target, tuple(kept))
