"""start.pinpoint: an invisible creature that moves must be found again."""

from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.driver import step
from tussle.engine.register import OWN_SIDE, Note, Roll, rule
from tussle.engine.state import State
from tussle.engine.steps import Step, StepName
from tussle.engine.table import Table
from tussle.rules.d20.awareness import perception
from tussle.rules.d20.awareness.hiding import SLIPPED_AWAY, TO_PINPOINT
from tussle.rules.d20.awareness.noticing import foes_of, overlook
from tussle.rules.d20.body.conditions import is_conscious
from tussle.rules.d20.hooks import edition
from tussle.rules.d20.space.grid import distance
from tussle.rules.d20.space.sight import is_invisible, is_unseen

PINPOINT: Final = rule("start.pinpoint")
SNEAK_ROLL: Final = Roll(PINPOINT, "sneak-unseen", secret=True)
PINPOINT_ROLL: Final = Roll(PINPOINT, "pinpoint")
LOSES_TRACK: Final = Note(PINPOINT, "loses-track", seen=OWN_SIDE)

PINPOINT_STEP: Final = StepName("pinpoint")

_TO_NOTICE: Final = 20


def after_moving(state: State, mover: Combatant) -> None:
    if is_invisible(state, mover) and state.settings["invisible-square"] == "pinpointed":
        state.push(Step(PINPOINT_STEP, mover.name))


def _senses(state: State, observer: Combatant, mover: Combatant) -> bool:
    """With no check."""
    senses, away = observer.creature.senses, distance(state, observer, mover)
    if not is_unseen(state, observer, mover) or state.hold_between(observer, mover) is not None:
        return True
    felt = not mover.height and senses.get("tremorsense", -1) >= away
    return felt or senses.get("blindsense", -1) >= away or ("scent" in senses and away <= 5)


def _to_hear(table: Table, state: State, mover: Combatant) -> int:
    """Its own check; or, where one skill serves for both, a DC that its haste and blows lower."""
    if not edition(state).invisible_stealth:
        return table.total(SNEAK_ROLL, mover, perception.sneak_bonus(state, mover, table.listening))
    turn = state.turn
    return _TO_NOTICE - (5 if turn.stepped else 10) - (20 if turn.made else 0)


@step(PINPOINT_STEP)
def _pinpoint(table: Table, state: State, step: Step) -> None:
    """One of a side who knows where it is tells the others."""
    mover = state.get(step.actor)
    watchers = [each for each in foes_of(state, mover) if each.name not in mover.unnoticed_by]
    alert = [each for each in watchers if is_conscious(each)]
    sure = [each.side for each in alert if _senses(state, each, mover)]
    listeners = [each for each in alert if each.side not in sure and perception.can_hear(each)]
    needed = TO_PINPOINT + _to_hear(table, state, mover) if listeners else 0
    for each in listeners:
        bonus = perception.perception_bonus(state, each, "listen", table.listening)
        dc = table.dc(needed + distance(state, each, mover) // 10)
        if each.side not in sure and table.check(PINPOINT_ROLL, each, bonus, dc, mover):
            sure.append(each.side)
    for each in [each for each in watchers if each.side not in sure]:
        if each in alert:
            table.note(LOSES_TRACK, each, foe=mover.name)
        overlook(each, [mover])
        mover.set_counter(SLIPPED_AWAY, 1)
