"""core.damage to those with no solid body: swarms and the incorporeal."""

from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.register import Note, Roll, Seen
from tussle.engine.state import State
from tussle.engine.table import Table
from tussle.model.attacks import Attack
from tussle.model.sizes import TINY
from tussle.rules.d20.harm.damage import DAMAGE
from tussle.rules.d20.hooks import edition

IGNORES: Final = Roll(DAMAGE, "incorporeal")
UNHARMED: Final = Note(DAMAGE, "unharmed", seen=Seen("why"))

# How much of some damage gets through, in halves.
WHOLE: Final = 2


def is_swarm(combatant: Combatant) -> bool:
    return "swarm" in combatant.creature.subtypes


def is_incorporeal(combatant: Combatant) -> bool:
    return "incorporeal" in combatant.creature.subtypes


def swarm_halves(target: Combatant, attack: Attack) -> int:
    """Of a weapon's own damage; its energy damage is not lessened."""
    if not is_swarm(target) or attack.energy:
        return WHOLE
    if target.size < TINY:
        return 0
    edged = "slashing" in attack.qualities or "piercing" in attack.qualities
    return 1 if edged and "bludgeoning" not in attack.qualities else WHOLE


def halves_of_attack(
    table: Table, state: State, attacker: Combatant, target: Combatant, attack: Attack
) -> int:
    """What an incorporeal target takes of a whole blow."""
    if not is_incorporeal(target) or is_incorporeal(attacker) or "ghost touch" in attack.qualities:
        return WHOLE
    if "magic" in attack.qualities or (attack.energy and attack.touch):
        return halves_of_magic(table, state, target, attack.energy)
    table.note(UNHARMED, attacker, target, why="incorporeal")
    return 0


def halves_of_magic(table: Table, state: State, target: Combatant, energy: str) -> int:
    """What an incorporeal target takes of magical damage from a corporeal source."""
    rules = edition(state)
    if not is_incorporeal(target) or energy in rules.energies_that_reach_the_incorporeal:
        return WHOLE
    if rules.incorporeal_takes_half:
        return 1
    return 0 if table.chance(IGNORES, target, 50) else WHOLE
