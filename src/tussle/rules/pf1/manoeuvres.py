"""Trip and disarm as Pathfinder rolls them."""

from typing import Final

from tussle.engine.register import Choice, Note, Roll, Seen
from tussle.engine.state import State
from tussle.engine.steps import Step
from tussle.engine.table import Table
from tussle.engine.tally import Tally
from tussle.model.attacks import UNARMED
from tussle.rules.d20.actions import disarm, trip
from tussle.rules.d20.actions.disarm import DISARM, knock_away
from tussle.rules.d20.actions.manoeuvre import Contest
from tussle.rules.d20.actions.trip import is_tripping_weapon
from tussle.rules.d20.attack.attack_roll import (
    ON_A_HIT,
    is_concealed,
)
from tussle.rules.d20.body.conditions import PRONE, add_condition
from tussle.rules.d20.body.weapons import drop, is_held
from tussle.rules.pf1.cmb import MANOEUVRE, cannot_resist, cmb, cmd, use_aid
from tussle.rules.pf1.grapple.starting import OPPORTUNITY

TRIP_ROLL: Final = Roll(MANOEUVRE, "pf-trip", naturals=True)
DISARM_ROLL: Final = Roll(MANOEUVRE, "pf-disarm", naturals=True)
MEASURED: Final = Note(MANOEUVRE, "pf-manoeuvre", seen=Seen("outcome", without=["against"]))
LET_GO: Final = Choice(MANOEUVRE, "drop-weapon")
_WIDE: Final = 10  # the margin at which a manoeuvre does more, or turns on its maker


def _against_cmd(table: Table, state: State, attempt: Step, roll: Roll, bonus: Tally) -> Contest:
    """Roll CMB against CMD, telling a margin of 10 either way from a narrower one."""
    actor, target = state.get(attempt.actor), state.get(attempt.target)
    assert attempt.action is not None
    if cannot_resist(table, state, actor, target):
        return Contest(True)
    defence = cmd(state, target, actor, attempt.action.kind, table.listening)
    use_aid(bonus, defence, actor, target)
    needed, lowest, highest = defence.total, bonus.total + 1, bonus.total + 20
    thresholds = sorted({needed - _WIDE + 1, needed, needed + _WIDE, lowest + 1, highest})
    total = table.measure(roll, actor, bonus, defence, thresholds, target)
    won = total >= highest or (total > lowest and total >= needed)
    if table.listening:
        outcome = "success" if won else "blunder" if total <= needed - _WIDE else "failure"
        table.note(MEASURED, actor, target, against=defence.figure().to_json(), outcome=outcome)
    if won and is_concealed(table, state, actor, target):
        return Contest(False, touched=False)
    return Contest(won, total - needed)


def _bonus(table: Table, state: State, attempt: Step, kind: str, damage: int) -> Tally:
    actor, target = state.get(attempt.actor), state.get(attempt.target)
    # Choosing to deal nonlethal damage is no burden on the check.
    flags = attempt.flags - {"lethal", "nonlethal"}
    unburdened = Step(attempt.name, flags=flags, penalty=attempt.penalty)
    bonus = cmb(state, actor, target, kind, unburdened, table.listening)
    bonus.add("damage taken", -damage, OPPORTUNITY)
    return bonus


def _is_blunder(attempt: Step, contest: Contest) -> bool:
    return contest.margin <= -_WIDE and ON_A_HIT not in attempt.flags


class Trip(trip.Trip):
    def contest(self, table: Table, state: State, attempt: Step, damage: int) -> Contest:
        bonus = _bonus(table, state, attempt, self.kind, damage)
        return _against_cmd(table, state, attempt, TRIP_ROLL, bonus)

    def fail(self, table: Table, state: State, attempt: Step, contest: Contest) -> None:
        actor, weapon = state.get(attempt.actor), attempt.attack
        if weapon is None or not _is_blunder(attempt, contest):
            return
        if is_tripping_weapon(weapon) and table.choose(LET_GO, actor, ["no", "yes"]) == "yes":
            drop(table, state, actor, weapon.name)
        else:
            add_condition(table, state, actor, PRONE)


class Disarm(disarm.Disarm):
    def contest(self, table: Table, state: State, attempt: Step, damage: int) -> Contest:
        bonus = _bonus(table, state, attempt, self.kind, damage)
        if attempt.attack is not None and attempt.attack.grip == UNARMED:
            bonus.add("bare hands", -4, DISARM)
        return _against_cmd(table, state, attempt, DISARM_ROLL, bonus)

    def succeed(self, table: Table, state: State, attempt: Step, contest: Contest) -> None:
        actor, target = state.get(attempt.actor), state.get(attempt.target)
        if contest.margin >= _WIDE and len(target.wielding) > 1:
            knock_away(table, state, actor, target, target.wielding[1], False)
        super().succeed(table, state, attempt, contest)

    def fail(self, table: Table, state: State, attempt: Step, contest: Contest) -> None:
        weapon = attempt.attack
        if weapon is not None and is_held(weapon) and _is_blunder(attempt, contest):
            drop(table, state, state.get(attempt.actor), weapon.name)
