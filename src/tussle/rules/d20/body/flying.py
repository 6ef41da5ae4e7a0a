"""Who stays in the air, and who falls out of it."""

from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.state import State
from tussle.engine.steps import Step, StepName
from tussle.rules.d20.body.conditions import is_helpless
from tussle.rules.d20.body.spellbook import granted
from tussle.rules.d20.hooks import edition

FALL_STEP: Final = StepName("grapple-fall")
ALOFT_BY_MAGIC: Final = "aloft by magic"  # a counter


def fly_speed(combatant: Combatant) -> int:
    """Its own, or a spell's; 0 for none."""
    own = combatant.creature.other_speeds.get("fly", 0)
    return max(own, granted(combatant, "fly-speed")) if combatant.effects else own


def can_fly(combatant: Combatant) -> bool:
    return fly_speed(combatant) > 0 and not is_helpless(combatant)


def fly_to(flier: Combatant, height: int) -> None:
    flier.height = height
    flier.set_counter(ALOFT_BY_MAGIC, int(height > 0 and "fly" not in flier.creature.other_speeds))


def start_falling(state: State, combatant: Combatant) -> None:
    """Put it on the ground, and queue the damage of the fall."""
    if combatant.height:
        state.push(Step(FALL_STEP, combatant.name, feet=combatant.height))
        combatant.height = 0


def is_held_up(state: State, combatant: Combatant) -> bool:
    name = combatant.name
    return any(
        hold.victim == name and hold.holder != name and hold.kind != "attached"
        for hold in state.holds
    )


def fall_if_helpless(state: State, combatant: Combatant) -> None:
    """A helpless flier falls, with all that it carries, unless another holds it."""
    winged = "fly" in combatant.creature.other_speeds
    if combatant.height and winged and is_helpless(combatant) and not is_held_up(state, combatant):
        carried = edition(state).carried(state, combatant) if state.holds else []
        for faller in [combatant, *carried]:
            start_falling(state, faller)
