"""Noticing once the fight is on: looking around, and waking to the noise."""

from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.driver import step
from tussle.engine.register import OWN_SIDE, Note, Roll
from tussle.engine.state import State
from tussle.engine.steps import Step, StepName
from tussle.engine.table import Table, known_to
from tussle.rules.d20.awareness import findings, perception
from tussle.rules.d20.awareness.hiding import gives_a_hunch, hides_from
from tussle.rules.d20.awareness.noticing import (
    AWARENESS,
    is_taking_stock,
    notice,
    sleeps_naturally,
    unnoticed_foes,
    wake,
)
from tussle.rules.d20.space.sight import is_out_of_sight

WAKE_ROLL: Final = Roll(perception.LISTEN, "wake")
FINDS: Final = Note(AWARENESS, "finds", seen=OWN_SIDE)

_SOUND_OF_BATTLE: Final = -10  # the DC to hear it

LOOK_AROUND_STEP: Final = StepName("look-around")
STIR_STEP: Final = StepName("stir")


def look_around(state: State, actor: Combatant) -> None:
    """As its turn begins."""
    for other in state.combatants:
        if other.unnoticed_by and actor.name in other.unnoticed_by:
            state.push(Step(LOOK_AROUND_STEP, actor.name))
            return


@step(LOOK_AROUND_STEP)
def _look_around(table: Table, state: State, step: Step) -> None:
    """Its allies point out whom they have noticed, and a foe in plain sight needs no roll."""
    actor = state.get(step.actor)
    hidden: list[Combatant] = []
    in_sight: list[Combatant] = []
    for foe in unnoticed_foes(state, actor):
        if known_to(state, foe, actor.side):
            notice(actor, [foe])
        elif is_taking_stock(foe) or perception.is_behind_total_cover(state, actor, foe):
            continue
        elif hides_from(state, foe, actor) or gives_a_hunch(state, actor, foe):
            hidden.append(foe)
        elif not is_out_of_sight(state, actor, foe):
            in_sight.append(foe)
    find(table, actor, in_sight)
    if hidden:
        seen = perception.look(table, state, [(actor, hidden)])
        perception.take_in(table, state, seen)
        findings.tell(table, state, [each for each in seen if each.how != perception.TOO_DARK])


def find(table: Table, actor: Combatant, foes: list[Combatant]) -> None:
    notice(actor, foes)
    if foes:
        table.note(FINDS, actor, foes[0], foes=[foe.name for foe in foes])


def stir(state: State, sleeper: Combatant) -> None:
    """On the turn of one who cannot act."""
    if sleeps_naturally(sleeper) and not sleeper.entry.aware and perception.can_hear(sleeper):
        state.push(Step(STIR_STEP, sleeper.name))


@step(STIR_STEP)
def _stir(table: Table, state: State, step: Step) -> None:
    sleeper = state.get(step.actor)
    bonus = perception.perception_bonus(state, sleeper, "listen", table.listening)
    if table.check(WAKE_ROLL, sleeper, bonus, table.dc(_SOUND_OF_BATTLE)):
        wake(table, sleeper)
