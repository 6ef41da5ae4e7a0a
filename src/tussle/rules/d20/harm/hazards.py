"""core.grid: a hazard hurts whoever enters it or begins a turn in it."""

from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.driver import step
from tussle.engine.register import Note, Seen
from tussle.engine.state import State
from tussle.engine.steps import Step, StepName
from tussle.engine.table import Table
from tussle.model.scene import Hazard
from tussle.rules.d20.body.conditions import is_there
from tussle.rules.d20.body.holdable import is_swallowed
from tussle.rules.d20.harm.damage import hurt_by
from tussle.rules.d20.harm.swarms_and_incorporeal import is_incorporeal
from tussle.rules.d20.space.geometry import squares_of
from tussle.rules.d20.space.grid import GRID

HAZARD: Final = Note(GRID, "hazard", seen=Seen("hazard"))

HAZARD_STEP: Final = StepName("hazard")


def hazard_under(state: State, combatant: Combatant) -> Hazard | None:
    if state.scene.hazards and state.grid and not combatant.height:
        for hazard in state.scene.hazards:
            if not hazard.squares.isdisjoint(squares_of(combatant.x, combatant.y, combatant.span)):
                return hazard
    return None


def hazards_under(state: State, group: list[Combatant]) -> list[Hazard | None]:
    """Before they are moved. Empty where the scene has none."""
    return [hazard_under(state, member) for member in group] if state.scene.hazards else []


def entering_hazards(
    state: State, group: list[Combatant], were_on: list[Hazard | None]
) -> list[Step]:
    """After they are moved: a step, to be pushed, for each who has come into one."""
    return [
        Step(HAZARD_STEP, group[index].name)
        for index in reversed(range(len(were_on)))
        if hazard_under(state, group[index]) not in [None, were_on[index]]
    ]


@step(HAZARD_STEP)
def _hazard(table: Table, state: State, step: Step) -> None:
    victim = state.get(step.actor)
    hazard = hazard_under(state, victim)
    inside = is_swallowed(state, victim)
    if hazard is not None and is_there(victim) and not inside and not is_incorporeal(victim):
        table.note(HAZARD, victim, hazard=hazard.name)
        hurt_by(table, state, None, victim, (hazard.damage,), GRID)
