"""What should I do? A creature's actions, ranked by how often its side then wins."""

from collections.abc import Mapping
from dataclasses import dataclass
from time import perf_counter
from typing import Any

from tussle.analysis.advice import rank_actions, verdict
from tussle.analysis.intervals import Estimate, share
from tussle.analysis.limits import MOST_FIGHTS, MOST_SECONDS, check_range
from tussle.analysis.tactics import tactic_for
from tussle.api.actions import action_to_json
from tussle.api.arguments import expect, expect_optional
from tussle.api.fight import Fight
from tussle.engine.state import State
from tussle.model.action import Action
from tussle.model.messages import IllegalActionError
from tussle.text.creature_names import shown_names
from tussle.text.prompts import action_text


@dataclass(frozen=True)
class RankedAction:
    action: Action
    text: str
    win: Estimate  # with the default tactics for all that follows; where exact, with best play
    playouts: int
    default: bool  # what the creature's tactic would do
    contender: bool  # tried to the last, and not measurably worse than the first
    own_left: float | None = None  # the share of its side's hit points at the end of a play-out
    foes_left: float | None = None

    def to_json(self) -> dict[str, Any]:
        return {**vars(self), "action": action_to_json(self.action), "win": self.win.to_json()}


@dataclass(frozen=True)
class Advice:
    actor: str
    actions: tuple[RankedAction, ...]  # the best first; those given up early come last
    playouts: int
    seconds: float
    exact: bool = False  # from the solved duel, and without play-outs
    verdict: str = ""  # "hopeless" or "certain" where the rank follows the hit points left

    @property
    def best(self) -> Action:
        return self.actions[0].action

    def to_json(self) -> dict[str, Any]:
        return {**vars(self), "actions": [ranked.to_json() for ranked in self.actions]}


def advise(
    fight: Fight, seconds: float = 1.0, *, playouts: int | None = None, seed: int = 0
) -> Advice:
    """For the creature whose turn it is, from what it knows. None of the fight's dice are used.

    With `playouts` that is the budget in place of the time, and the same seed repeats the advice.
    Without it, a duel without a map is solved where it can be.
    """
    expect("fight", fight, Fight)
    expect("seconds", seconds, int, float)
    expect_optional("playouts", playouts, int)
    expect("seed", seed, int)
    check_range(seconds, 0, MOST_SECONDS, "--seconds")
    if playouts is not None:
        check_range(playouts, 1, MOST_FIGHTS, "--playouts")
    now = fight._history.now
    state, began = now.state, perf_counter()
    if now.question:
        raise IllegalActionError("question-pending", rule="core.actions")
    if state.over:
        raise IllegalActionError("nobody-to-advise", rule="core.actions")
    names = shown_names(state)
    if not playouts and (exact := _solved(state, seconds, names)):
        return Advice(state.turn.actor, exact, 0, perf_counter() - began, exact=True)
    until = perf_counter() + seconds

    def is_spent(played: int) -> bool:
        return played >= playouts if playouts else perf_counter() >= until

    trials = rank_actions(state, tactic_for(state.edition.name), seed, is_spent)
    outlook = verdict(trials)
    ranked = tuple(
        RankedAction(
            trial.action,
            action_text(trial.action, names),
            share(trial.wins, trial.played()),
            trial.played(),
            trial.is_default,
            trial.played() >= trials[0].played() - 1 and trial.may_match(trials[0], bool(outlook)),
            trial.own_left / trial.played() if trial.won else None,
            trial.foes_left / trial.played() if trial.won else None,
        )
        for trial in trials
    )
    played = sum(each.playouts for each in ranked)
    return Advice(state.turn.actor, ranked, played, perf_counter() - began, verdict=outlook)


def _solved(state: State, seconds: float, names: Mapping[str, str]) -> tuple[RankedAction, ...]:
    from tussle.analysis.duel.advising import solved_ranking  # NumPy is slow to import

    return tuple(
        RankedAction(action, action_text(action, names), Estimate(win, win, win), 0, default, good)
        for action, win, default, good in solved_ranking(state, seconds)
    )
