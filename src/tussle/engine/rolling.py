"""The rolling table: a seeded generator and a tactic."""

from random import Random
from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.edition import Tactic
from tussle.engine.questions import CHOICE, Answer, Question, grade
from tussle.engine.register import Choice, Roll
from tussle.engine.state import State
from tussle.engine.table import Table
from tussle.engine.tally import Tally
from tussle.model.dice import Dice

# The generator is seeded anew for each block of draws, so any counter is quick to return to.
BLOCK: Final = 1024


class DiceStream:
    """The dice that follow from a seed, from the `counter`-th on."""

    def __init__(self, seed: int, counter: int = 0) -> None:
        self.seed = seed
        self.counter = counter
        self._draw = self._generator().random
        for _ in range(counter % BLOCK):
            self._draw()

    def _generator(self) -> Random:
        # Random ignores the sign of a seed.
        natural = 2 * self.seed if self.seed >= 0 else -2 * self.seed - 1
        return Random((natural << 32) + self.counter // BLOCK)

    def die(self, sides: int) -> int:
        drawn: float = self._draw()
        self.counter += 1
        if self.counter % BLOCK == 0:
            self._draw = self._generator().random
        return int(drawn * sides) + 1

    def sum(self, dice: Dice) -> int:
        total = 0
        for _ in range(dice.count):
            total += self.die(dice.sides)
        return total


class RollingTable(Table):
    """When nobody listens, the commonest requests draw the same dice without a `Question`."""

    def __init__(self, state: State, dice: DiceStream, tactic: Tactic, listening: bool) -> None:
        super().__init__(state, listening)
        self.dice = dice
        self.tactic = tactic

    def answer(self, question: Question) -> Answer:
        if question.kind == CHOICE:
            who = self.state.named.get(question.creature)
            options = list(question.options)
            return Answer(word=self._decide(question.purpose, who, options, question.target))
        faces = tuple([self.dice.die(question.dice.sides) for _ in range(question.dice.count)])
        return Answer(sum(faces), faces)

    def check(
        self,
        roll: Roll,
        who: Combatant,
        bonus: Tally,
        against: Tally,
        target: Combatant | None = None,
        threat: int = 0,
    ) -> int:
        if self.listening:
            return super().check(roll, who, bonus, against, target, threat)
        return grade(self.dice.die(20), bonus.total, against.total, roll.naturals, threat)

    def total(
        self,
        roll: Roll,
        who: Combatant,
        bonus: Tally,
        thresholds: list[int] | None = None,
        target: Combatant | None = None,
    ) -> int:
        if self.listening:
            return super().total(roll, who, bonus, thresholds, target)
        return self.dice.die(20) + bonus.total

    def damage(
        self, roll: Roll, who: Combatant, dice: Dice, bonus: Tally, target: Combatant | None
    ) -> int:
        if self.listening:
            return super().damage(roll, who, dice, bonus, target)
        return self.dice.sum(dice) * dice.times + bonus.total

    def roll(self, roll: Roll, who: Combatant | None, dice: Dice) -> int:
        if self.listening:
            return super().roll(roll, who, dice)
        return self.dice.sum(dice) * dice.times + dice.bonus

    def chance(
        self, roll: Roll, who: Combatant, percent: int, target: Combatant | None = None
    ) -> bool:
        if self.listening:
            return super().chance(roll, who, percent, target)
        return self.dice.die(100) <= percent

    def choose(
        self,
        choice: Choice,
        who: Combatant | None,
        options: list[str],
        about: Combatant | None = None,
    ) -> str:
        return self._decide(choice.purpose, who, options, "" if about is None else about.name)

    def _decide(self, purpose: str, who: Combatant | None, options: list[str], about: str) -> str:
        if who is None or len(options) == 1:
            return options[0]
        return self.tactic.decide(self.state, purpose, who, options, about)
