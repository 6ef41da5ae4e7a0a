"""Odds and advice, made in a worker from a snapshot of the fight; and a simulation's charts."""

from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from math import ceil, floor
from typing import Any, Final

from tussle.api.advice import advise
from tussle.api.fight import Fight
from tussle.api.odds import Odds, chances, odds
from tussle.api.simulation_work import names_in
from tussle.model.messages import unknown
from tussle.text.advice_words import advice_heading, stakes
from tussle.text.charts import advice_remark, decimal, not_automated_lines
from tussle.text.creature_summary import not_automated
from tussle.text.language import LANGUAGES, N_, _, ngettext, use_language
from tussle.text.phrasebook import term
from tussle.text.prompts import rolls_text
from tussle.text.verdict import Verdict
from tussle.web.schemas.odds import Explained, ExplanationView, OddsLine, OddsSection
from tussle.web.schemas.steps import Narrowing
from tussle.web.schemas.views import (
    AdviceView,
    Bar,
    Chance,
    Chart,
    OddsView,
    SimulationView,
    Suggestion,
    VerdictView,
)
from tussle.web.simulations import Job
from tussle.web.views.options import narrowed_options

_MOST_BARS: Final = 20
_BUDGET: Final = 30_000  # branches: the odds on the buttons wait for the same worker
_FATES: Final = {
    "down": N_("Falls"),
    "dead": N_("Dies"),
    "surprised": N_("Is surprised"),
}


def _percent(probability: float) -> str:
    """Only what is certain or impossible reads as 100% or 0%."""
    rounded = round(100 * probability)
    if 0 < probability < 1 and rounded in (0, 100):
        return ">99%" if rounded else "<1%"
    return f"{rounded}%"


def _with_margin(rate: Mapping[str, float]) -> str:
    """The interval is rounded outwards, so that it never claims a certainty."""
    low, high = floor(round(100 * rate["low"], 6)), ceil(round(100 * rate["high"], 6))
    return f"{_percent(rate['rate'])} ({low}–{high}%)"


def _left_out(abilities: Mapping[str, list[str]], names: Mapping[str, str]) -> list[str]:
    lines = not_automated_lines({names.get(name, name): each for name, each in abilities.items()})
    return [line.strip() for line in lines]


def load_wording() -> None:
    """For a new worker, which would otherwise do it at the first request."""
    for language in LANGUAGES:
        with use_language(language):
            term("AC")


def odds_view(snapshot: Any, revision: int, narrowing: Narrowing) -> OddsView:
    fight = Fight.from_json(snapshot)
    legal = {k: o for k, o in narrowed_options(fight, narrowing).items() if o.refusal is None}
    actions = [option.action for option in legal.values()]
    found = chances(fight, actions, actor=narrowing.actor) if actions else {}
    return OddsView(
        revision=revision,
        odds={k: _chance(found[o.action].to_json()) for k, o in legal.items() if o.action in found},
        rolls={key: rolls_text(option.rolls) for key, option in legal.items()},
    )


def _chance(data: Mapping[str, Any]) -> Chance:
    exact, label = data["exact"], _percent(data["chance"])
    return Chance(
        fraction=data["success"],
        probability=data["chance"],
        label=label if exact else f"≈{label}",
        text=_("Exactly {fraction}").format(fraction=data["success"])
        if exact
        else _("Estimated by sampling"),
    )


def explanation_view(snapshot: Any, revision: int, asked: Explained) -> ExplanationView:
    fight = Fight.from_json(snapshot)
    options = narrowed_options(fight, asked)
    if asked.option not in options:
        raise unknown("action", asked.option, options, place="option")
    found = odds(fight, options[asked.option].action, actor=asked.actor, budget=_BUDGET)
    sections = [
        _section(
            "steps",
            _("Step by step, the chance of each roll:"),
            [(step.success, step.text) for step in found.steps],
        ),
        _section("failures", _("Ways to fail:"), [(f.chance, f.text) for f in found.failures]),
        _section(
            "consequences",
            _("What else may come of it:"),
            [(each.chance, each.summary) for each in found.consequences],
        ),
    ]
    return ExplanationView(
        revision=revision,
        summary=_summary(found),
        sections=[section for section in sections if section.lines],
    )


def _summary(found: Odds) -> list[str]:
    lines = []
    if found.success is not None:
        lines.append(f"{_('Success')}: {_percent(float(found.success))}")
    if found.mean_damage > 0:
        damage = _("Damage: {mean} on average, and a {drops} chance to drop the target.")
        drops = _percent(float(found.drops))
        lines.append(damage.format(mean=decimal(found.mean_damage), drops=drops))
    return lines if found.exact else [*lines, _("Estimated by sampling")]


def _section(name: str, title: str, rows: list[tuple[Fraction, str]]) -> OddsSection:
    lines = [
        OddsLine(probability=float(chance), label=_percent(float(chance)), text=text)
        for chance, text in rows
    ]
    return OddsSection(id=name, title=title, lines=lines)


def _sampled_heading(count: int) -> str:
    heading = ngettext(
        "The chance that this side wins, from {count} playout.",
        "The chance that this side wins, from {count} playouts.",
        count,
    )
    margin = _("In brackets is the range in which the true chance lies, 19 times out of 20.")
    return f"{heading.format(count=count)} {margin}"


def advice_view(snapshot: Any, revision: int, seconds: float) -> AdviceView:
    fight = Fight.from_json(snapshot)
    advice = advise(fight, seconds).to_json()
    abilities = {name: not_automated(each.creature) for name, each in fight.combatants.items()}
    return AdviceView(
        revision=revision,
        actor=advice["actor"],
        text=advice_heading(advice) or _sampled_heading(advice["playouts"]),
        suggestions=[
            Suggestion(
                action=each["action"],
                label=each["text"],
                probability=each["win"]["rate"],
                text=stakes(advice["verdict"], each)
                or (
                    _percent(each["win"]["rate"]) if advice["exact"] else _with_margin(each["win"])
                ),
                remark=advice_remark(not place, each["contender"], each["default"]),
            )
            for place, each in enumerate(advice["actions"])
        ],
        not_automated=_left_out(abilities, names_in(fight)),
    )


def simulation_view(job: Job) -> SimulationView:
    state = job.state  # read first, so that "done" never comes with the results before the last
    result = job.so_far.to_json() if job.so_far else None
    done = result["fights"] if result else 0
    text = ngettext("{done} of {count} fight", "{done} of {count} fights", job.count)
    names = names_in(job.start)
    return SimulationView(
        id=job.id,
        state=state,
        done=done,
        count=job.count,
        text=_("The simulation failed.")
        if state == "failed"
        else text.format(done=done, count=job.count),
        not_automated=_left_out(result["not_automated"], names) if result else [],
        verdict=_verdict(job.so_far.verdict, names) if job.so_far else None,
        charts=_charts(result, names) if result and done else [],
        result=result,
    )


def _verdict(verdict: Verdict, names: Mapping[str, str]) -> VerdictView:
    """With the names in the language of this request."""
    shown = Verdict(tuple(replace(o, shown=names.get(o.name, o.name)) for o in verdict.omissions))
    return VerdictView(played=shown.played, lines=[shown.text, *shown.details])


def _charts(result: Mapping[str, Any], names: Mapping[str, str]) -> list[Chart]:
    fights = result["fights"]
    wins = [
        Bar(label=names.get(side) or term(side), value=rate["rate"], text=_with_margin(rate))
        for side, rate in result["win_rates"].items()
    ]
    wins += [_share(_("No winner"), result["draws"] / fights)] if result["draws"] else []
    lengths = _lengths({int(n): count / fights for n, count in result["rounds"].items()})
    charts = [
        Chart(id="wins", title=_("Who wins"), maximum=1, bars=wins),
        Chart(
            id="rounds",
            title=_("Length in rounds"),
            maximum=max(bar.value for bar in lengths),
            bars=lengths,
        ),
    ]
    for fate, title in _FATES.items():
        bars = [
            _share(names.get(each["name"], each["name"]), each[fate]["rate"])
            for each in result["combatants"]
        ]
        if any(bar.value for bar in bars):
            charts.append(Chart(id=fate, title=_(title), maximum=1, bars=bars))
    held = [
        Bar(label=names.get(each["name"], each["name"]), value=rounds, text=decimal(rounds))
        for each in result["combatants"]
        if (rounds := each["rounds_grappled"])
    ]
    if held:
        most = max(bar.value for bar in held)
        charts.append(Chart(id="grappled", title=_("Rounds in a grapple"), maximum=most, bars=held))
    return charts


def _lengths(shares: Mapping[int, float]) -> list[Bar]:
    """A bar for each length; a long tail is gathered into the last."""
    first = min(shares)
    last = min(max(shares), first + _MOST_BARS - 1)
    tail = sum(share for rounds, share in shares.items() if rounds >= last)
    bars = [_share(str(rounds), shares.get(rounds, 0)) for rounds in range(first, last)]
    return [*bars, _share(f"{last}+" if max(shares) > last else str(last), tail)]


def _share(label: str, value: float) -> Bar:
    return Bar(label=label, value=value, text=_percent(value))
