"""A solved duel for the grapple card. It is made in a worker."""

from typing import Final

from tussle.api.advice import advise
from tussle.api.pairs import Pair
from tussle.api.quick import walk_through
from tussle.api.quick_fights import fight_from
from tussle.text.advice_words import advice_heading
from tussle.text.charts import percent
from tussle.text.quick_words import verb
from tussle.web.schemas.quick import ChanceLine, DuelSide, DuelView

# For a duel that cannot be solved. Both are small, since someone is waiting.
_FIGHTS: Final = 400
_PLAYOUTS: Final = 600
_NO_CHANCE: Final = 1e-9  # below it, the order of two actions is that of rounding errors


def chance_line(text: str, probability: float, sampled: bool) -> ChanceLine:
    """A sample's tenths of a percent would mean nothing."""
    label = f"≈{round(100 * probability)}%" if sampled else percent(min(1, probability))
    return ChanceLine(text=text, probability=probability, label=label)


def duel_view(pair: Pair, given: str) -> DuelView:
    from tussle.api.solving import solve
    from tussle.text.solution_words import solution_lines

    first, second = pair.whole()
    solution = solve(
        first, second, given=given, preset=pair.preset, settings=dict(pair.changes), samples=_FIGHTS
    )
    names, sampled = solution.names, not solution.exact
    notes = solution_lines(solution.to_json(), names)[2:]
    if solution.chart is not None:
        ranking = [chance_line(text, win, sampled) for _action, text, win in solution.chart.unhurt]
        ranking = [each for each in ranking if each.probability >= _NO_CHANCE]
    else:
        fight = fight_from(pair, walk_through(pair, given, []), seed=0)
        advice = advise(fight, playouts=_PLAYOUTS)
        best = [each for each in advice.actions if each.contender]
        ranking = [chance_line(verb(each.action, names), each.win.rate, True) for each in best]
        notes += filter(None, [advice_heading(advice.to_json())])
    return DuelView(
        exact=solution.exact,
        sides=[
            DuelSide(
                label=names.get(name, name),
                best=chance_line("", solution.best[index], sampled),
                tactics=chance_line("", solution.tactics[index], sampled),
            )
            for index, name in enumerate(solution.duellists)
        ],
        notes=notes,
        ranking=ranking,
        solution=solution.to_json(),
    )
