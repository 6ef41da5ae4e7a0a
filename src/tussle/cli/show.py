"""`tussle show`."""

import shutil
from typing import Annotated

import typer

from tussle.cli.flags import Encoding, Json, Lang, Rules
from tussle.cli.output import print_json, say
from tussle.text.language import _

HELP = _("Show one creature as it was understood.")


def command(
    creature: Annotated[
        str,
        typer.Argument(help=_("A bestiary name, or the path of a stat block or creature file.")),
    ],
    rules: Rules = None,
    encoding: Encoding = None,
    json: Json = False,
    lang: Lang = None,
) -> None:
    from tussle.api.creatures import find_creature, summarize
    from tussle.text.creature_sheet import sheet_text

    found = find_creature(creature, rules)
    if json:
        print_json(summarize(found))
    else:
        say(sheet_text(found, min(shutil.get_terminal_size((100, 24)).columns, 100)))
