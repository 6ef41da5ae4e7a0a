"""Odds as the terminal shows them."""

from collections.abc import Mapping
from fractions import Fraction

from tussle.analysis.intervals import share
from tussle.api.matchups import GrappleRace, MatchupOdds, SurpriseOdds
from tussle.api.odds import Odds
from tussle.api.ways_out import WayOut
from tussle.text.charts import (
    bar,
    columns,
    decimal,
    estimate_cells,
    histogram,
    interval,
    not_automated_lines,
    paragraphs,
    percent,
)
from tussle.text.language import N_, _
from tussle.text.phrasebook import fill, term
from tussle.text.quick_words import cost_text

_QUESTIONS = {
    "attack": N_("{actor} attacks {target}"),
    "grapple": N_("{actor} tries to grapple {target}"),
    "grab": N_("{actor} tries to hit and grab {target}"),
    "pin": N_("{actor} tries to pin {target}"),
    "escape": N_("{actor} tries to escape from {target}"),
    "full-attack": N_("{actor} makes a full attack on {target}"),
    "charge": N_("{actor} charges {target}"),
    "pounce": N_("{actor} pounces on {target}"),
    "trip": N_("{actor} tries to trip {target}"),
    "disarm": N_("{actor} tries to disarm {target}"),
    "bull-rush": N_("{actor} tries to bull rush {target}"),
    "overrun": N_("{actor} tries to overrun {target}"),
    "sunder": N_("{actor} tries to sunder what {target} holds"),
    "feint": N_("{actor} feints at {target}"),
}
_GIVEN = {
    "flat-footed": N_("{target} is flat-footed."),
    "holding": N_("{actor} took hold last round."),
    "held": N_("{target} took hold last round."),
    "pinning": N_("{actor} has {target} pinned."),
    "pinned": N_("{target} has {actor} pinned."),
    "swallowed": N_("{target} has swallowed {actor}."),
    "swallowing": N_("{actor} has swallowed {target}."),
}
_SEVERAL_ATTACKS = ("full-attack", "pounce")
_LONGEST_FRACTION = 24  # characters


def matchup_report(found: MatchupOdds) -> str:
    odds, names = found.odds, found.names
    who = {"actor": found.actor, "target": found.target}
    heading = f"{fill(_QUESTIONS[found.action], who, names)} ({found.rules})."
    if found.given in _GIVEN:
        heading += " " + fill(_GIVEN[found.given], who, names)
    label = _("At least one hit") if found.action in _SEVERAL_ATTACKS else _("Success")
    return paragraphs(
        [
            heading,
            f"{label}: {_success(found.success, odds.samples)}",
            *filter(None, [odds.reason]),
            *found.assumes,
        ],
        _other_way(found.other_way) if found.other_way else [],
        _steps(odds),
        _failures(odds),
        _damage(odds, who, names),
        _consequences(odds),
        _race(found.race, names) if found.race else [],
        _other_race(found.race.other_way) if found.race and found.race.other_way else [],
        not_automated_lines({names.get(n, n): each for n, each in found.not_automated.items()}),
    )


def _success(chance: Fraction, samples: int) -> str:
    if samples:
        margin = interval(share(int(chance * samples), samples))
        return f"≈{percent(chance)} {margin}. {_sampled(samples)}"
    if chance in (0, 1) or len(str(chance)) > _LONGEST_FRACTION:
        return percent(chance)
    return f"{percent(chance)} ({chance})"


def _sampled(samples: int) -> str:
    return _("Too many outcomes to count them all; tries sampled: {count}.").format(count=samples)


def _other_way(way: WayOut) -> list[str]:
    how = "; ".join(filter(None, [cost_text(way.cost), way.roll]))
    text = _("The best other way out: {way}, {chance} ({how}).")
    return [text.format(way=way.text, chance=percent(way.success), how=how), *way.assumes]


def _steps(odds: Odds) -> list[str]:
    rows = [[percent(step.success), step.text] for step in odds.steps]
    return [_("Step by step, the chance of each roll:"), *columns(rows, "><")] if rows else []


def _failures(odds: Odds) -> list[str]:
    rows = [[percent(failure.chance), failure.text] for failure in odds.failures]
    return [_("Ways to fail:"), *columns(rows, "><")] if len(rows) > 1 else []


def _damage(odds: Odds, who: dict[str, str], names: Mapping[str, str]) -> list[str]:
    lines = []
    if odds.mean_damage:
        template = N_("Damage to {target}: {mean} on average, and a {drops} chance to drop it.")
        if not odds.drops:
            template = N_("Damage to {target}: {mean} on average.")
        figures = {"mean": decimal(odds.mean_damage), "drops": percent(odds.drops)}
        lines = [fill(template, who | figures, names)]
        lines += histogram({amount: float(chance) for amount, chance in odds.damage.items()})
    if odds.mean_damage_taken:
        template = N_("Damage to {target}: {mean} on average.")
        if odds.mean_damage_taken < 0:
            template = N_("Hit points that {target} gains: {mean} on average.")
        taken = {"target": who["actor"], "mean": decimal(abs(odds.mean_damage_taken))}
        lines.append(fill(template, taken, names))
    return lines


def _consequences(odds: Odds) -> list[str]:
    rows = [[percent(each.chance), each.summary] for each in odds.consequences]
    return [_("What else may come of it:"), *columns(rows, "><")] if rows else []


def _race(race: GrappleRace, names: Mapping[str, str]) -> list[str]:
    heading = N_("The race, with hit points left out. At the end of each round, {target}:")
    title = fill(heading, {"target": race.defender}, names)
    return [title, *_rounds(race), *race.tactics]


def _other_race(race: GrappleRace) -> list[str]:
    return [*race.tactics, *_rounds(race)]


def _rounds(race: GrappleRace) -> list[str]:
    rows = [[_("round"), _("is free"), _("is held"), _("is pinned"), _("held or pinned")]]
    rows += [
        [str(number), *map(percent, chances.values()), bar(1 - chances["free"])]
        for number, chances in enumerate(race.rounds, 1)
    ]
    sampled = [_sampled(race.samples)] if race.samples else []
    return [*columns(rows, ">>>><"), *sampled]


def surprise_report(found: SurpriseOdds) -> str:
    rows = [
        [found.names.get(name, name), term(found.sides[name]), *estimate_cells(aware)]
        for name, aware in found.aware.items()
    ]
    heading = _("The chance to be aware, with its 95% interval. Sightings sampled: {count}.")
    chance = f"{percent(found.surprise_round.rate)} {interval(found.surprise_round)}"
    return paragraphs(
        [heading.format(count=found.samples), *columns(rows, "<<<><")],
        [_("A surprise round: {chance}.").format(chance=chance)],
        list(found.left_out),
        not_automated_lines(
            {found.names.get(n, n): each for n, each in found.not_automated.items()}
        ),
    )
