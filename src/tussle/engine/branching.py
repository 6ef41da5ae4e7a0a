"""The branching table: every outcome of a step in turn, each with its weight."""

from random import Random
from typing import Any, Final

from tussle.engine import questions
from tussle.engine.combatant import Combatant
from tussle.engine.driver import STEPS
from tussle.engine.questions import Answer, Question
from tussle.engine.register import Choice, Note, Roll
from tussle.engine.state import State
from tussle.engine.table import Table
from tussle.engine.tally import Tally
from tussle.engine.weights import (
    Spread,
    check_spread,
    contest_chance,
    either_spread,
    sum_spread,
    threshold_spread,
)
from tussle.model.dice import Dice

# Dice with more different sums than this are not worth counting.
WIDEST_DICE: Final = 1_000


class OverBudgetError(Exception):
    """There are more branches than the table may try."""


class Decider:
    """Makes the choices on a branching table. This one always takes the first option."""

    def choose(
        self, state: State, choice: Choice, who: Combatant, options: list[str], about: str
    ) -> str:
        return options[0]


class Rolled:
    """A roll that the roller either `passed` or failed."""

    def __init__(
        self,
        kind: str,
        roll: Roll,
        actor: str,
        target: str,
        bonus: Tally | None,
        against: int,
        passed: bool,
        against_label: str = "",
    ) -> None:
        self.kind = kind
        self.roll = roll
        self.actor = actor
        self.target = target
        self.bonus = bonus
        self.against = against  # the number needed, the best rival's bonus, or the percentage
        self.passed = passed
        self.against_label = against_label  # which of the target's figures that is


class Noted:
    """An event, which came after so many `forks` of its step."""

    def __init__(
        self, note: Note, actor: str, target: str, data: dict[str, Any], forks: int
    ) -> None:
        self.note = note
        self.actor = actor
        self.target = target
        self.data = data
        self.forks = forks


class Fork:
    """A roll with more than one outcome, and the one that was `taken`."""

    def __init__(self, spread: Spread, out_of: int, taken: int, is_damage: bool) -> None:
        self.spread = spread
        self.out_of = out_of
        self.taken = taken
        self.is_damage = is_damage


class BranchingTable(Table):
    """`run` plays one branch of a step, and leaves its state, weight, forks and trail here.

    With `random`, a fork that the path does not settle is drawn by weight, which is sampling.
    """

    def __init__(
        self, state: State, decider: Decider, budget: int, random: Random | None = None
    ) -> None:
        super().__init__(state, False)
        self.decider = decider
        self.budget = budget  # of runs
        self.random = random
        self.weight = 1
        self.out_of = 1
        self.forks: list[Fork] = []
        self.trail: list[Rolled | Noted] = []
        self._path: list[int] = []

    def run(self, state: State, path: list[int]) -> None:
        """Run the next step on a copy, taking the outcomes in `path` and then the first ones."""
        self.budget -= 1
        if self.budget < 0:
            raise OverBudgetError
        self.state = state.copy()
        self.weight = self.out_of = 1
        self.forks = []
        self.trail = []
        self._path = path
        step = self.state.pending.pop()
        STEPS[step.name](self, self.state, step)

    def next_path(self) -> list[int] | None:
        """The branch after the one just run, starting from []; None after the last."""
        path = [fork.taken for fork in self.forks]
        while path and path[-1] + 1 == len(self.forks[len(path) - 1].spread):
            path.pop()
        if not path:
            return None
        path[-1] += 1
        return path

    def _take(self, spread: Spread, out_of: int, is_damage: bool = False) -> int:
        if len(spread) == 1:
            return spread[0][0]
        depth, taken = len(self.forks), 0
        if depth < len(self._path):
            taken = self._path[depth]
        elif self.random is not None:
            drawn = self.random.randrange(out_of)
            while drawn >= spread[taken][1]:
                drawn -= spread[taken][1]
                taken += 1
        self.forks.append(Fork(spread, out_of, taken, is_damage))
        value, weight = spread[taken]
        self.weight *= weight
        self.out_of *= out_of
        return value

    def _sum(self, dice: Dice, is_damage: bool) -> int:
        random = self.random
        if random is not None:
            return sum([random.randint(1, dice.sides) for _ in range(dice.count)])
        if dice.count * (dice.sides - 1) > WIDEST_DICE:
            raise OverBudgetError
        return self._take(sum_spread(dice.count, dice.sides), dice.sides**dice.count, is_damage)

    def answer(self, question: Question) -> Answer:
        """For the rolls whose every sum means something else."""
        return Answer(self._sum(question.dice, False))

    def check(
        self,
        roll: Roll,
        who: Combatant,
        bonus: Tally,
        against: Tally,
        target: Combatant | None = None,
        threat: int = 0,
    ) -> int:
        outcome = self._take(check_spread(bonus.total, against.total, roll.naturals, threat), 20)
        other = "" if target is None else target.name
        self.trail.append(
            Rolled(
                questions.CHECK,
                roll,
                who.name,
                other,
                bonus,
                against.total,
                outcome > 0,
                against.label,
            )
        )
        return outcome

    def total(
        self,
        roll: Roll,
        who: Combatant,
        bonus: Tally,
        thresholds: list[int] | None = None,
        target: Combatant | None = None,
    ) -> int:
        if not thresholds:
            return self._take(sum_spread(1, 20), 20) + bonus.total
        total = self._take(threshold_spread(bonus.total, thresholds), 20) + bonus.total
        least, other = min(thresholds), "" if target is None else target.name
        self.trail.append(
            Rolled(questions.CHECK, roll, who.name, other, bonus, least, total >= least)
        )
        return total

    def measure(
        self,
        roll: Roll,
        who: Combatant,
        bonus: Tally,
        against: Tally,
        thresholds: list[int],
        target: Combatant,
    ) -> int:
        total = self._take(threshold_spread(bonus.total, thresholds), 20) + bonus.total
        passed = (
            questions.grade(total - bonus.total, bonus.total, against.total, roll.naturals, 0) > 0
        )
        self.trail.append(
            Rolled(
                questions.CHECK,
                roll,
                who.name,
                target.name,
                bonus,
                against.total,
                passed,
                against.label,
            )
        )
        return total

    def beats_all(
        self, roll: Roll, who: Combatant, bonus: Tally, rivals: list[tuple[Combatant, Tally]]
    ) -> bool:
        if not rivals:
            return True
        theirs = sorted([tally.total for _, tally in rivals])
        chance = contest_chance(bonus.total, tuple(theirs))
        out_of: int = chance.denominator
        won = self._take(either_spread(chance.numerator, out_of), out_of) > 0
        rival, figure = rivals[0]
        self.trail.append(
            Rolled(
                questions.CONTEST, roll, who.name, rival.name, bonus, theirs[-1], won, figure.label
            )
        )
        return won

    def damage(
        self, roll: Roll, who: Combatant, dice: Dice, bonus: Tally, target: Combatant | None
    ) -> int:
        return self._sum(dice, True) * dice.times + bonus.total

    def chance(
        self, roll: Roll, who: Combatant, percent: int, target: Combatant | None = None
    ) -> bool:
        came_up = self._take(either_spread(percent, 100), 100) > 0
        other = "" if target is None else target.name
        # Within an action, a percentage is the chance of a mishap.
        self.trail.append(
            Rolled(questions.CHANCE, roll, who.name, other, None, percent, not came_up)
        )
        return came_up

    def choose(
        self,
        choice: Choice,
        who: Combatant | None,
        options: list[str],
        about: Combatant | None = None,
    ) -> str:
        if who is None or len(options) == 1:
            return options[0]
        other = "" if about is None else about.name
        return self.decider.choose(self.state, choice, who, options, other)

    def note(
        self,
        note: Note,
        actor: Combatant | None = None,
        target: Combatant | None = None,
        **data: Any,
    ) -> None:
        other = "" if target is None else target.name
        name = "" if actor is None else actor.name
        self.trail.append(Noted(note, name, other, data, len(self.forks)))
