"""core.grid: a hazard hurts whoever enters it or begins a turn in it."""

from typing import Final

from tussle.engine.active_effects import ActiveZone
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
from tussle.rules.d20.harm.traps import TRAP_STEP, trap_under
from tussle.rules.d20.harm.zones import zone_steps
from tussle.rules.d20.space.geometry import squares_of
from tussle.rules.d20.space.grid import GRID
from tussle.rules.d20.space.zones import zones_over

HAZARD: Final = Note(GRID, "hazard", seen=Seen("hazard"))

HAZARD_STEP: Final = StepName("hazard")

Ground = tuple[Hazard | None, list[ActiveZone]]


def hazard_under(state: State, combatant: Combatant) -> Hazard | None:
    if state.scene.hazards and state.grid and not combatant.height:
        for hazard in state.scene.hazards:
            if not hazard.squares.isdisjoint(squares_of(combatant.x, combatant.y, combatant.span)):
                return hazard
    return None


def hazards_under(state: State, group: list[Combatant]) -> list[Ground]:
    """Before they are moved. Empty where there is no hazard, zone or trap."""
    if not (state.scene.hazards or state.zones or state.scene.traps):
        return []
    return [(hazard_under(state, member), zones_over(state, member)) for member in group]


def entering_hazards(state: State, group: list[Combatant], were_on: list[Ground]) -> list[Step]:
    """After they are moved: a step, to be pushed, for each hazard and zone that they have met."""
    steps: list[Step] = []
    for index in reversed(range(len(were_on))):
        hazard, zones = were_on[index]
        if hazard_under(state, group[index]) not in [None, hazard]:
            steps.append(Step(HAZARD_STEP, group[index].name))
        if state.scene.traps and trap_under(state, group[index]) is not None:
            steps.append(Step(TRAP_STEP, group[index].name))
        steps += zone_steps(state, group[index], zones, True)
    return steps


@step(HAZARD_STEP)
def _hazard(table: Table, state: State, step: Step) -> None:
    victim = state.get(step.actor)
    hazard = hazard_under(state, victim)
    inside = is_swallowed(state, victim)
    if hazard is not None and is_there(victim) and not inside and not is_incorporeal(victim):
        table.note(HAZARD, victim, hazard=hazard.name)
        hurt_by(table, state, None, victim, (hazard.damage,), GRID)
