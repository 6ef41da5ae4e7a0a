"""core.trap: a hidden trap springs once, on all who stand on it."""

from dataclasses import replace
from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.driver import step
from tussle.engine.register import Note, Seen, rule
from tussle.engine.state import State
from tussle.engine.steps import Step, StepName
from tussle.engine.table import Table
from tussle.model.scene import Trap
from tussle.rules.d20.body.conditions import is_there
from tussle.rules.d20.harm.effects import EFFECT_STEP
from tussle.rules.d20.harm.spreading import spread_effect
from tussle.rules.d20.harm.swarms_and_incorporeal import is_incorporeal
from tussle.rules.d20.harm.zones import lay_zone
from tussle.rules.d20.space.areas import in_area
from tussle.rules.d20.space.geometry import squares_of
from tussle.rules.d20.space.grid import square_of

TRAP: Final = rule("core.trap")
SPRINGS: Final = Note(TRAP, "trap-springs", seen=Seen("trap"))

TRAP_STEP: Final = StepName("trap")


def trap_under(state: State, who: Combatant) -> Trap | None:
    if state.grid and not who.height and is_there(who) and not is_incorporeal(who):
        for trap in state.scene.traps:
            if not trap.squares.isdisjoint(squares_of(who.x, who.y, who.span)):
                return trap
    return None


@step(TRAP_STEP)
def _spring(table: Table, state: State, step: Step) -> None:
    who = state.get(step.actor)
    trap = trap_under(state, who)
    if trap is None:
        return
    effect, at = trap.effect, square_of(who)
    if effect.save is not None and effect.save.kind == "ref":  # which trap sense helps with
        effect = replace(effect, tags=effect.tags | {"trap"})
    caught = [each for each in state.combatants if trap_under(state, each) is trap]
    left = tuple([each for each in state.scene.traps if each is not trap])
    state.scene = replace(state.scene, traps=left)
    table.note(SPRINGS, who, trap=trap.name)
    if effect.radius:
        caught = in_area(state, at, effect.radius)
    if effect.zone is not None:
        lay_zone(table, state, None, effect, at)
    spread_effect(table, state, None, caught, effect, Step(EFFECT_STEP))
