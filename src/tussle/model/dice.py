"""Dice expressions such as 2d6+3 and 6d6×10."""

import re
from dataclasses import dataclass
from typing import Final

from tussle.model.limits import MAX_DICE
from tussle.model.messages import InputError

_EXPRESSION: Final = re.compile(
    r"(?:(?P<count>\d{0,9})[dдк](?P<sides>\d{1,4}|%)|(?P<flat>-?\d{1,6}))"
    r"(?:[x×*](?P<times>\d{1,4}))?(?P<bonus>[+-]\d{1,6})?"
)


@dataclass(frozen=True)
class Dice:
    """`count` dice of `sides`, multiplied by `times`, plus `bonus`."""

    count: int
    sides: int
    bonus: int = 0
    times: int = 1

    def __str__(self) -> str:
        if not self.count:
            return str(self.bonus)
        times = f"×{self.times}" if self.times != 1 else ""
        bonus = f"{self.bonus:+d}" if self.bonus else ""
        return f"{self.count}d{self.sides}{times}{bonus}"

    def average(self) -> float:
        return self.count * (self.sides + 1) / 2 * self.times + self.bonus

    def maximum(self) -> int:
        return self.count * self.sides * self.times + self.bonus

    def plus(self, bonus: int) -> "Dice":
        return Dice(self.count, self.sides, self.bonus + bonus, self.times)


NO_DICE: Final = Dice(0, 0)
D20: Final = Dice(1, 20)


def parse_dice(text: str) -> Dice:
    match = _EXPRESSION.fullmatch(re.sub("[–−—]", "-", "".join(text.lower().split())))
    if not match:
        raise InputError("bad-dice", value=text[:40])
    bonus, times = int(match["bonus"] or 0), int(match["times"] or 1)
    if match["flat"]:
        return Dice(0, 0, int(match["flat"]) * times + bonus)
    count = int(match["count"] or 1)
    sides = 100 if match["sides"] == "%" else int(match["sides"])
    if count > MAX_DICE:
        raise InputError("too-many-dice", value=text[:40], limit=MAX_DICE)
    if not count or not sides or not times:
        raise InputError("bad-dice", value=text[:40])
    return Dice(count, sides, bonus, times)


def number_or_dice(text: str) -> int | Dice:
    dice = parse_dice(text.strip().removeprefix("+"))
    return dice if dice.count else dice.bonus
