"""`tussle odds`"""

from typing import Annotated

import typer

from tussle.cli import flags
from tussle.cli.output import print_json, say
from tussle.model.messages import InputError
from tussle.text.language import _

HELP = _("The exact odds of an attack, a grapple, a pin or an escape; or who is surprised.")


def command(
    action: Annotated[
        str,
        typer.Argument(
            metavar="ACTION",
            help="attack, grapple, grab, pin, escape, full-attack, charge, pounce, trip, disarm, "
            "bull-rush, overrun, sunder, feint; surprise.",
        ),
    ],
    sources: Annotated[list[str] | None, typer.Argument(metavar="ACTOR TARGET | FILE")] = None,
    given: Annotated[
        str | None,
        typer.Option(
            "--given",
            metavar="STATE",
            help=_("flat-footed (the target is), holding, held, pinning, pinned or swallowed."),
        ),
    ] = None,
    rounds: Annotated[
        int | None,
        flags.number("--rounds", help=_("Also the race of the grapple, over so many rounds.")),
    ] = None,
    samples: Annotated[
        int | None, flags.number("-n", help=_("For surprise: how many sightings to roll."))
    ] = None,
    seed: flags.Seed = None,
    rules: flags.Rules = None,
    preset: flags.Preset = None,
    changes: flags.Set = None,
    as_json: flags.Json = False,
    lang: flags.Lang = None,
) -> None:
    from tussle.api.matchups import SIGHTINGS, check_question, matchup_odds, surprise_odds
    from tussle.cli.odds_report import matchup_report, surprise_report

    action, sources, settings = action.lower(), sources or [], flags.parse_settings(changes)
    if action == "surprise":
        from tussle.api.encounters import read_encounter

        _refuse(action, {"--given": given, "--rounds": rounds})
        if len(sources) != 1:
            raise InputError("odds-needs-file")
        encounter = read_encounter(*sources, rules=rules, preset=preset, settings=settings)
        sighting = surprise_odds(encounter, SIGHTINGS if samples is None else samples, seed or 0)
        print_json(sighting.to_json()) if as_json else say(surprise_report(sighting))
        return
    check_question(action)
    _refuse(action, {"-n": samples, "--seed": seed})
    if len(sources) != 2:
        raise InputError("odds-needs-two", action=action)
    found = matchup_odds(
        action,
        *sources,
        given=given and given.lower(),
        rounds=rounds,
        rules=rules,
        preset=preset,
        settings=settings,
    )
    print_json(found.to_json()) if as_json else say(matchup_report(found))


def _refuse(action: str, given: dict[str, object]) -> None:
    for option, value in given.items():
        if value is not None:
            raise InputError("option-not-for", place=option, action=action)
