"""Advice from the solved duel. The last solution is kept, as the next turn is likely to ask too."""

from typing import Final

from tussle.analysis.duel.positions import CannotCarryError
from tussle.analysis.duel.solving import BUDGET, Duel, is_duel, particulars
from tussle.engine.branching import OverBudgetError
from tussle.engine.state import State
from tussle.model.action import Action

_POSITIONS_A_SECOND: Final = 5_000
_CLOSE: Final = 0.0005  # chances nearer than this are shown alike

_last: Final[list[Duel]] = []


def _duel_of(state: State) -> Duel:
    known = _last[0].graph.nodes if _last else []
    if not known or particulars(known[0].state) != particulars(state):
        _last[:] = [Duel(state)]
    return _last[0]


def solved_ranking(state: State, seconds: float) -> list[tuple[Action, float, bool, bool]]:
    """Each action, the best first: its chance to win, if it is the tactic's, and if it is as good.

    Empty where the solver does not apply, or where the end is so sure that it parts no actions.
    """
    if not seconds or not is_duel(state) or any(who.unnoticed_by for who in state.combatants):
        return []
    actor = state.get(state.turn.actor)
    own = [who.name for who in state.combatants].index(actor.name)
    try:
        duel = _duel_of(state)
        duel.graph.budget = min(BUDGET, int(seconds * _POSITIONS_A_SECOND))
        default = duel.graph.tactic.act(state, actor)
        found = {default: duel.after(state, default), **dict(duel.ranked(state))}
    except (CannotCarryError, OverBudgetError):
        return []
    leads = {action: chances[own] - chances[1 - own] for action, chances in found.items()}
    best = max(leads.values())
    if abs(best) > 1 - _CLOSE:
        return []
    ranked = sorted(found, key=lambda action: -min(leads[action], best - _CLOSE))
    return [(a, found[a][own], a == default, leads[a] >= best - _CLOSE) for a in ranked]
