"""`tussle run`"""

from typing import Annotated

import typer

from tussle.cli import flags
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
    seed: flags.Seed = None,
    explain: Annotated[
        bool, typer.Option("--explain", help=_("Show the full arithmetic and the rule ids."))
    ] = False,
    rules: flags.Rules = None,
    preset: flags.Preset = None,
    changes: flags.Set = None,
    encoding: flags.Encoding = None,
    as_json: flags.Json = False,
    lang: flags.Lang = None,
) -> None:
    from tussle.api.loading import load

    settings = flags.parse_settings(changes)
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
