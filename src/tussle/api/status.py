"""A combatant as a game master's tracker shows it."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.state import State
from tussle.model.creature import Creature
from tussle.model.messages import unknown
from tussle.model.scene import Square
from tussle.rules.d20.body.flat_footed import is_flat_footed
from tussle.rules.d20.body.modifiers import (
    ABILITY_DAMAGE,
    ABILITY_DRAIN,
    NEGATIVE_LEVELS,
    losses_of,
    negative_levels_of,
)
from tussle.rules.d20.body.reserves import spent_by
from tussle.rules.d20.features.rage import rage_spent
from tussle.rules.d20.harm.health import full_hp
from tussle.rules.d20.hooks import edition
from tussle.rules.d20.rulings.conditions import RemoveCondition

_REMOVING: Final = RemoveCondition()


@dataclass(frozen=True)
class Status:
    name: str
    side: str
    creature: Creature = field(repr=False)
    hp: int
    max_hp: int
    temporary_hp: int
    nonlethal: int
    health: str
    present: bool
    initiative: int | None  # None until it has a place in the order
    at: Square | None  # None without a map
    conditions: tuple[str, ...]
    effects: dict[str, int | None]  # the rounds left
    wielding: tuple[str, ...]
    ability_damage: dict[str, int]
    ability_drain: dict[str, int] = field(default_factory=dict)
    negative_levels: int = 0


class Statuses(dict[str, Status]):
    """By name, which may be given in any letter case."""

    def __missing__(self, name: str) -> Status:
        for known, status in self.items():
            if known.casefold() == str(name).casefold():
                return status
        raise KeyError(str(unknown("combatant", str(name), self)))


def ruling_that_removes(condition: str) -> str:
    """Empty for a condition that follows from something else, as being pinned does."""
    return _REMOVING.kind if condition in _REMOVING.names else ""


def loss_behind(status: Status, effect: str) -> dict[str, int] | int | None:
    """What one of its effects stands for: the points lost by ability, or the levels lost."""
    if effect == NEGATIVE_LEVELS:
        return status.negative_levels
    return {ABILITY_DAMAGE: status.ability_damage, ABILITY_DRAIN: status.ability_drain}.get(effect)


def is_drain(effect: str) -> bool:
    return effect == ABILITY_DRAIN


def spent_in(state: State, combatant: Combatant) -> dict[str, int]:
    """Its spells and uses since its last rest, by name."""
    return dict(Counter(spent_by(combatant)) + Counter(rage_spent(state, combatant)))


def status_of(state: State, combatant: Combatant) -> Status:
    passing = {
        "flat-footed": is_flat_footed(state, combatant),
        "surprised": combatant.surprised,
        "delaying": combatant.delaying,
        "readied": combatant.readied is not None,
    }
    held = edition(state).hold_conditions(state, combatant) if state.holds else []
    return Status(
        combatant.name,
        combatant.side,
        combatant.creature,
        combatant.hp,
        full_hp(state, combatant),
        combatant.temporary_hp,
        combatant.nonlethal,
        combatant.health,
        combatant.present,
        combatant.initiative if combatant.name in state.order else None,
        (combatant.x, combatant.y) if state.grid else None,
        (*held, *(name for name, has in passing.items() if has), *sorted(combatant.conditions)),
        {active.effect.name: active.rounds_left for active in combatant.effects},
        combatant.wielding,
        losses_of(combatant, ABILITY_DAMAGE),
        losses_of(combatant, ABILITY_DRAIN),
        negative_levels_of(combatant),
    )
