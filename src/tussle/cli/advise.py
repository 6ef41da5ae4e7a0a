"""`tussle advise`"""

from typing import TYPE_CHECKING, Annotated

import typer

from tussle.cli import flags
from tussle.cli.output import print_json, say
from tussle.text.language import _

if TYPE_CHECKING:
    from tussle.api.advice import Advice

HELP = _("Rank the actions of the creature whose turn it is, at the end of an encounter's script.")
_SHOWN = 10


def command(
    sources: Annotated[list[str], typer.Argument(metavar="FILE | CREATURE CREATURE")],
    seconds: Annotated[
        float, flags.number("--seconds", whole=False, help=_("How long to think."))
    ] = 2.0,
    playouts: Annotated[
        int | None,
        flags.number("--playouts", help=_("Think for so many play-outs instead, repeatably.")),
    ] = None,
    seed: flags.Seed = None,
    rules: flags.Rules = None,
    preset: flags.Preset = None,
    changes: flags.Set = None,
    as_json: flags.Json = False,
    lang: flags.Lang = None,
) -> None:
    from tussle.api.advice import advise
    from tussle.api.loading import load
    from tussle.api.screen import names_in
    from tussle.text.charts import not_automated_lines, paragraphs
    from tussle.text.creature_summary import not_automated

    settings = flags.parse_settings(changes)
    fight = load(*sources, seed=seed, rules=rules, preset=preset, settings=settings)
    advice = advise(fight, seconds, playouts=playouts)
    if as_json:
        print_json({**advice.to_json(), "seed": fight.seed, "round": fight.round})
        return
    names = names_in(fight)
    heading = _("{actor} is to act. Round {round}, seed {seed}.")
    if not fight.round:
        heading = _("{actor} is to act in the surprise round. Seed {seed}.")
    heading = heading.format(
        actor=names.get(advice.actor, advice.actor), round=fight.round, seed=fight.seed
    )
    left_out = {names.get(n, n): not_automated(c.creature) for n, c in fight.combatants.items()}
    say(paragraphs([heading], _ranking(advice), not_automated_lines(left_out)))


def _ranking(advice: "Advice") -> list[str]:
    from tussle.text.advice_words import advice_heading, stakes
    from tussle.text.charts import advice_remark, columns, estimate_cells

    rows = []
    for place, ranked in enumerate(advice.actions):
        if (ranked.playouts or advice.exact) and (place < _SHOWN or ranked.default):
            remark = advice_remark(not place, ranked.contender, ranked.default)
            bar, rate, margin = estimate_cells(ranked.win)
            detail = stakes(advice.verdict, ranked.to_json()) or ("" if advice.exact else margin)
            rows.append([ranked.text, bar, rate, detail, remark])
    heading = _("How often its side then wins, with the 95% interval. Play-outs: {count}.")
    heading = advice_heading(advice.to_json()) or heading.format(count=advice.playouts)
    lines = [heading, *columns(rows, "<<><<")]
    if more := len(advice.actions) - len(rows):
        lines.append(_("Other actions: {count}; --json lists them all.").format(count=more))
    return lines
