"""`tussle options`"""

from typing import Annotated

import typer

from tussle.cli import flags
from tussle.cli.output import print_json, say
from tussle.text.language import _

HELP = _("All that a creature can do now, with exact chances, and what its foe will do to it.")


def command(
    actor: Annotated[str, typer.Argument(metavar="ACTOR")],
    foe: Annotated[str, typer.Argument(metavar="FOE")],
    given: Annotated[
        str | None,
        typer.Option(
            "--given",
            metavar="STATE",
            help=_("held, pinned, swallowed, holding, pinning, or flat-footed (the foe is)."),
        ),
    ] = None,
    after: Annotated[
        list[str] | None,
        typer.Option(
            "--after",
            metavar="STEP",
            help=_("Go on from an outcome, as --explain names it. May be repeated."),
        ),
    ] = None,
    explain: Annotated[
        bool, typer.Option("--explain", help=_("Add each roll, each rule and each outcome's step."))
    ] = False,
    states: Annotated[
        bool, typer.Option("--states", help=_("Add the chances between the grapple's states."))
    ] = False,
    rules: flags.Rules = None,
    preset: flags.Preset = None,
    changes: flags.Set = None,
    as_json: flags.Json = False,
    lang: flags.Lang = None,
) -> None:
    from tussle.api.quick import grapple_states, options
    from tussle.cli.options_report import options_report

    settings = flags.parse_settings(changes)
    answer = options(
        actor,
        foe,
        given=given and given.lower(),
        after=after or [],
        rules=rules,
        preset=preset,
        settings=settings,
    )
    picture = None
    if states:
        picture = grapple_states(actor, foe, rules=rules, preset=preset, settings=settings)
    if as_json:
        print_json(answer.to_json() | (picture.to_json() if picture else {}))
    else:
        say(options_report(answer, picture, explain))
