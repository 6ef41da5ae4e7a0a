"""From the encounter to the first turn: who is surprised, and initiative."""

from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.driver import step
from tussle.engine.register import Note, Roll, Seen, rule
from tussle.engine.state import State
from tussle.engine.steps import Step, StepName
from tussle.engine.table import Table
from tussle.model.scene import NO_SCENE
from tussle.rules.d20.awareness.noticing import ASLEEP, foes_of
from tussle.rules.d20.body.conditions import is_conscious
from tussle.rules.d20.opening.sighting import roll_distance
from tussle.rules.d20.turns.initiative import roll_initiative
from tussle.rules.d20.turns.rounds import BEGIN_ROUND, BEGIN_SURPRISE
from tussle.rules.d20.turns.setup import bring_in
from tussle.rules.dnd4.figures import SURPRISE, skill

INITIATIVE: Final = rule("4e.initiative")
STEALTH_ROLL: Final = Roll(SURPRISE, "4e-stealth", secret=True)
BLUFF_ROLL: Final = Roll(SURPRISE, "4e-bluff", secret=True)
SURPRISED: Final = Note(SURPRISE, "4e-surprised", seen=Seen())

OPEN: Final[StepName] = StepName("4e-open")

INITIATIVE_STEP: Final = StepName("4e-initiative")


def _passive(state: State, observer: Combatant, name: str) -> int:
    return 10 + skill(state, observer, name, False).total


def _rolled_unaware(table: Table, state: State, there: list[Combatant]) -> list[str]:
    """Those who see through no hidden foe, or do not see the sudden blow coming."""
    watchers = [one for one in there if one.entry.aware is None]
    attacker = state.named.get(state.scene.attacker)
    if attacker is not None:
        bluff = table.total(BLUFF_ROLL, attacker, skill(state, attacker, "bluff", table.listening))
        others = [one for one in watchers if one is not attacker]
        return [one.name for one in others if _passive(state, one, "insight") <= bluff]
    stealth = {
        one.name: table.total(STEALTH_ROLL, one, skill(state, one, "stealth", table.listening))
        for one in there
        if one.entry.hiding
    }
    unaware: list[str] = []
    for one in watchers if stealth else []:
        passive, foes = _passive(state, one, "perception"), foes_of(state, one)
        if foes and all(foe.name in stealth and stealth[foe.name] >= passive for foe in foes):
            unaware.append(one.name)
    return unaware


@step(OPEN)
def _open(table: Table, state: State, step: Step) -> None:
    there = [combatant for combatant in state.combatants if combatant.present]
    rolled: list[str] = []
    if state.scene != NO_SCENE:
        roll_distance(table, state)
        rolled = _rolled_unaware(table, state, there)
    for combatant in there:
        bring_in(table, state, combatant)
        aware = combatant.entry.aware
        if aware is None:
            aware = combatant.name not in rolled and ASLEEP not in combatant.conditions
        combatant.surprised = not aware
    state.push(Step(INITIATIVE_STEP))


@step(INITIATIVE_STEP)
def _initiative(table: Table, state: State, step: Step) -> None:
    """Everyone rolls, the surprised too."""
    there = [combatant for combatant in state.combatants if combatant.present]
    awake = [combatant for combatant in there if is_conscious(combatant)]
    surprised = [combatant for combatant in awake if combatant.surprised]
    has_surprise_round = 0 < len(surprised) < len(awake)
    for combatant in surprised if has_surprise_round else []:
        table.note(SURPRISED, combatant)
    roll_initiative(table, state, there)
    state.push(BEGIN_SURPRISE if has_surprise_round else BEGIN_ROUND)
