"""The quick answer as the terminal shows it."""

from tussle.api.quick_results import GrappleStates, Prospect, QuickAnswer, QuickOption
from tussle.cli.output import wrapped
from tussle.text.charts import columns, not_automated_lines, paragraphs
from tussle.text.language import _

_MARGIN = " " * 10


def options_report(answer: QuickAnswer, picture: GrappleStates | None, explain: bool) -> str:
    ways_out = [each for each in answer.options if each.way_out]
    others = [each for each in answer.options if not each.way_out]
    rolled = [each for each in others if each.roll or each.follows.needs or each.follows.remarks]
    plain = [each for each in others if each not in rolled]
    names = answer.names
    return paragraphs(
        [*answer.story, f"{answer.heading} ({answer.rules})"],
        _section(_("Ways out:"), ways_out, explain),
        _section(_("Other things to try:") if ways_out else _("Things to try:"), rolled, explain),
        _section(_("With no roll:"), plain, explain) if explain else _by_cost(plain),
        _forbidden(answer, explain),
        _foes_turn(answer, explain),
        _states(picture, answer) if picture else [],
        not_automated_lines({names.get(n, n): each for n, each in answer.not_automated.items()}),
    )


def _section(title: str, options: list[QuickOption], explain: bool) -> list[str]:
    lines = [title] if options else []
    for option in options:
        label = option.label or "?" * bool(option.follows.needs)
        text = "; ".join(filter(None, [option.cost_text, option.roll]))
        cited = f"  [{option.rule}]" * explain
        lines.append(wrapped(f"{option.text} — {text}{cited}", f"{label:>8}  "))
        outcomes = option.follows.outcomes
        in_full = explain or len(outcomes) > 2
        if not in_full:  # their chances would only repeat that of success
            lines += [wrapped(f"{each.text}.", _MARGIN) for each in outcomes if ";" in each.text]
        lines += _follows(option.follows, explain, _MARGIN, in_full)
    return lines


def _follows(follows: Prospect, explain: bool, margin: str, with_outcomes: bool) -> list[str]:
    lines = []
    for roll in follows.rolls if explain else ():
        lines.append(wrapped(f"{roll.text}: {roll.label}  [{roll.rule}]", margin))
    for outcome in follows.outcomes if with_outcomes else ():
        step = f"  --after {outcome.step}" * explain
        lines.append(wrapped(outcome.text + step, f"{margin}{outcome.label:>6}  "))
    return lines + [wrapped(remark, margin) for remark in follows.remarks]


def _by_cost(options: list[QuickOption]) -> list[str]:
    texts: dict[str, list[str]] = {}
    for option in options:
        texts.setdefault(option.cost_text, []).append(option.text)
    lines = [wrapped("; ".join(each), f"  {cost}: ") for cost, each in texts.items()]
    return [_("With no roll:"), *lines] if lines else []


def _forbidden(answer: QuickAnswer, explain: bool) -> list[str]:
    lines = [
        wrapped(f"{each.text}. {each.reason}" + f"  [{each.rule}]" * explain, "  - ")
        for each in answer.forbidden
    ]
    return [_("Not possible now:"), *lines] if lines else []


def _foes_turn(answer: QuickAnswer, explain: bool) -> list[str]:
    turn = answer.foes_turn
    if turn is None:
        return []
    plan = [wrapped("; ".join(turn.plan) + ".", "  ")] if turn.plan else []
    return [f"{turn.heading}:", *plan, *_follows(turn.follows, explain, "  ", True)]


def _states(picture: GrappleStates, answer: QuickAnswer) -> list[str]:
    who = {"actor": answer.actor, "foe": answer.foe}
    rows = [
        [
            f"{picture.states[arrow.start]} → {picture.states[arrow.end]}",
            arrow.label,
            f"{answer.names.get(who[arrow.by], who[arrow.by])}: {arrow.text}",
        ]
        for arrow in picture.arrows
    ]
    return [_("From state to state, in one attempt:"), *columns(rows, "<><")] if rows else []
