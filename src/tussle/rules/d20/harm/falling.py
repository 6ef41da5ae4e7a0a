"""The damage of a fall."""

from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.driver import step
from tussle.engine.register import Note, Seen
from tussle.engine.state import State
from tussle.engine.steps import Step
from tussle.engine.table import Table
from tussle.model.attacks import Damage
from tussle.model.dice import Dice
from tussle.rules.d20.body.conditions import CONDITIONS, is_there
from tussle.rules.d20.body.flying import ALOFT_BY_MAGIC, FALL_STEP, fly_speed, fly_to, is_held_up
from tussle.rules.d20.harm.damage import hurt_by
from tussle.rules.d20.hooks import edition
from tussle.rules.d20.space.grid import make_room

FALLS: Final = Note(CONDITIONS, "falls", seen=Seen("feet"))
FLOATS_DOWN: Final = Note("core.move", "floats-down", seen=Seen())

_MOST_DICE: Final = 20


@step(FALL_STEP)
def _fall(table: Table, state: State, step: Step) -> None:
    faller = state.get(step.actor)
    if is_there(faller) and step.feet >= 10:
        table.note(FALLS, faller, feet=step.feet)
        dice = Dice(min(_MOST_DICE, step.feet // 10), edition(state).falling_die)
        hurt_by(table, state, None, faller, (Damage(dice),), CONDITIONS)
    make_room(table, state, faller)


def float_down(table: Table, state: State, flier: Combatant) -> None:
    """A spell of flight fails gently."""
    if flier.counter(ALOFT_BY_MAGIC) and not fly_speed(flier) and not is_held_up(state, flier):
        fly_to(flier, 0)
        table.note(FLOATS_DOWN, flier)
        make_room(table, state, flier)
