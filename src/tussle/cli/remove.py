"""`tussle remove`."""

from typing import Annotated

import typer

from tussle.cli.flags import Json, Lang, Rules
from tussle.cli.output import print_json, say
from tussle.text.language import _

HELP = _("Remove imported creatures from your library.")


def command(
    creatures: Annotated[list[str], typer.Argument(metavar="NAME...", help=_("Their names."))],
    rules: Rules = None,
    json: Json = False,
    lang: Lang = None,
) -> None:
    from tussle.api.creatures import remove_creatures, summarize

    removed = remove_creatures(creatures, rules)
    if json:
        print_json([summarize(creature) for creature in removed])
        return
    for creature in removed:
        say(_("Removed: {name} ({rules}).").format(name=creature.name, rules=creature.rules))
