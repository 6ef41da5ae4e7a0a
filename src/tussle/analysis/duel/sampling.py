"""A duel that cannot be solved is sampled, and its best play is the best of the tactic's styles."""

from dataclasses import replace
from typing import Final

from tussle.analysis.batch import Watch, play
from tussle.analysis.duel.solving import Chances
from tussle.analysis.tactics import tactic_for
from tussle.engine.rolling import DiceStream
from tussle.engine.state import State

STYLES_TRIED: Final = ["default", "melee", "grappler"]
_TO_CHOOSE: Final = 8  # the styles are compared on this share of the fights, with other dice


def _sampled(starts: list[tuple[float, State]], styles: tuple[str, str], seeds: range) -> Chances:
    """Each start gets its share of the fights."""
    wins, done, share = [0, 0], 0, 0.0
    for weight, start in starts:
        styled, share = start.copy(), share + weight
        for who, style in zip(styled.combatants, styles, strict=True):
            who.entry = replace(who.entry, tactic=style)
        tactic, until = tactic_for(start.edition.name), round(share * len(seeds))
        for seed in seeds[done:until]:
            winner = play(styled, DiceStream(seed), Watch(tactic)).winner
            for index, who in enumerate(start.combatants):
                wins[index] += winner == who.side
        done = until
    return wins[0] / len(seeds), wins[1] / len(seeds)


def sample_duel(starts: list[tuple[float, State]], fights: int) -> tuple[Chances, Chances]:
    """The chances with each one's safest style, and those with the default tactics."""
    trials = range(fights, fights + max(1, fights // _TO_CHOOSE))
    lead = {}
    for one in STYLES_TRIED:
        for other in STYLES_TRIED:
            first, second = _sampled(starts, (one, other), trials)
            lead[one, other] = first - second
    styles = (
        max(STYLES_TRIED, key=lambda one: min(lead[one, other] for other in STYLES_TRIED)),
        min(STYLES_TRIED, key=lambda other: max(lead[one, other] for one in STYLES_TRIED)),
    )
    usual = (STYLES_TRIED[0], STYLES_TRIED[0])
    by_default = _sampled(starts, usual, range(fights))
    best = by_default if styles == usual else _sampled(starts, styles, range(fights))
    return best, by_default
