"""Bull rush and overrun as 3.5 rolls them."""

from typing import Final

from tussle.engine.action_tags import Tag, tagged
from tussle.engine.combatant import Combatant
from tussle.engine.driver import step
from tussle.engine.edition import Refusal
from tussle.engine.register import Choice, Roll
from tussle.engine.state import State
from tussle.engine.steps import Step, StepName
from tussle.engine.table import Table
from tussle.engine.tally import Tally
from tussle.model.action import Action
from tussle.model.attacks import Attack
from tussle.rules.d20.actions import bull_rush, overrun
from tussle.rules.d20.actions.bull_rush import BULL_RUSH, feet_won
from tussle.rules.d20.actions.manoeuvre import Contest
from tussle.rules.d20.actions.move import hindrance_refusal
from tussle.rules.d20.actions.overrun import OVERRUN
from tussle.rules.d20.actions.walking import MOVEMENT
from tussle.rules.d20.attack.attack_bonus import CHARGE
from tussle.rules.d20.attack.opportunity import provoke, threateners
from tussle.rules.d20.attack.straying import may_stray_to
from tussle.rules.d20.body.checks import ability_bonus
from tussle.rules.d20.body.conditions import PRONE, add_condition, can_act
from tussle.rules.d20.body.modifiers import current_modifier
from tussle.rules.d20.body.speed import speed_of
from tussle.rules.d20.feature_rule import add_bonuses, has_feature
from tussle.rules.dnd35.grapple.holds import linked

RUSH_ROLL: Final = Roll(BULL_RUSH, "bull-rush")
BRACE_ROLL: Final = Roll(BULL_RUSH, "brace")
OVERRUN_ROLL: Final = Roll(OVERRUN, "overrun")
FELL_IN_RETURN: Final = Choice(OVERRUN, "counter-overrun", reaction=True)


def _check(table: Table, state: State, who: Combatant, ability: str, because: str) -> Tally:
    tally = ability_bonus(state, who, ability, table.listening)
    tally.add("size", 4 * who.size, because)
    return tally


def _add_stability(tally: Tally, who: Combatant, because: str) -> None:
    if who.creature.quadruped or "stability" in who.creature.traits:
        tally.add("stability", 4, because)


def _footing(table: Table, state: State, who: Combatant) -> Tally:
    nimble = current_modifier(state, who, "dex") > current_modifier(state, who, "str")
    return _check(table, state, who, "dex" if nimble else "str", OVERRUN)


class BullRush(bull_rush.BullRush):
    """It moves into the target's space, which provokes from all who threaten it."""

    tags: frozenset[Tag] = tagged("hostile", "moves")

    def approach_refusal(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        if not speed_of(state, actor):
            return Refusal(MOVEMENT, "no-speed", actor=actor.name)
        refused = hindrance_refusal(actor, frozenset([PRONE]))
        return refused or super().approach_refusal(state, actor, action)

    def attempt(self, state: State, actor: Combatant, action: Action, penalty: int) -> None:
        super().attempt(state, actor, action, penalty)
        state.turn.moved = True
        if not has_feature(actor, "push"):
            state.push(Step(ENTER_STEP, actor.name, action.target, action=action))

    def provokes(self, actor: Combatant, weapon: Attack) -> bool:
        return super().provokes(actor, weapon) and not has_feature(actor, "push")

    def exposes(self, actor: Combatant, foe: Combatant) -> bool:
        return True

    def stray_flags(self, other: Combatant) -> frozenset[str]:
        return frozenset([may_stray_to(other)])

    def contest(self, table: Table, state: State, attempt: Step, damage: int) -> Contest:
        """A grapple is pushed whole, against the firmest of those in it."""
        actor, target = state.get(attempt.actor), state.get(attempt.target)
        if PRONE in actor.conditions:
            return Contest(False, touched=False)
        bonus = _check(table, state, actor, "str", BULL_RUSH)
        bonus.add("charge", 2 if "charge" in attempt.flags else 0, CHARGE)
        add_bonuses(bonus, actor, "bull-rush")
        braced = []
        for member in linked(state, target):
            defence = _check(table, state, member, "str", BULL_RUSH)
            _add_stability(defence, member, BULL_RUSH)
            braced.append((member, defence))
        rival, defence = max(braced, key=lambda pair: pair[1].total)
        own = table.total(RUSH_ROLL, actor, bonus, None, rival)
        steps = sorted({own, own + 1, *[own - feet + 1 for feet in range(5, 65, 5)]})
        to_stand = table.dc(own + (bonus.total > defence.total))
        margin = own - table.measure(BRACE_ROLL, rival, defence, to_stand, steps, actor)
        if margin or bonus.total != defence.total:
            return Contest(margin > 0 or (not margin and bonus.total > defence.total), margin)
        return Contest(table.opposed(RUSH_ROLL, actor, bonus, rival, defence))

    def succeed(self, table: Table, state: State, attempt: Step, contest: Contest) -> None:
        """Past the first 5 ft, only as far as it goes along."""
        assert attempt.action is not None
        feet = min(feet_won(contest.margin), attempt.action.amount)
        if feet <= 5 or not self.agrees_to_follow(table, state, attempt):
            feet = 5
        self.push(table, state, attempt, feet, feet)


ENTER_STEP: Final = StepName("bull-rush-enter")


@step(ENTER_STEP)
def _enter(table: Table, state: State, step: Step) -> None:
    assert step.action is not None
    actor, target = state.get(step.actor), state.get(step.target)
    others = [foe for foe in threateners(state, actor, step.action.threats) if foe is not target]
    provoke(state, actor, others, BULL_RUSH, frozenset(["moving", may_stray_to(target)]))


class Overrun(overrun.Overrun):
    accepts: tuple[str, ...] = ()

    def provokes(self, actor: Combatant, weapon: Attack) -> bool:
        return True

    def avoided(self, state: State) -> None:
        """Then it was only a move."""
        state.turn.standard = True

    def contest(self, table: Table, state: State, attempt: Step, damage: int) -> Contest:
        actor, target = state.get(attempt.actor), state.get(attempt.target)
        bonus, defence = _check(table, state, actor, "str", OVERRUN), _footing(table, state, target)
        add_bonuses(bonus, actor, "overrun")
        _add_stability(defence, target, OVERRUN)
        return Contest(table.opposed(OVERRUN_ROLL, actor, bonus, target, defence))

    def succeed(self, table: Table, state: State, attempt: Step, contest: Contest) -> None:
        super().succeed(table, state, attempt, contest)
        add_condition(table, state, state.get(attempt.target), PRONE)

    def fail(self, table: Table, state: State, attempt: Step, contest: Contest) -> None:
        """The defender may try to knock it down in return."""
        actor, target = state.get(attempt.actor), state.get(attempt.target)
        if can_act(target) and table.agrees(FELL_IN_RETURN, target, actor):
            bonus = _check(table, state, target, "str", OVERRUN)
            if table.opposed(OVERRUN_ROLL, target, bonus, actor, _footing(table, state, actor)):
                add_condition(table, state, actor, PRONE)
