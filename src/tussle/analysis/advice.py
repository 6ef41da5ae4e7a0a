"""Ranks a creature's actions by playing the rest of the fight out after each."""

from collections.abc import Callable
from dataclasses import replace
from math import sqrt
from statistics import fmean, pstdev
from typing import Final

from tussle.analysis.intervals import Z, paired_change
from tussle.engine.combatant import Combatant
from tussle.engine.driver import play_out, push_action
from tussle.engine.edition import Tactic
from tussle.engine.rolling import DiceStream, RollingTable
from tussle.engine.state import State
from tussle.model.action import Action
from tussle.rules.d20.turns.legality import is_legal, legal_actions
from tussle.rules.d20.turns.rounds import is_standing

# Far from the seed of any fight, so that a play-out cannot foresee the fight's own dice.
_OWN_SEEDS: Final = 1 << 80
_FIRST_CUT: Final = 12  # play-outs of each action before any is given up
_FINALISTS: Final = 3
# Tried only once the others have had their first play-outs, so a short budget is not spent on them.
_LONG_SHOTS: Final = frozenset(["ready", "delay", "drop", "drop-prone", "end-turn", "run"])
# In wins, at most. The default is seldom far from the best, and among many actions luck alone
# would put some ahead of it by about the square root of their play-outs.
_HEAD_START: Final = 10
# How much the hit points left count beside a win, to part actions that win as often.
_MARGIN_WEIGHT: Final = 0.05
# Where the end is not in doubt, the hit points are all that there is to play for.
_DECIDED_WEIGHT: Final = 4.0

HOPELESS: Final = "hopeless"
CERTAIN: Final = "certain"


class Trial:
    """One action's play-outs. The n-th of every action has the same dice."""

    def __init__(self, action: Action, is_default: bool) -> None:
        self.action = action
        self.is_default = is_default
        self.won = bytearray()
        self.wins = 0
        self.margins: list[float] = []
        self.own_left = 0.0  # shares of each side's hit points, summed over the play-outs
        self.foes_left = 0.0

    def played(self) -> int:
        return len(self.won)

    def score(self, decided: bool) -> float:
        weight = _DECIDED_WEIGHT if decided else _MARGIN_WEIGHT
        margin = weight * (self.own_left - self.foes_left)
        head_start = 1.0 if decided else min(_HEAD_START, sqrt(self.played()))
        points = self.wins + margin + head_start * self.is_default
        return points / self.played() if self.won else -2 * _DECIDED_WEIGHT

    def may_match(self, best: "Trial", decided: bool) -> bool:
        """Whether it is not measurably worse, over the play-outs that both have had."""
        if decided:
            gains = [a - b for a, b in zip(self.margins, best.margins, strict=False)]
            return not gains or fmean(gains) + Z * pstdev(gains) / sqrt(len(gains)) >= 0
        pairs = list(zip(self.won, best.won, strict=False))
        return paired_change(pairs.count((1, 0)), pairs.count((0, 1)), len(pairs)).high >= 0


def verdict(trials: list[Trial]) -> str:
    """HOPELESS where no action has ever won, CERTAIN where two have always won, or else ""."""
    tried = [trial for trial in trials if trial.played() >= _FIRST_CUT]
    if tried and not any(trial.wins for trial in trials):
        return HOPELESS
    return CERTAIN if len([each for each in tried if each.wins == each.played()]) > 1 else ""


def as_known_to(state: State, actor: Combatant) -> State:
    """A copy without the foes that it has not noticed, and without the plans of those it has."""
    known = state.copy()
    for other in known.combatants:
        if other.side != actor.side:
            other.readied = None
            unnoticed = actor.name in other.unnoticed_by and not known.holds_of(other)
            if other.expected or unnoticed:
                other.present = other.expected = False
    allies = [other.name for other in known.combatants if other.side == actor.side]
    known.scheduled = tuple([due for due in known.scheduled if due.step.actor in allies])
    return known


def _left(state: State, side: str) -> tuple[float, float]:
    """The share of its hit points that the side has left, and the foes' share."""
    left, full = [0, 0], [0, 0]
    for combatant in state.combatants:
        if combatant.present:
            foe = int(combatant.side != side)
            full[foe] += combatant.creature.hp
            if is_standing(state, combatant):
                left[foe] += max(0, combatant.effective_hp())
    return min(1.0, left[0] / max(1, full[0])), min(1.0, left[1] / max(1, full[1]))


def _play(start: State, tactic: Tactic, trial: Trial, seed: int) -> None:
    state = start.copy()
    actor = state.get(state.turn.actor)
    dice = DiceStream(_OWN_SEEDS + (seed << 32) + trial.played())
    push_action(state, actor, trial.action)
    play_out(RollingTable(state, dice, tactic, False), state, tactic)
    won = int(state.winner == actor.side)
    trial.won.append(won)
    trial.wins += won
    own, foes = _left(state, actor.side)
    trial.own_left += own
    trial.foes_left += foes
    trial.margins.append(own - foes)


def rank_actions(
    state: State, tactic: Tactic, seed: int, is_spent: Callable[[int], bool]
) -> list[Trial]:
    """Best first. `is_spent` says whether the budget is gone after so many play-outs.

    The weaker half is given up each time the play-outs double, so most go to the close calls.
    """
    actor = state.get(state.turn.actor)
    known = as_known_to(state, actor)
    actor = known.get(actor.name)
    default = tactic.act(known, actor)
    # The tactic spells out the path of a move that is also listed by its target alone.
    listed = replace(default, path=())
    actions = [default, *[a for a in dict.fromkeys(legal_actions(known, actor)) if a != listed]]
    trials = [Trial(a, a == default) for a in actions if is_legal(state, state.get(actor.name), a)]
    racing = [t for t in trials if t.is_default or t.action.kind not in _LONG_SHOTS] or trials
    waiting = [trial for trial in trials if trial not in racing]
    given_up: list[Trial] = []
    played, cut = 0, _FIRST_CUT
    while not (played and is_spent(played)):
        behind = min(racing, key=Trial.played)
        if behind.played() >= cut and waiting:
            behind = waiting[0]
            if behind.played() == cut - 1:
                racing.append(waiting.pop(0))
        elif behind.played() >= cut:
            cut *= 2
            ranked = _ranked(racing, bool(verdict(trials)))
            racing = _best_distinct(ranked, max(_FINALISTS, len(ranked) // 2))
            given_up = [trial for trial in ranked if trial not in racing] + given_up
            continue
        _play(known, tactic, behind, seed)
        played += 1
    return _ranked(racing, bool(verdict(trials))) + given_up + waiting


def _ranked(trials: list[Trial], decided: bool) -> list[Trial]:
    return sorted(trials, key=lambda trial: (-trial.score(decided), not trial.is_default))


def _best_distinct(ranked: list[Trial], count: int) -> list[Trial]:
    """The default always stays. Actions that came to the very same ends count as one."""
    kept: list[Trial] = []
    for trial in ranked:
        repeats = bool(kept) and trial.margins == kept[-1].margins and trial.won == kept[-1].won
        if trial.is_default or (len(kept) < count and not repeats):
            kept.append(trial)
    return kept
