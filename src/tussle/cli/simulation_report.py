"""A simulation as the terminal shows it."""

from tussle.analysis.intervals import Estimate, share
from tussle.api.simulation_results import Comparison, Simulation, Variant
from tussle.text.charts import (
    columns,
    decimal,
    estimate_cells,
    histogram,
    paragraphs,
    percent,
)
from tussle.text.language import _
from tussle.text.phrasebook import term


def simulation_report(result: Simulation, title: str, replay: str) -> str:
    """`replay` is the command that plays one fight, without its seed."""
    # A side in a duel goes by its creature's name.
    names = {side: term(side) for side in result.wins}
    names |= {fate.name: fate.shown for fate in result.combatants}
    return paragraphs(
        [*filter(None, [title]), result.verdict.text, *result.verdict.details],
        _heading(result),
        _wins(result, names),
        _fates(result),
        _rounds(result),
        _comparison(result.comparison, names) if result.comparison else [],
        _replays(result, replay, names),
    )


def _heading(result: Simulation) -> list[str]:
    lines = [
        _("Fights: {count}, seed {seed}, {seconds} s. Brackets hold 95% intervals.").format(
            count=result.fights, seed=result.seed, seconds=decimal(result.seconds)
        )
    ]
    if not result.finished:
        lines.append(_("Stopped early; the plan was {count}.").format(count=result.planned))
    if result.skipped:
        skipped = _("Left out, since their dice made a line of the script illegal: {count}.")
        lines.append(skipped.format(count=result.skipped))
    return lines


def _wins(result: Simulation, names: dict[str, str]) -> list[str]:
    rows = [[names.get(side, side), *estimate_cells(won)] for side, won in result.win_rates.items()]
    if result.draws:
        rows.append([_("nobody"), *estimate_cells(share(result.draws, result.fights))])
    return [_("Who wins:"), *columns(rows, "<<><")]


def _fates(result: Simulation) -> list[str]:
    rows = [["", _("dies"), "", "", _("dead or down"), _("is surprised"), _("rounds in a grapple")]]
    rows += [
        [
            fate.shown,
            *estimate_cells(fate.dead),
            percent(fate.down.rate),
            percent(fate.surprised.rate),
            decimal(fate.rounds_grappled),
        ]
        for fate in result.combatants
    ]
    return [_("How each one fares:"), *columns(rows, "<<><>>>")]


def _rounds(result: Simulation) -> list[str]:
    shares = {length: count / result.fights for length, count in result.rounds.items()}
    heading = _("Rounds: {mean} on average.").format(mean=decimal(result.mean_rounds))
    return [heading, *histogram(shares)]


def _comparison(comparison: Comparison, names: dict[str, str]) -> list[str]:
    own, *others = comparison.variants
    rows = [
        [
            variant.value,
            names.get(side, side),
            *estimate_cells(won),
            "" if variant is own else _change(variant.changes[side]),
        ]
        for variant in comparison.variants
        for side, won in variant.win_rates.items()
    ]
    heading = _("Wins in the same fights under each value of {setting}:")
    return [
        heading.format(setting=comparison.setting),
        *columns(rows, "<<<><<"),
        *(_verdict(variant) for variant in others),
    ]


def _change(change: Estimate) -> str:
    rate, low, high = (decimal(100 * x, sign=True) for x in (change.rate, change.low, change.high))
    return _("{change} points ({low} to {high})").format(change=rate, low=low, high=high)


def _verdict(variant: Variant) -> str:
    if variant.beyond_noise:
        verdict = _("“{value}” changes this fight by more than the noise.")
    elif variant.other_winner:
        verdict = _("“{value}” changes this fight by no more than the noise.")
    else:
        verdict = _("“{value}” does not change the winner of a single fight.")
    return verdict.format(value=variant.value)


def _replays(result: Simulation, replay: str, names: dict[str, str]) -> list[str]:
    seeds = {
        _("a win for {side}").format(side=names.get(side, side)): seed
        for side, seed in result.win_seeds.items()
    }
    if result.draw_seed is not None:
        seeds[_("no winner")] = result.draw_seed
    rows = [[what, f"{replay} --seed {seed}"] for what, seed in seeds.items()]
    return [_("To watch one of these fights:"), *columns(rows, "<<")]
