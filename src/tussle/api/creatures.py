"""Finds creatures by name or in files, and keeps the user's library."""

import re
import warnings
from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path
from typing import Final

from tussle.api.arguments import expect
from tussle.model.creature import Creature
from tussle.model.messages import InputError, nearest, unknown
from tussle.readers.bundled import bundled_creatures, find_bundled, name_key
from tussle.readers.creature_file import write_creatures_file
from tussle.readers.editions import EDITIONS, parse_edition
from tussle.readers.figure_line import FigureLine, is_figure_line, read_figure_line
from tussle.readers.files import use_encoding
from tussle.store import creatures as library
from tussle.store.database import StoreError
from tussle.text.creature_summary import summarize
from tussle.text.language import _

__all__ = [
    "Imported",
    "add_creatures",
    "export_creatures",
    "find_creature",
    "find_creatures",
    "find_named",
    "import_creatures",
    "read_creatures",
    "remove_creatures",
    "search_creatures",
    "summarize",
    "use_encoding",
]

_LIKE_A_PATH: Final = re.compile(r"[/\\]|\.[A-Za-z]{2,8}(?:#|$)")


@dataclass(frozen=True)
class Imported:
    """`outcome` is "added", "unchanged", "upgraded" from an earlier release's reading,
    "replaced", or "kept" where the library's own stays.
    """

    creature: Creature
    outcome: str


@dataclass(frozen=True)
class Batch:
    """Creatures that have been read, and are not stored yet."""

    creatures: list[Creature]
    printed: set[int]  # the indices of those that come from stat blocks


def find_creature(
    name_or_path: str | Path, rules: str | None = None, folder: Path | None = None
) -> Creature:
    """A creature by its name, figures or file; `party.csv#Mira` picks one of a file's several.

    A relative path starts at `folder`. A file's creature keeps the edition that the file gives.
    """
    found = find_creatures(name_or_path, rules, folder)
    if len(found) > 1:
        file, first = str(name_or_path), found[0].name
        raise InputError("several-creatures", value=file, count=len(found), first=first)
    return found[0]


def find_creatures(
    name_or_path: str | Path, rules: str | None = None, folder: Path | None = None
) -> list[Creature]:
    """As `find_creature`, but a file gives all that it holds."""
    expect("creature", name_or_path, str, PathLike)
    text = str(name_or_path).strip()
    rules = parse_edition(rules) if rules else None
    if isinstance(name_or_path, str) and (line := typed_figures(text, rules, folder)):
        return [line.whole()]
    if not isinstance(name_or_path, Path) and not _LIKE_A_PATH.search(text):
        try:
            return [find_named(text, rules)]
        except InputError:
            if not _existing(text, folder):
                raise
    if path := _existing(text, folder):
        return _all_read(_read(path, rules))
    file, _mark, wanted = text.rpartition("#")
    if path := _existing(file, folder):
        return [_picked(_read(path, rules), wanted, path)]
    if creature := _named(text, _editions(rules)):  # "Fighter/Rogue" is a name after all
        return [creature]
    raise InputError("creature-file-missing", value=str((folder or Path()) / (file or text)))


def typed_figures(text: str, rules: str | None, folder: Path | None = None) -> FigureLine | None:
    """Where the text is a line of figures, and no file or creature is called that."""
    return None if _existing(text, folder) else unnamed_figures(text, rules)


def unnamed_figures(text: str, rules: str | None) -> FigureLine | None:
    if not is_figure_line(text):
        return None
    with suppress(StoreError):
        if any(library.find(text, edition) for edition in _editions(rules)):
            return None
    return read_figure_line(text, parse_edition(rules) if rules else None)


def find_named(name: str, rules: str | None = None) -> Creature:
    """From the user's library, the bestiary, or a line of figures. It never reads a file by path.

    Without `rules` it is 3.5's creature, or another edition's where 3.5 has none.
    """
    if line := unnamed_figures(name, rules):
        return line.whole()
    editions = _editions(rules)
    if creature := _named(name, editions):
        return creature
    if other := _named(name, [edition for edition in EDITIONS if edition not in editions]):
        raise InputError("only-in-edition", name=other.name, rules=editions[0], other=other.rules)
    bundled = [creature for edition in editions for creature in bundled_creatures(edition)]
    names = [name for each in bundled for name in (each.name, *each.translations.values())]
    names += [name for edition in editions for name in library.names(edition)]
    words = set(name_key(name).split())
    holding = [each for each in names if words <= set(name_key(each).split())]
    same_alphabet = [each for each in names if each.isascii() == name.isascii()]
    raise unknown("creature", name, holding or same_alphabet or names)


def search_creatures(
    words: str = "",
    rules: str | None = None,
    challenge: str = "",
    abilities: Iterable[str] = (),
    imported: bool = False,
) -> list[Creature]:
    """Best matches first, from every edition unless `rules` is given.

    `challenge` is a rating or a range such as "1/2-3". `imported` leaves the bundled ones out.
    """
    from tussle.text.creature_search import matching

    found: list[Creature] = []
    for edition in _editions(rules):
        everyone = [*([] if imported else bundled_creatures(edition)), *library.creatures(edition)]
        found += {name_key(creature.name): creature for creature in everyone}.values()
    return matching(found, words, challenge, abilities)


def read_creatures(
    text: str | bytes, rules: str | None = None, *, encoding: str | None = None
) -> list[Creature | InputError]:
    """Each stat block, creature file or party row in a paste, or the reason why it is unread.

    Bytes may be a zip, a workbook or text. `encoding` is that of text that is not Unicode, which
    is otherwise guessed. Nothing is stored.
    """
    from tussle.readers.sources import read_bytes

    expect("text", text, str, bytes)
    data = text.encode(errors="replace") if isinstance(text, str) else text
    with use_encoding(encoding):
        return list(read_bytes(data, "-", None, parse_edition(rules) if rules else None))


def import_creatures(
    sources: Iterable[str | Path | bytes],
    rules: str | None = None,
    *,
    overwrite: bool = False,
    dry_run: bool = False,
    progress: Callable[[int, int], None] | None = None,
) -> tuple[list[Imported], list[InputError]]:
    """Add files, folders, zips or the bytes of a paste to the library.

    Gives what was read and what could not be. `rules` is for files that do not tell their edition.
    """
    from tussle.readers.sources import read_bytes, read_paths

    rules = parse_edition(rules) if rules else None
    sources = list(sources)
    paths = [Path(each).expanduser() for each in sources if not isinstance(each, bytes)]
    typed: list[Creature] = []
    read = list(read_paths(paths, progress, rules, typed)) if paths else []
    for paste in sources:
        read += read_bytes(paste, "-", progress, rules, typed) if isinstance(paste, bytes) else []
    errors = [each for each in read if isinstance(each, InputError)]
    return add_batch(batch_of(read, typed), overwrite, dry_run), errors


def batch_of(read: list[Creature | InputError], typed: list[Creature]) -> Batch:
    """`typed` are those among `read` that come from no stat block."""
    distinct = _with_distinct_names(each for each in read if isinstance(each, Creature))
    own = {(creature.rules, creature.name) for creature in typed}
    printed = {index for index, each in enumerate(distinct) if (each.rules, each.name) not in own}
    return Batch(distinct, printed)


def add_creatures(
    creatures: Iterable[Creature], *, overwrite: bool = False, dry_run: bool = False
) -> list[Imported]:
    """A different creature of the same name stays in the library unless `overwrite` is asked."""
    return add_batch(Batch(_with_distinct_names(creatures), set()), overwrite, dry_run)


def add_batch(batch: Batch, overwrite: bool = False, dry_run: bool = False) -> list[Imported]:
    creatures, printed = batch.creatures, batch.printed
    outcomes = library.add(creatures, overwrite, dry_run, printed) if creatures else []
    return [Imported(*pair) for pair in zip(creatures, outcomes, strict=True)]


def export_creatures(creatures: Iterable[Creature]) -> str:
    """The text of a creature file that reads back as exactly these."""
    return write_creatures_file(list(creatures))


def remove_creatures(names: Iterable[str], rules: str | None = None) -> list[Creature]:
    """Remove all the named creatures from the library, or none if one cannot be."""
    removed = [_own(name, _editions(rules)) for name in names]
    if removed:
        library.remove(removed)
    return removed


def _own(name: str, editions: list[str]) -> Creature:
    found = [creature for edition in editions if (creature := library.find(name, edition))]
    if len(found) > 1:
        raise InputError("in-several-editions", name=name, editions=[c.rules for c in found])
    if found:
        return found[0]
    if bundled := _named(name, editions):
        raise InputError("bundled-stays", name=bundled.name)
    if own := [each for edition in editions for each in library.names(edition)]:
        raise InputError("not-in-library", value=name[:100], nearest=nearest(name, own))
    raise InputError("library-empty", value=name[:100])


def _editions(rules: str | None) -> list[str]:
    return [parse_edition(rules)] if rules else EDITIONS


def _named(name: str, editions: list[str]) -> Creature | None:
    """A library that cannot be read does not stop a game of bundled creatures, but is told of."""
    try:
        return _own_or_bundled(name, editions)
    except StoreError as error:
        bundled = next(filter(None, (find_bundled(name, edition) for edition in editions)), None)
        if bundled is None or error.code == "store-busy":
            raise
        warnings.warn(f"{error} " + _("Only the bundled creatures are used."), stacklevel=1)
        return bundled


def _own_or_bundled(name: str, editions: list[str]) -> Creature | None:
    for edition in editions:
        if creature := library.find(name, edition):
            return creature
        if creature := find_bundled(name, edition):
            return library.find(creature.name, edition) or creature
    return None


def _existing(text: str, folder: Path | None) -> Path | None:
    for spelling in (text, text.replace("\\", "/")) if text else ():
        try:
            path = (folder or Path()) / Path(spelling).expanduser()
            if path.exists():
                return path
        except (OSError, ValueError, RuntimeError):  # too long or otherwise no name of a file
            continue
    return None


def _read(path: Path, rules: str | None) -> list[Creature | InputError]:
    from tussle.readers.sources import read_paths

    read = list(read_paths([path], rules=rules))
    for encoding in guessed_encodings(each for each in read if isinstance(each, Creature)):
        tell_of_guess(path, encoding)
    return read


def guessed_encodings(creatures: Iterable[Creature]) -> list[str]:
    """The code pages that the creatures' files were taken to be in."""
    notes = (warning for creature in creatures for warning in creature.warnings)
    return sorted({note.args["encoding"] for note in notes if note.code == "encoding-guessed"})


def tell_of_guess(path: Path, encoding: str) -> None:
    warnings.warn(
        str(InputError("encoding-guessed", file=str(path), encoding=encoding)), stacklevel=1
    )


def _all_read(read: list[Creature | InputError]) -> list[Creature]:
    for each in read:
        if isinstance(each, InputError):
            raise each
    return [each for each in read if isinstance(each, Creature)]


def _picked(read: list[Creature | InputError], name: str, path: Path) -> Creature:
    for each in read:
        if isinstance(each, Creature) and name_key(each.name) == name_key(name):
            return each
    raise unknown("creature", name, [each.name for each in _all_read(read)]).at(file=str(path))


def _with_distinct_names(creatures: Iterable[Creature]) -> list[Creature]:
    """Two different creatures of one name in a batch both get in: the second is numbered."""
    numbers: Counter[str] = Counter()
    distinct: dict[tuple[str, str], Creature] = {}
    for creature in {repr(each): each for each in creatures}.values():
        name = creature.name
        while (key := (creature.rules, name_key(name))) in distinct:
            numbers[creature.rules + creature.name] += 1
            name = f"{creature.name} ({numbers[creature.rules + creature.name] + 1})"
        distinct[key] = replace(creature, name=name)
    return list(distinct.values())
