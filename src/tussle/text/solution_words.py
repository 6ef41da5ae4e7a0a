"""A solved duel in words, from its JSON."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from string import ascii_uppercase
from typing import Any

from tussle.model.action import Action
from tussle.text.charts import percent
from tussle.text.language import N_, _
from tussle.text.phrasebook import fill
from tussle.text.prompts import action_text


def _percent(chance: float) -> str:
    return percent(Fraction(chance))


def solution_lines(solution: Mapping[str, Any], names: Mapping[str, str]) -> list[str]:
    """Who wins, and what that rests on."""
    first, second = (names.get(name, name) for name in solution["duellists"])

    def chances(template: str, key: str) -> str:
        one, other = solution[key]
        text = f"{first} {_percent(one)}, {second} {_percent(other)}"
        if 1 - one - other >= 0.0005:
            text += _(", a draw {chance}").format(chance=_percent(1 - one - other))
        return fill(template, {"chances": text})

    lines = [
        chances(N_("With best play on both sides: {chances}."), "best"),
        chances(N_("With the default tactics: {chances}."), "tactics"),
    ]
    if solution["exact"]:
        menu = N_(
            "Exact, over {positions} positions. The best is chosen from what the tactics would do "
            "and from: {menu}."
        )
        kinds = [action_text(Action(kind), {}).lower().rstrip(": ") for kind in solution["menu"]]
        lines.append(fill(menu, {**solution, "menu": kinds}))
    else:
        sampled = N_(
            "Not exact. {why_sampled} Fights sampled: {samples}, with every ability played. "
            "The best is only that of the tactics' styles: {menu}."
        )
        lines.append(fill(sampled, solution))
    if solution["left_out"]:
        lines.append(fill(N_("Not on the menu, unless it is asked for: {left_out}."), solution))
    for name, abilities in solution["not_automated"].items():
        if abilities:
            told = {"names": [name], "abilities": abilities}
            lines.append(fill(N_("Not automated for {names:name}: {abilities:term}."), told, names))
    return lines


def solution_report(solution: Mapping[str, Any], names: Mapping[str, str]) -> str:
    who = dict(zip(("actor", "target"), solution["duellists"], strict=True))
    title = fill(
        N_("{actor} against {target}, without a map ({rules})."), {**solution, **who}, names
    )
    lines = [title, *solution_lines(solution, names)]
    if chart := solution["chart"]:
        heading = N_("{actor} is to act, and both are unhurt. Its chance to win after:")
        lines += ["", fill(heading, who, names)]
        lines += [f"  {_percent(each['win']):>7}  {each['text']}" for each in chart["unhurt"]]
        lines += ["", *_chart_lines(chart, who, names)]
    return "\n".join(lines)


def _chart_lines(
    chart: Mapping[str, Any], who: dict[str, str], names: Mapping[str, str]
) -> list[str]:
    if len(chart["actions"]) == 1:
        return [_("The first of them is the best at any hit points.")]
    heading = N_("The best by hit points: down, those of {actor}; across, those of {target}.")
    width = max(len(str(hp)) for hp in [*chart["own_hp"], *chart["foe_hp"]]) + 1

    def row(label: object, cells: Iterable[object]) -> str:
        return "".join(f"{cell:>{width}}" for cell in [label, *cells])

    marks = ascii_uppercase
    rows = zip(chart["own_hp"], chart["cells"], strict=True)
    return [
        fill(heading, who, names),
        row("", chart["foe_hp"]),
        *(row(hp, (marks[cell] for cell in cells)) for hp, cells in rows),
        *(f"  {marks[n]}  {each['text']}" for n, each in enumerate(chart["actions"])),
    ]
