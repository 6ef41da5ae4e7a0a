"""A duel without a map, worked out exactly: who wins, and what is best to do."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from time import perf_counter
from typing import Any

from tussle.analysis.duel.menu import Menu
from tussle.analysis.duel.positions import CannotCarryError
from tussle.analysis.duel.sampling import STYLES_TRIED, sample_duel
from tussle.analysis.duel.solving import (
    BOTH,
    BUDGET,
    NEITHER,
    Chances,
    Duel,
    Line,
    is_duel,
    openings,
    particulars,
)
from tussle.analysis.limits import MOST_FIGHTS, check_range
from tussle.analysis.matchup import APART, GIVEN, Matchup
from tussle.api.actions import action_to_json
from tussle.api.arguments import expect, expect_optional, several
from tussle.api.encounters import read_encounter
from tussle.api.fight import Fight
from tussle.api.loading import Source
from tussle.engine.branching import OverBudgetError
from tussle.engine.state import State
from tussle.model.action import Action
from tussle.model.encounter import Encounter
from tussle.model.messages import IllegalActionError, InputError, unknown
from tussle.rules.d20.body.weapons import first_weapons
from tussle.rules.d20.turns.preview import as_if_its_turn
from tussle.text.creature_names import shown_names
from tussle.text.creature_summary import not_automated
from tussle.text.language import N_, _
from tussle.text.phrasebook import fill
from tussle.text.prompts import action_text

SAMPLES = 2_000
_CHART_ROWS, _CHART_COLUMNS = 10, 20


@dataclass(frozen=True)
class Chart:
    """The first duellist's best action at the start of its turn, by both sides' hit points."""

    given: str
    own_hp: tuple[int, ...]
    foe_hp: tuple[int, ...]
    actions: tuple[Action, ...]
    texts: tuple[str, ...]  # each with the best actions that follow it, up to the first die
    cells: tuple[tuple[int, ...], ...]  # a row for each of `own_hp`: places in `actions`
    unhurt: tuple[tuple[Action, str, float], ...]  # its whole menu, the best first, with its wins

    def to_json(self) -> dict[str, Any]:
        return {
            "given": self.given,
            "own_hp": list(self.own_hp),
            "foe_hp": list(self.foe_hp),
            "actions": [
                {"action": action_to_json(action), "text": text}
                for action, text in zip(self.actions, self.texts, strict=True)
            ],
            "cells": [list(row) for row in self.cells],
            "unhurt": [
                {"action": action_to_json(action), "text": text, "win": win}
                for action, text, win in self.unhurt
            ],
        }


@dataclass(frozen=True)
class Solution:
    """Each pair is the two duellists' chances to win, in the order given. The rest is a draw."""

    duellists: tuple[str, str]
    rules: str
    given: str | None  # None from the roll for initiative; else the first is about to act
    best: Chances  # with both playing their best
    tactics: Chances
    menu: tuple[str, ...]  # the kinds of action that the best is chosen from; or else the styles
    left_out: tuple[str, ...]  # kinds that one of them could take, and that `also` would add
    not_automated: Mapping[str, tuple[str, ...]]
    names: Mapping[str, str]  # as shown in the reader's language, where they differ
    seconds: float
    positions: int = 0
    chart: Chart | None = None
    why_sampled: str = ""  # in the reader's language
    samples: int = 0  # 0 where it is exact
    duel: Duel | None = field(default=None, repr=False, compare=False)

    @property
    def exact(self) -> bool:
        return not self.samples

    def best_action(self, fight: Fight) -> Action:
        """For whoever's turn it is, in any state of a fight between these two without a map."""
        expect("fight", fight, Fight)
        if self.duel is None:
            raise InputError("duel-not-solved", why=self.why_sampled)
        state, solved = fight._state, self.duel.graph.nodes[0].state
        if fight.question or fight.over:
            code = "question-pending" if fight.question else "nobody-to-advise"
            raise IllegalActionError(code, rule="core.actions")
        if not is_duel(state) or particulars(state) != particulars(solved):
            raise InputError("another-duel", names=list(self.duellists))
        try:
            return self.duel.ranked(state)[0][0]
        except (CannotCarryError, OverBudgetError) as error:
            raise InputError("duel-not-solved", why=_why(error)) from None

    def to_json(self) -> dict[str, Any]:
        plain = ("rules", "given", "seconds", "positions", "why_sampled", "samples")
        listed = ("duellists", "best", "tactics", "menu", "left_out")
        return {
            "exact": self.exact,
            **{key: list(getattr(self, key)) for key in listed},
            **{key: getattr(self, key) for key in plain},
            "chart": self.chart and self.chart.to_json(),
            "not_automated": {name: list(each) for name, each in self.not_automated.items()},
        }


def solve(
    first: Source,
    second: Source,
    *,
    given: str | None = None,
    also: Iterable[str] = (),
    rules: str | None = None,
    preset: str | None = None,
    settings: Mapping[str, str] | None = None,
    budget: int | None = None,
    samples: int = SAMPLES,
) -> Solution:
    """What `tussle solve` tells. `also` adds kinds of action to the menu, such as "trip".

    Past `budget` positions, or with anything that a position cannot hold, the duel is sampled.
    """
    began = perf_counter()
    expect_optional("given", given, str)
    expect_optional("budget", budget, int)
    expect("samples", samples, int)
    check_range(samples, 1, MOST_FIGHTS, "-n")
    if given is not None and given not in GIVEN:
        raise unknown("value", given, GIVEN, place="--given")
    read = read_encounter(first, second, rules=rules, preset=preset, settings=settings)
    encounter = replace(read, grid=False)
    turn = _staged(encounter, given or APART)
    starts = openings(encounter) if given is None else [(1.0, turn)]
    extra = frozenset(several("also", also, str))
    menu, names = Menu(turn, extra), shown_names(turn)
    for kind in sorted(extra - set(menu.kinds)):
        raise unknown("action", kind, [rule.kind for rule in menu.others], place="--also")
    one, other = turn.combatants
    common: dict[str, Any] = {
        "duellists": (one.name, other.name),
        "rules": encounter.rules,
        "given": given,
        "not_automated": {c.name: tuple(not_automated(c.creature)) for c in turn.combatants},
        "names": names,
    }
    try:
        duel = Duel(turn, extra, BUDGET if budget is None else budget)
        tactics, best = duel.chances(starts, NEITHER), duel.chances(starts, BOTH)
        chart = _chart(duel, turn, given or APART, names)
    except (CannotCarryError, OverBudgetError) as error:
        best, tactics = sample_duel(starts, samples)
        return Solution(
            best=best,
            tactics=tactics,
            menu=tuple(STYLES_TRIED),
            left_out=(),
            why_sampled=_why(error),
            samples=samples,
            seconds=perf_counter() - began,
            **common,
        )
    return Solution(
        best=best,
        tactics=tactics,
        menu=tuple(menu.kinds),
        left_out=_left_out(menu, turn),
        positions=len(duel.graph.nodes),
        chart=chart,
        duel=duel,
        seconds=perf_counter() - began,
        **common,
    )


def _staged(encounter: Encounter, given: str) -> State:
    """The first is about to act. Each is the combatant that a fight between them would have."""
    one, other = encounter.entries
    matchup = Matchup("attack", one.creature, other.creature, given, encounter.settings, False)
    if not matchup.staged:
        assert matchup.refusal is not None
        raise matchup.refusal.error()
    state = matchup.state
    for who, entry in zip(state.combatants, encounter.entries, strict=True):
        assert who.name == entry.name
        who.side, who.counters, who.wielding = entry.side, (), first_weapons(who.creature)
    return state


def _left_out(menu: Menu, turn: State) -> tuple[str, ...]:
    states = [as_if_its_turn(turn, who.name) for who in turn.combatants]
    kinds = [a.kind for state in states for a in menu.left_out(state, state.get(state.turn.actor))]
    return tuple(dict.fromkeys(kinds))


def _why(error: Exception) -> str:
    if not isinstance(error, CannotCarryError):
        return _("It has more positions than the budget allows.")
    template = N_("A solved duel cannot carry this: {what:term}.")
    return fill(template, {"what": error.what})


def _spread(most: int, count: int) -> tuple[int, ...]:
    """Up to `count` hit point totals, evenly from the full ones down."""
    return tuple(dict.fromkeys(-(-most * n // count) for n in range(count, 0, -1)))


def _chart(duel: Duel, turn: State, given: str, names: Mapping[str, str]) -> Chart:
    one, other = turn.combatants
    rows, columns = _spread(one.hp, _CHART_ROWS), _spread(other.hp, _CHART_COLUMNS)[::-1]
    best = duel.best_by_hit_points(turn, list(rows), list(columns))
    lines = list(dict.fromkeys(line for row in best for line in row))

    def label(line: Line) -> str:
        return " → ".join(action_text(replace(action, target=""), names) for action in line)

    return Chart(
        given,
        rows,
        columns,
        tuple(line[0] for line in lines),
        tuple(map(label, lines)),
        tuple(tuple(lines.index(line) for line in row) for row in best),
        tuple((a, label(duel.line(turn, a)), wins[0]) for a, wins in duel.ranked(turn)),
    )
