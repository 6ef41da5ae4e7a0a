"""`tussle run`"""

from typing import Annotated

import typer

from tussle.cli import options
from tussle.cli.output import print_json, say
from tussle.text.language import _

HELP = _("Play an encounter file, or a duel of two creatures, to its end and narrate it.")


def command(
    sources: Annotated[
        list[str],
        typer.Argument(
            metavar="FILE | CREATURE CREATURE",
            help=_("An encounter file; or two bestiary names, stat blocks or creature files."),
        ),
    ],
    seed: options.Seed = None,
    explain: Annotated[
        bool, typer.Option("--explain", help=_("Show the full arithmetic and the rule ids."))
    ] = False,
    rules: options.Rules = None,
    preset: options.Preset = None,
    changes: options.Set = None,
    encoding: options.Encoding = None,
    as_json: options.Json = False,
    lang: options.Lang = None,
) -> None:
    from tussle.api.loading import load

    settings = options.parse_settings(changes)
    fight = load(*sources, seed=seed, rules=rules, preset=preset, settings=settings)
    fight.play()
    if as_json:
        print_json({"type": "seed", "seed": fight.seed, "rules": fight.rules})
        for event in fight.events:
            print_json(event.to_json())
        return
    heading = _("Rules {rules}, seed {seed}.").format(rules=fight.rules, seed=fight.seed)
    say(f"{fight.title}\n{heading}" if fight.title else heading)
    say(fight.narrate(explain=explain))
