"""The manoeuvres but the grapple, as Pathfinder rolls them."""

from dataclasses import replace
from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.register import Choice, Note, Roll, Seen
from tussle.engine.state import State
from tussle.engine.steps import Step
from tussle.engine.table import Table
from tussle.engine.tally import Tally
from tussle.model.attacks import UNARMED, Attack
from tussle.model.dice import Dice
from tussle.rules.d20.actions import bull_rush, disarm, feint, overrun, sunder, trip
from tussle.rules.d20.actions.bull_rush import BULL_RUSH, feet_won
from tussle.rules.d20.actions.disarm import DISARM, knock_away
from tussle.rules.d20.actions.feint import bluff_bonus
from tussle.rules.d20.actions.manoeuvre import Contest
from tussle.rules.d20.actions.overrun import OVERRUN
from tussle.rules.d20.actions.trip import TRIP, is_tripping_weapon
from tussle.rules.d20.attack.attack_roll import (
    MANOEUVRE_STEP,
    ON_A_HIT,
    is_concealed,
)
from tussle.rules.d20.attack.feints import FEINT
from tussle.rules.d20.attack.opportunity import provoke, threateners
from tussle.rules.d20.attack.targeting import STATED
from tussle.rules.d20.body.checks import skill_bonus
from tussle.rules.d20.body.conditions import PRONE, add_condition
from tussle.rules.d20.body.equipment import ARMOR, POUCH, SHIELD, SYMBOL
from tussle.rules.d20.body.modifiers import current_modifier
from tussle.rules.d20.body.weapons import drop, is_held
from tussle.rules.d20.feature_rule import has_feature
from tussle.rules.pf1.cmb import MANOEUVRE, cannot_resist, cmb, cmd, use_aid
from tussle.rules.pf1.grapple.starting import OPPORTUNITY
from tussle.rules.pf1.wrestling import set_off

TRIP_ROLL: Final = Roll(MANOEUVRE, "pf-trip", naturals=True)
DISARM_ROLL: Final = Roll(MANOEUVRE, "pf-disarm", naturals=True)
RUSH_ROLL: Final = Roll(MANOEUVRE, "pf-bull-rush", naturals=True)
OVERRUN_ROLL: Final = Roll(MANOEUVRE, "pf-overrun", naturals=True)
SUNDER_ROLL: Final = Roll(MANOEUVRE, "pf-sunder", naturals=True)
FEINT_ROLL: Final = Roll(FEINT, "feint")
FLUNG: Final = Roll(DISARM, "flung")
MEASURED: Final = Note(MANOEUVRE, "pf-manoeuvre", seen=Seen("outcome", without=["against"]))
LET_GO: Final = Choice(MANOEUVRE, "drop-weapon")
_EACH_FIVE: Final = tuple(range(5, 65, 5))
_COMPASS: Final = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))
_WIDE: Final = 10  # the margin at which a manoeuvre does more, or turns on its maker


def against_cmd(
    table: Table,
    state: State,
    attempt: Step,
    roll: Roll,
    bonus: Tally,
    margins: tuple[int, ...] = (1 - _WIDE, _WIDE),
) -> Contest:
    """Roll CMB against CMD. `margins` are those at which the outcome changes."""
    actor, target = state.get(attempt.actor), state.get(attempt.target)
    assert attempt.action is not None
    if cannot_resist(table, state, actor, target):
        return Contest(True)
    defence = cmd(state, target, actor, attempt.action.kind.replace("-", " "), table.listening)
    use_aid(bonus, defence, actor, target)
    needed, lowest, highest = defence.total, bonus.total + 1, bonus.total + 20
    thresholds = sorted({needed, lowest + 1, highest, *[needed + margin for margin in margins]})
    total = table.measure(roll, actor, bonus, defence, thresholds, target)
    won = total >= highest or (total > lowest and total >= needed)
    if table.listening:
        outcome = (
            "success"
            if won
            else "blunder"
            if 1 - _WIDE in margins and total <= needed - _WIDE
            else "failure"
        )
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


def _keeps_its_whip(actor: Combatant, weapon: Attack) -> bool:
    return weapon.name.endswith("whip") and has_feature(actor, "greater whip mastery")


def _fling_last_item(table: Table, state: State, actor: Combatant) -> None:
    """15 ft, or as far as a wall lets it."""
    item = state.items[-1]
    across, along = _COMPASS[table.roll(FLUNG, actor, Dice(1, 8)) - 1]
    x, y = item.at
    for _ in range(2 if across and along else 3):
        if (x + across, y + along) not in state.scene.walls:
            x, y = x + across, y + along
    state.items = (*state.items[:-1], replace(item, at=(x, y)))


class Trip(trip.Trip):
    def contest(self, table: Table, state: State, attempt: Step, damage: int) -> Contest:
        bonus = _bonus(table, state, attempt, self.kind, damage)
        return against_cmd(table, state, attempt, TRIP_ROLL, bonus)

    def succeed(self, table: Table, state: State, attempt: Step, contest: Contest) -> None:
        super().succeed(table, state, attempt, contest)
        actor, target = state.get(attempt.actor), state.get(attempt.target)
        if has_feature(actor, "greater trip"):
            provoke(state, target, threateners(state, target, (actor.name,)), TRIP)
        if attempt.attack is not None and attempt.attack.grip == UNARMED:
            set_off(state, actor, "tripped", target)

    def fail(self, table: Table, state: State, attempt: Step, contest: Contest) -> None:
        actor, weapon = state.get(attempt.actor), attempt.attack
        if weapon is None or not _is_blunder(attempt, contest):
            return
        if _keeps_its_whip(actor, weapon):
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
        return against_cmd(table, state, attempt, DISARM_ROLL, bonus)

    def succeed(self, table: Table, state: State, attempt: Step, contest: Contest) -> None:
        actor, target = state.get(attempt.actor), state.get(attempt.target)
        if contest.margin >= _WIDE and len(target.wielding) > 1:
            knock_away(table, state, actor, target, target.wielding[1], False)
        super().succeed(table, state, attempt, contest)
        if state.grid and has_feature(actor, "greater disarm") and not state.items[-1].holder:
            _fling_last_item(table, state, actor)

    def fail(self, table: Table, state: State, attempt: Step, contest: Contest) -> None:
        weapon = attempt.attack
        if weapon is None or _keeps_its_whip(state.get(attempt.actor), weapon):
            return
        if is_held(weapon) and _is_blunder(attempt, contest):
            drop(table, state, state.get(attempt.actor), weapon.name)


class BullRush(bull_rush.BullRush):
    def contest(self, table: Table, state: State, attempt: Step, damage: int) -> Contest:
        bonus = _bonus(table, state, attempt, "bull rush", damage)
        return against_cmd(table, state, attempt, RUSH_ROLL, bonus, _EACH_FIVE)

    def succeed(self, table: Table, state: State, attempt: Step, contest: Contest) -> None:
        assert attempt.action is not None
        follows = attempt.action.amount if self.agrees_to_follow(table, state, attempt) else 0
        self.push(table, state, attempt, feet_won(contest.margin), follows)

    def exposes(self, actor: Combatant, foe: Combatant) -> bool:
        return foe.side == actor.side and has_feature(actor, "greater bull rush")

    def feet_with(self, table: Table, state: State, push: Step, other: Combatant) -> int:
        assert push.action is not None
        actor = state.get(push.actor)
        if other.size - actor.size > 1:
            return 0
        attempt = Step(MANOEUVRE_STEP, actor.name, other.name, push.flags, action=push.action)
        bonus = _bonus(table, state, attempt, "bull rush", 0)
        bonus.add("more to push", -4 * len(push.action.targets), BULL_RUSH)
        contest = against_cmd(table, state, attempt, RUSH_ROLL, bonus, _EACH_FIVE)
        return feet_won(contest.margin) if contest.won else 0


class Overrun(overrun.Overrun):
    def contest(self, table: Table, state: State, attempt: Step, damage: int) -> Contest:
        bonus = _bonus(table, state, attempt, self.kind, damage)
        return against_cmd(table, state, attempt, OVERRUN_ROLL, bonus, (5,))

    def succeed(self, table: Table, state: State, attempt: Step, contest: Contest) -> None:
        actor, target = state.get(attempt.actor), state.get(attempt.target)
        super().succeed(table, state, attempt, contest)
        if contest.margin >= 5 and PRONE not in target.conditions:
            add_condition(table, state, target, PRONE)
            if has_feature(actor, "greater overrun"):
                stated = (actor.name,)
                provoke(state, target, threateners(state, target, stated), OVERRUN)


class Sunder(sunder.Sunder):
    accepts: tuple[str, ...] = (SHIELD, ARMOR, "off-hand", POUCH, SYMBOL, *STATED)
    breaks_first: bool = True

    def contest(self, table: Table, state: State, attempt: Step, damage: int) -> Contest:
        bonus = _bonus(table, state, attempt, self.kind, damage)
        return against_cmd(table, state, attempt, SUNDER_ROLL, bonus, ())


class Feint(feint.Feint):
    def contest(self, table: Table, state: State, attempt: Step, damage: int) -> Contest:
        actor, target = state.get(attempt.actor), state.get(attempt.target)
        wary = target.creature.bab + current_modifier(state, target, "wis")
        if "sense motive" in target.creature.skills:
            wary = max(wary, skill_bonus(state, target, "sense motive", False).total)
        bonus = bluff_bonus(state, actor, target, table.listening)
        return Contest(bool(table.check(FEINT_ROLL, actor, bonus, table.dc(10 + wary), target)))
