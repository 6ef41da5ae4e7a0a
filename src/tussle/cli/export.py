"""`tussle export`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from tussle.cli.flags import Encoding, Json, Lang, Rules
from tussle.cli.output import print_json, say
from tussle.model.messages import InputError
from tussle.text.language import _

HELP = _("Write creatures as a creature file, to edit, share or keep.")


def command(
    creatures: Annotated[
        list[str] | None,
        typer.Argument(metavar="CREATURE...", help=_("Bestiary names, or paths of files.")),
    ] = None,
    everything: Annotated[
        bool, typer.Option("--all", help=_("Every creature in your own library."))
    ] = False,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE", parser=Path, help=_("The file to write.")),
    ] = None,
    replace: Annotated[
        bool, typer.Option("--replace", help=_("Overwrite the file if it exists."))
    ] = False,
    rules: Rules = None,
    encoding: Encoding = None,
    json: Json = False,
    lang: Lang = None,
) -> None:
    from tussle.api.creatures import export_creatures, find_creatures, search_creatures
    from tussle.readers.creature_file import creature_to_dict

    found = [each for name in creatures or [] for each in find_creatures(name, rules)]
    found += search_creatures(rules=rules, imported=True) if everything else []
    if not found:
        raise InputError("nothing-to-export")
    if output:
        _write(output, export_creatures(found), replace)
    if json:
        print_json([creature_to_dict(creature) for creature in found])
    elif output:
        hint = _("Wrote {file}. After editing it: tussle import {file} --replace")
        say(hint.format(file=output))
    else:
        # TOML is UTF-8 whatever the console is, and a stand-in sign would lose a name.
        sys.stdout.buffer.write(export_creatures(found).encode())


def _write(path: Path, text: str, replace: bool) -> None:
    """A full disk must not cost the file that was there, so the new one is moved into place."""
    draft = Path(f"{path}.part")
    try:
        if path.exists() and not replace:
            raise InputError("file-exists", file=str(path))
        try:
            draft.write_text(text, encoding="utf-8")
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise InputError("file-not-written", file=str(path), reason=error.strerror) from None
