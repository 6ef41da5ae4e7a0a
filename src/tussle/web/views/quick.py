"""The grapple card's list and picture, as jobs for a worker."""

from collections.abc import Mapping, Sequence
from typing import Any

from tussle.api.pairs import Pair
from tussle.api.quick import answer_for, states_of
from tussle.text.charts import not_automated_lines


def options_json(pair: Pair, given: str | None, after: list[str]) -> dict[str, Any]:
    answer = answer_for(pair, given, after)
    text = not_automated_text(answer.not_automated, answer.names)
    return answer.to_json() | {"not_automated_text": text}


def not_automated_text(abilities: Mapping[str, Sequence[str]], names: Mapping[str, str]) -> str:
    lines = not_automated_lines({names.get(name, name): each for name, each in abilities.items()})
    return f"{lines[0]} {'; '.join(line.strip() for line in lines[1:])}." if lines else ""


def states_json(pair: Pair) -> dict[str, Any]:
    return states_of(pair).to_json()
