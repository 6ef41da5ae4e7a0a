"""core.suffocation: holding one's breath, and running out of it."""

from typing import Final

from tussle.engine.combatant import DEAD, Combatant
from tussle.engine.register import Note, Roll, Seen, rule
from tussle.engine.state import State
from tussle.engine.table import Table
from tussle.rules.d20.body.checks import ability_bonus
from tussle.rules.d20.body.immunities import is_unliving
from tussle.rules.d20.body.modifiers import ability_score
from tussle.rules.d20.harm.health import set_health, settle_health

SUFFOCATION: Final = rule("core.suffocation")
HOLD_BREATH: Final = Roll(SUFFOCATION, "hold-breath")
SUFFOCATES: Final = Note(SUFFOCATION, "suffocates", seen=Seen())

# Counters.
_ROUNDS: Final = "rounds without air"
_STAGE: Final = "rounds of suffocation"


def draw_breath(victim: Combatant) -> None:
    victim.set_counter(_ROUNDS, 0)
    victim.set_counter(_STAGE, 0)


def go_without_air(table: Table, state: State, victim: Combatant) -> None:
    """For one more round."""
    score, creature = ability_score(state, victim, "con"), victim.creature
    breathless = "no breath" in creature.traits or "elemental" in {
        creature.type,
        *creature.subtypes,
    }
    if score is None or is_unliving(victim) or breathless or victim.health == DEAD:
        return
    rounds, stage = victim.counter(_ROUNDS) + 1, victim.counter(_STAGE)
    victim.set_counter(_ROUNDS, rounds)
    if not stage:
        bonus = ability_bonus(state, victim, "con", table.listening)
        over = rounds - 2 * score
        if over <= 0 or table.check(HOLD_BREATH, victim, bonus, table.dc(9 + over)):
            return
    table.note(SUFFOCATES, victim)
    victim.set_counter(_STAGE, stage + 1)
    if stage >= 2:
        set_health(table, state, victim, DEAD)
    else:
        # At 0 hit points it would be awake but for the point of nonlethal damage.
        victim.hp, victim.temporary_hp = min(victim.hp, -stage), 0
        victim.nonlethal = max(1, victim.nonlethal)
        settle_health(table, state, victim)
