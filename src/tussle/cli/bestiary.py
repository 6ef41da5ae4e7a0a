"""`tussle bestiary`."""

import shutil
import sys
from typing import TYPE_CHECKING, Annotated

import typer

from tussle.cli.flags import Json, Lang, Rules
from tussle.cli.output import print_json, say
from tussle.text.language import _

if TYPE_CHECKING:
    from tussle.model.creature import Creature

HELP = _("Search the creatures by name, challenge rating and ability.")


def command(
    words: Annotated[
        list[str] | None, typer.Argument(help=_("Parts of a name, abilities, a type or a size."))
    ] = None,
    challenge: Annotated[
        str,
        typer.Option(
            "--cr", metavar="CR", help=_("A challenge rating or a range: 4, 1/2, 2-5 or 10+.")
        ),
    ] = "",
    ability: Annotated[
        list[str] | None,
        typer.Option("--ability", help=_("An ability, such as constrict. May be repeated.")),
    ] = None,
    imported: Annotated[
        bool, typer.Option("--imported", help=_("Only the creatures in your own library."))
    ] = False,
    rules: Rules = None,
    json: Json = False,
    lang: Lang = None,
) -> None:
    from tussle.api.creatures import search_creatures, summarize

    found = search_creatures(" ".join(words or []), rules, challenge, ability or [], imported)
    if json:
        print_json([summarize(creature) for creature in found])
    elif found:
        print_table(found)
    else:
        say(_("No creature matches. Try fewer words, or add your own with “tussle import”."))


def print_table(creatures: "list[Creature]") -> None:
    from tussle.text.creature_table import table_text

    say(table_text(creatures, shutil.get_terminal_size().columns if sys.stdout.isatty() else None))
