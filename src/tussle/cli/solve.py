"""`tussle solve`"""

from typing import Annotated

import typer

from tussle.cli import flags
from tussle.cli.output import print_json, say
from tussle.text.language import _

HELP = _("Solve a duel: each side's exact chance to win, and the best thing to do.")


def command(
    first: Annotated[str, typer.Argument(metavar="CREATURE")],
    second: Annotated[str, typer.Argument(metavar="CREATURE")],
    given: Annotated[
        str | None,
        typer.Option(
            "--given",
            metavar="STATE",
            help=_("Start at the first one's turn: apart, holding, held, pinning or pinned."),
        ),
    ] = None,
    also: Annotated[
        list[str] | None,
        typer.Option(
            "--also", metavar="ACTION", help=_("Add a kind of action to the menu, such as trip.")
        ),
    ] = None,
    budget: Annotated[
        int | None, flags.number("--budget", help=_("The most positions to work out."))
    ] = None,
    rules: flags.Rules = None,
    preset: flags.Preset = None,
    changes: flags.Set = None,
    as_json: flags.Json = False,
    lang: flags.Lang = None,
) -> None:
    from tussle.api.solving import solve
    from tussle.text.solution_words import solution_report

    solution = solve(
        first,
        second,
        given=given and given.lower(),
        also=[kind.lower() for kind in also or []],
        rules=rules,
        preset=preset,
        settings=flags.parse_settings(changes),
        budget=budget,
    )
    if as_json:
        print_json(solution.to_json())
    else:
        say(solution_report(solution.to_json(), solution.names))
