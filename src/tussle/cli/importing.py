"""`tussle import`."""

import io
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated

import typer

from tussle.cli.bestiary import print_table
from tussle.cli.flags import Encoding, Json, Lang, Rules
from tussle.cli.output import complain, console, print_json, say
from tussle.text.language import _

if TYPE_CHECKING:
    from tussle.api.creatures import Imported

HELP = _("Add stat blocks, creature files and parties to your library.")
_LISTED = 30  # more than this many are counted, not listed


def command(
    paths: Annotated[
        list[str],
        typer.Argument(metavar="PATH...", help=_("Files, folders or zips; - is standard input.")),
    ],
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help=_("Show what would be imported, and store nothing."))
    ] = False,
    replace: Annotated[
        bool,
        typer.Option("--replace", help=_("Overwrite library creatures of the same name.")),
    ] = False,
    rules: Rules = None,
    encoding: Encoding = None,
    json: Json = False,
    lang: Lang = None,
) -> None:
    from tussle.api.creatures import guessed_encodings, import_creatures, summarize
    from tussle.model.messages import InputError

    sources = [_pasted() if path == "-" else path for path in paths]
    with _progress_bar() as progress:
        imported, errors = import_creatures(
            sources, rules, overwrite=replace, dry_run=dry_run, progress=progress
        )
    for error in errors:
        complain(str(error))
    if json or len(imported) > _LISTED:  # otherwise it is among each creature's warnings
        for guess in guessed_encodings(each.creature for each in imported):
            complain(str(InputError("encoding-guessed", encoding=guess)))
    for each in imported:
        if each.outcome == "kept":
            kept = _(
                "“{name}” differs from the one in your library, which is kept. "
                "To overwrite it: --replace."
            )
            complain(kept.format(name=each.creature.name))
    if json:
        print_json([summarize(each.creature) | {"outcome": each.outcome} for each in imported])
    elif imported:
        _report(imported, sum(error.code != "passed-over" for error in errors), dry_run)
    if not imported:
        raise typer.Exit(2)


def _pasted() -> bytes:
    from tussle.model.limits import MAX_ARCHIVE_BYTES, MAX_TEXT_BYTES

    if sys.stdin.isatty():
        keys = "Ctrl+Z, Enter" if sys.platform == "win32" else "Ctrl+D"
        complain(_("Paste the stat blocks, then press {keys}.").format(keys=keys))
    data = sys.stdin.buffer.read(MAX_TEXT_BYTES + 1)
    if not data.startswith(b"PK\x03\x04"):
        return data
    # A zip may be larger. One read of the whole limit would claim that much memory at once.
    archive = io.BytesIO()
    while data and archive.tell() <= MAX_ARCHIVE_BYTES:
        archive.write(data)
        data = sys.stdin.buffer.read(MAX_TEXT_BYTES)
    return archive.getvalue()


@contextmanager
def _progress_bar() -> Iterator[Callable[[int, int], None] | None]:
    if not sys.stderr.isatty():
        yield None
        return
    from rich.progress import BarColumn, MofNCompleteColumn, Progress

    columns = (_("Reading files"), BarColumn(), MofNCompleteColumn())
    with Progress(*columns, console=console(errors=True), transient=True) as bar:
        task = bar.add_task("", total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)


def _report(imported: "list[Imported]", unread: int, dry_run: bool) -> None:
    from tussle.api.creatures import summarize

    creatures = [each.creature for each in imported]
    if len(creatures) <= _LISTED:
        print_table(creatures)
        say()
        for creature in creatures:
            for warning in summarize(creature)["warnings"]:
                say(f"{creature.name}: {warning}")
    counts = Counter(each.outcome for each in imported)
    tally = [
        (_("Added: {count}."), counts["added"]),
        (_("Upgraded: {count}."), counts["upgraded"]),
        (_("Replaced: {count}."), counts["replaced"]),
        (_("Already in the library: {count}."), counts["unchanged"]),
        (_("Kept as they were: {count}."), counts["kept"]),
        (_("Not read: {count}."), unread),
        (
            _("With warnings, which “tussle show” lists: {count}."),
            sum(bool(creature.warnings) for creature in creatures if len(creatures) > _LISTED),
        ),
    ]
    say(" ".join(text.format(count=count) for text, count in tally if count))
    if dry_run:
        say(_("This was a dry run: nothing was stored."))
