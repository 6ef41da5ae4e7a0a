"""Remembers what was worked out from a frozen value that is slow to hash or to copy."""

from typing import Final, Generic, TypeVar

Result = TypeVar("Result")

_MOST_KEPT: Final = 1_000


class Memo(Generic[Result]):
    """By the value's identity and a number. Holding the value keeps its id its own."""

    def __init__(self) -> None:
        self._known: dict[tuple[int, int], tuple[object, Result]] = {}

    def get(self, value: object, number: int = 0) -> Result | None:
        known = self._known.get((id(value), number))
        return None if known is None else known[1]

    def keep(self, value: object, number: int, result: Result) -> Result:
        if len(self._known) >= _MOST_KEPT:
            self._known.clear()
        self._known[(id(value), number)] = (value, result)
        return result
