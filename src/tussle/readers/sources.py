"""Reads creatures from files, folders, zip archives and Hero Lab portfolios, one at a time."""

import io
import os
import re
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path, PurePosixPath
from typing import Final

from tussle.model.creature import Creature
from tussle.model.limits import MAX_ARCHIVE_BYTES, MAX_TEXT_BYTES
from tussle.model.messages import InputError, message
from tussle.readers.blocks import read_blocks
from tussle.readers.files import decode, read_file, too_large, unreadable
from tussle.readers.other_programs import refuse_other_programs
from tussle.readers.workbooks import sheet_texts

Result = Creature | InputError
Progress = Callable[[int, int], None]  # files done, and files in all

_ARCHIVES: Final = (".zip", ".por", ".stock")
_WORKBOOKS: Final = (".xlsx", ".xlsm", ".xls", ".ods")
_TEXTS: Final = (
    *(".txt", ".text", ".md", ".markdown", ".html", ".htm", ".json", ".toml", ".csv", ".tsv"),
    *(".xml", ".pcg", *_WORKBOOKS),
)
_ZIP_SIGNATURES: Final = (b"PK\x03\x04", b"PK\x05\x06")
_ZIP_FAULTS: Final = (
    zipfile.BadZipFile,
    zlib.error,
    OSError,
    EOFError,
    ValueError,
    OverflowError,
    RuntimeError,  # encrypted, or packed by a method that Python lacks
)
_MAX_NESTING: Final = 2
_NOT_CREATURES: Final = ("no-stat-block", "csv-no-header", "creature-file-is-encounter")
_FRAGMENTS: Final = ("block-lacks-figure", "csv-column-missing", "bad-json", "file-not-text")
_MOST_NAMED: Final = 10


@dataclass(frozen=True)
class _Document:
    name: str
    read: Callable[[], bytes]
    found_in: str = ""  # the folder or archive, where the user did not name the file itself
    workbook: bool = False


def read_paths(
    paths: Iterable[Path],
    progress: Progress | None = None,
    rules: str | None = None,
    typed: list[Creature] | None = None,
) -> Iterator[Result]:
    """The creatures in files, folders and archives. A fault is yielded, and the rest goes on.

    `rules` is the edition of whatever names none and shows no sign of one. `typed` is given those
    that come from a creature file or a party's sheet, and so not from a book.
    """
    with ExitStack() as stack:
        finder = _Finder(stack)
        yield from _read_all(
            [each for path in paths for each in finder.in_path(path)], progress, rules, typed
        )


def read_bytes(
    data: bytes,
    name: str,
    progress: Progress | None = None,
    rules: str | None = None,
    typed: list[Creature] | None = None,
) -> Iterator[Result]:
    """The same for standard input or an upload."""
    with ExitStack() as stack:
        documents: list[_Document | InputError] = [_Document(name, lambda: data)]
        if data.startswith(_ZIP_SIGNATURES):
            documents = list(_Finder(stack).in_archive(io.BytesIO(data), name))
        yield from _read_all(documents, progress, rules, typed)


def read_document(
    text: str, name: str, rules: str | None = None, typed: list[Creature] | None = None
) -> list[Result]:
    """The creatures in one text: a creature file, a table or stat blocks."""
    results: list[Result]
    try:
        refuse_other_programs(text)
        kind = _kind(text, name)
        if kind == "toml":
            from tussle.readers.creature_file import read_creature_file

            results = list(read_creature_file(text, name, rules))
        elif kind == "csv":
            from tussle.readers.party_csv import read_monsters, read_party

            if monsters := read_monsters(text, name):
                return monsters
            results = read_party(text, name, rules)
        else:
            return read_blocks(text, name, rules)
    except InputError as error:
        return [error.at(name)]
    if typed is not None:
        typed += [each for each in results if isinstance(each, Creature)]
    return results


def _kind(text: str, name: str) -> str:
    """By the file's extension; or, for a paste, by its first lines."""
    suffix = PurePosixPath(name).suffix.lower()
    if suffix == ".toml" or re.search(
        r"(?im)^[ \t]{0,9}(?:name ?= ?[\"']|\[\[creature\]\])", text[:2000]
    ):
        return "toml"
    return "csv" if suffix in (".csv", ".tsv") or _has_header(text) else "blocks"


def _has_header(text: str) -> bool:
    for line in text[:4000].split("\n")[:5]:
        cells = re.split("[,;\t]", line)
        if sum(not re.search(r"\d", cell) for cell in cells) > 1:
            from tussle.readers.party_csv import keys_in

            if "name" in (keys := keys_in(cells)) and keys & {"hp", "ac"}:
                return True
    return False


def _read_all(
    documents: list[_Document | InputError],
    progress: Progress | None,
    rules: str | None,
    typed: list[Creature] | None,
) -> Iterator[Result]:
    from tussle.readers.blocks.forms import with_printed_forms

    return with_printed_forms(_read_each(documents, progress, rules, typed))


def _read_each(
    documents: list[_Document | InputError],
    progress: Progress | None,
    rules: str | None,
    typed: list[Creature] | None,
) -> Iterator[Result]:
    # A folder or an archive may hold anything else too. It is at fault only if it held nothing.
    empty = dict.fromkeys(each.found_in for each in documents if isinstance(each, _Document))
    fragments: list[InputError] = []
    for done, document in enumerate(documents):
        if progress:
            progress(done, len(documents))
        if isinstance(document, InputError):
            yield document
            continue
        for result in _read_one(document, rules, typed):
            empty.pop(document.found_in, None)
            if document.found_in and isinstance(result, InputError) and result.code in _FRAGMENTS:
                fragments.append(result)
            else:
                yield result
    if progress:
        progress(len(documents), len(documents))
    yield from _in_one_line(fragments)
    yield from (InputError("nothing-inside", file=name) for name in empty if name)


def _in_one_line(fragments: list[InputError]) -> list[InputError]:
    """A book's pages of spells, items and templates hold many a scrap of a stat block."""
    if len(fragments) < 2:
        return fragments
    files = list(dict.fromkeys(PurePosixPath(each.file).name for each in fragments))
    named = files[:_MOST_NAMED] + ["…"] * (len(files) > _MOST_NAMED)
    return [InputError("passed-over", count=len(fragments), files=named)]


def _read_one(document: _Document, rules: str | None, typed: list[Creature] | None) -> list[Result]:
    name = document.name
    try:
        data = document.read()
        if document.workbook or name.lower().endswith(_WORKBOOKS):
            results = _read_workbook(data, name, rules, typed)
        elif document.found_in and not _may_hold_creatures(data, name):
            return []
        else:
            text, guessed = decode(data, name)
            results = [
                _with_guess(each, guessed) for each in read_document(text, name, rules, typed)
            ]
    except InputError as error:
        return [error]
    return [each for each in results if not (document.found_in and _is_no_creature(each))]


def _read_workbook(
    data: bytes, name: str, rules: str | None, typed: list[Creature] | None
) -> list[Result]:
    """Sheets of loot or notes beside the party are passed over."""
    sheets = sheet_texts(data, name)
    results = []
    for title, text in sheets.items():
        for each in read_document(text, "sheet.tsv", rules, typed):
            if isinstance(each, InputError):
                each.file = f"{name} ({title})" if len(sheets) > 1 else name
            results.append(each)
    found = [each for each in results if not _is_no_creature(each)]
    return found or results[:1] or [InputError("csv-no-header", file=name)]


def _is_no_creature(result: Result) -> bool:
    return isinstance(result, InputError) and result.code in _NOT_CREATURES


def _with_guess(result: Result, encoding: str) -> Result:
    if not encoding or isinstance(result, InputError):
        return result
    guess = message("encoding-guessed", encoding=encoding)
    return replace(result, warnings=(guess, *result.warnings))


def _may_hold_creatures(data: bytes, name: str) -> bool:
    """A quick look that passes over the other files of a repository."""
    signs = {
        ".json": rb'"(?:creature|npc|character)"|"(?i:hd)" ?:',
        ".toml": rb"(?im)^[ \t]{0,9}(?:hp|ac) *=",
        ".xml": rb"<Monster[ >]|<character[ >]",
    }
    sign = signs.get(PurePosixPath(name).suffix.lower(), b"")
    return bool(re.search(sign, data.replace(b"\0", b"")))  # UTF-16 has a zero to each letter


class _Finder:
    """Lists the texts to read, holding their archives open on a stack."""

    def __init__(self, stack: ExitStack) -> None:
        self.stack = stack
        self.unpacked = 0

    def in_path(self, path: Path) -> Iterator[_Document | InputError]:
        try:
            if path.is_dir():
                yield from self._in_folder(path)
            elif path.is_file() and _is_archive(path):
                yield from self.in_archive(path, str(path))
            else:
                yield _Document(str(path), partial(read_file, path))
        except (OSError, ValueError) as error:
            yield unreadable(path, error)

    def _in_folder(self, folder: Path) -> Iterator[_Document | InputError]:
        faults: list[OSError] = []
        found: list[_Document | InputError] = []
        for parent, folders, files in os.walk(folder, onerror=faults.append):
            folders[:] = sorted(name for name in folders if not _is_hidden(name))
            for path in (Path(parent, name) for name in sorted(files) if not _is_hidden(name)):
                if path.suffix.lower() in _ARCHIVES and path.is_file():
                    found += self.in_archive(path, str(path), within=str(folder))
                elif path.suffix.lower() in _TEXTS and path.is_file():
                    found.append(_Document(str(path), partial(read_file, path), str(folder)))
        found += [unreadable(Path(fault.filename), fault) for fault in faults]
        yield from found or [InputError("nothing-inside", file=str(folder))]

    def in_archive(
        self, source: Path | io.BytesIO, name: str, within: str = "", depth: int = 0
    ) -> Iterator[_Document | InputError]:
        """Members are unpacked in memory, when their turn comes."""
        try:
            archive = self.stack.enter_context(zipfile.ZipFile(source))
        except _ZIP_FAULTS:
            yield InputError("archive-damaged", file=name)
            return
        members = _wanted(archive.infolist())
        self.unpacked = (self.unpacked if depth else 0) + sum(each.file_size for each in members)
        if self.unpacked > MAX_ARCHIVE_BYTES:
            yield InputError("archive-too-large", file=name, limit=MAX_ARCHIVE_BYTES // 1_000_000)
            return
        if _is_workbook(archive):
            if sum(each.file_size for each in archive.infolist()) > MAX_ARCHIVE_BYTES:
                yield too_large(name)
            else:
                read = partial(read_file, source) if isinstance(source, Path) else source.getvalue
                yield _Document(name, read, within, workbook=True)
            return
        if "[Content_Types].xml" in archive.NameToInfo or "mimetype" in archive.NameToInfo:
            yield InputError("file-is-document", file=name, kind="Office")
            return
        if not members and not within:
            yield InputError("nothing-inside", file=name)
        for member in members:
            inner = f"{name}/{member.filename}"
            if not inner.lower().endswith(_ARCHIVES):
                yield _Document(inner, partial(_member, archive, member, inner), within or name)
            elif depth >= _MAX_NESTING:
                yield InputError("archive-too-deep", file=inner)
            else:
                try:
                    data = io.BytesIO(_unpack(archive, member, inner))
                except InputError as error:
                    yield error
                    continue
                yield from self.in_archive(data, inner, within or name, depth + 1)


def _is_archive(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(4) in _ZIP_SIGNATURES or path.suffix.lower() in _ARCHIVES


def _is_workbook(archive: zipfile.ZipFile) -> bool:
    if "mimetype" not in archive.NameToInfo:
        return "xl/workbook.xml" in archive.NameToInfo
    with suppress(InputError):
        return b"spreadsheet" in _member(archive, archive.getinfo("mimetype"), "")
    return False


def _is_hidden(name: str) -> bool:
    return (name.startswith((".", "~$")) and name != "..") or name in ("__MACOSX", "node_modules")


def _wanted(members: list[zipfile.ZipInfo]) -> list[zipfile.ZipInfo]:
    paths = {member: PurePosixPath(member.filename.replace("\\", "/")) for member in members}
    wanted = [
        member
        for member, path in paths.items()
        if path.suffix.lower() in _TEXTS + _ARCHIVES and not any(map(_is_hidden, path.parts))
    ]
    # A portfolio has each stat block three times over: as text, HTML and XML.
    portfolio = [member for member in wanted if paths[member].parts[0] == "statblocks_text"]
    return sorted(portfolio or wanted, key=lambda member: member.filename)


def _unpack(archive: zipfile.ZipFile, member: zipfile.ZipInfo, name: str) -> bytes:
    """No more than the size that the archive declares, whatever the data unpacks to."""
    # The zipfile module unpacks the other methods without a bound.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise InputError("archive-damaged", file=name)
    try:
        with archive.open(member) as file:
            return file.read(member.file_size + 1)
    except _ZIP_FAULTS:
        raise InputError("archive-damaged", file=name) from None


def _member(archive: zipfile.ZipFile, member: zipfile.ZipInfo, name: str) -> bytes:
    if member.file_size > MAX_TEXT_BYTES:
        raise too_large(name)
    return _unpack(archive, member, name)
