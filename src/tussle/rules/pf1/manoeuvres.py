"""Trip, disarm and Cleave as Pathfinder rolls them."""

from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.driver import step
from tussle.engine.edition import ActionRule, Refusal
from tussle.engine.register import Choice, Note, Roll
from tussle.engine.state import State
from tussle.engine.steps import Step
from tussle.engine.table import Table
from tussle.engine.tally import Tally
from tussle.model.action import Action
from tussle.model.attacks import UNARMED
from tussle.model.effects import Modifier
from tussle.rules.d20.actions import disarm, trip
from tussle.rules.d20.actions.disarm import DISARM, knock_away
from tussle.rules.d20.actions.manoeuvre import Contest
from tussle.rules.d20.actions.trip import is_tripping_weapon
from tussle.rules.d20.attack.attack_roll import HIT, ON_A_HIT, can_still_strike, is_concealed
from tussle.rules.d20.attack.targeting import (
    STATED,
    no_such_weapon,
    push_strike,
    reach_refusal,
    targets_for,
    weapon_of,
)
from tussle.rules.d20.body.conditions import PRONE, add_condition, is_conscious
from tussle.rules.d20.body.stances import take_stance
from tussle.rules.d20.body.weapons import WEAPONS, drop, is_held
from tussle.rules.d20.features.cleave import CLEAVE, CLEAVES
from tussle.rules.d20.space.grid import distance
from tussle.rules.pf1.cmb import MANOEUVRE, cannot_resist, cmb, cmd, use_aid
from tussle.rules.pf1.grapple.starting import OPPORTUNITY

TRIP_ROLL: Final = Roll(MANOEUVRE, "pf-trip", naturals=True)
DISARM_ROLL: Final = Roll(MANOEUVRE, "pf-disarm", naturals=True)
MEASURED: Final = Note(MANOEUVRE, "pf-manoeuvre")
LET_GO: Final = Choice(MANOEUVRE, "drop-weapon")
CLEAVE_WHOM: Final = Choice(CLEAVE, "cleave", reaction=True)
SWEEPS: Final = Note(CLEAVE, "pf-cleave")

CLEAVING: Final = "cleaving"  # the flag of a strike that may carry on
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


def _has_cleave(actor: Combatant) -> bool:
    return "cleave" in actor.creature.feats or "great cleave" in actor.creature.feats


class Cleave(ActionRule):
    """One attack and, on a hit, another on a foe next to the first; at −2 AC for a round."""

    kind: str = "cleave"
    rule: str = CLEAVE
    accepts: tuple[str, ...] = STATED
    needs_target: bool = True
    trigger: str = "attacks"
    goal: str = HIT.type

    def candidates(self, state: State, actor: Combatant) -> list[Action]:
        if not _has_cleave(actor):
            return []
        foes = [foe for foe in targets_for(state, actor) if is_conscious(foe)]
        return [
            Action(self.kind, foe.name)
            for foe in foes
            if any(other is not foe and distance(state, foe, other) <= 5 for other in foes)
        ]

    def impossible(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        return no_such_weapon(actor, action)

    def refusal(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        weapon = weapon_of(actor, action)
        assert weapon is not None
        if not _has_cleave(actor):
            return Refusal(CLEAVE, "needs-feat", actor=actor.name, feat="cleave")
        if weapon.range:
            return Refusal(WEAPONS, "pf-cleave-needs-melee", actor=actor.name)
        return reach_refusal(state, actor, state.get(action.target), weapon)

    def perform(self, table: Table, state: State, actor: Combatant, action: Action) -> None:
        take_stance(actor, Modifier("ac", -2, source=CLEAVE))
        table.note(SWEEPS, actor)
        flags = action.options | {CLEAVING}
        strike = Step("strike", actor.name, action.target, flags, weapon_of(actor, action))
        push_strike(state, actor, action, strike)


@step("pf-cleave")
def _cleave(table: Table, state: State, step: Step) -> None:
    """`target` has just been hit."""
    attacker, last, attack = state.get(step.actor), state.get(step.target), step.attack
    assert attack is not None
    struck = [name for name, _ in state.turn.hits]
    foes = [
        foe.name
        for foe in targets_for(state, attacker)
        if is_conscious(foe) and foe.name not in struck and distance(state, last, foe) <= 5
        if can_still_strike(state, attacker, foe, attack, step)
    ]
    chosen = table.choose(CLEAVE_WHOM, attacker, [*foes, "no"])
    if chosen in foes:
        table.note(CLEAVES, attacker, state.get(chosen))
        flags = frozenset([CLEAVING] if "great cleave" in attacker.creature.feats else [])
        state.push(Step("strike", attacker.name, chosen, flags, attack))
