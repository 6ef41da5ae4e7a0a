"""The best way out of a hold other than the plain check."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from tussle.analysis.matchup import Matchup
from tussle.analysis.quick import Move, Spot
from tussle.api.pairs import Gaps
from tussle.api.quick_results import plain
from tussle.model.action import Action
from tussle.rules.d20.turns.preview import first_roll
from tussle.text import quick_words as words
from tussle.text.prompts import rolls_text


@dataclass(frozen=True)
class WayOut:
    action: Action
    text: str
    cost: str
    roll: str
    success: Fraction
    assumes: tuple[str, ...]  # sentences on the figures that were not typed

    def to_json(self) -> dict[str, Any]:
        return {"kind": self.action.kind, **plain(self)}


def other_way_out(matchup: Matchup, gaps: Gaps) -> WayOut | None:
    """For the actor of an escape. At equal chances, one that frees it comes first."""
    state, who = matchup.state, matchup.state.get(matchup.actor)
    plain_roll = None if matchup.refusal else first_roll(state, who, matchup.action)

    def is_another(move: Move) -> bool:
        same = move.action.kind == "escape" and move.rolls == plain_roll
        return bool(move.rule.goal) and not same and not gaps.needed(move.forecast.deciding)

    moves = Spot(state, matchup.actor, matchup.target).menu[0] if matchup.staged else []
    ways = [move for move in moves if move.is_meant_as_way_out and is_another(move)]
    if not ways:
        return None
    best = max(ways, key=lambda move: (move.success[0], move.action.kind == "escape"))
    return WayOut(
        best.action,
        words.move_text(best, {}),
        best.rule.cost(state, who, best.action),
        rolls_text(best.rolls),
        best.success[0],
        words.assumes_lines(gaps.assumed(best.forecast.deciding), {}),
    )
