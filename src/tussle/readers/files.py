"""Turns a file's bytes into text, however it was saved."""

import codecs
import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import Final, NamedTuple

from tussle.model.limits import MAX_TEXT_BYTES
from tussle.model.messages import InputError, unknown

CODE_PAGES: Final = ["cp1251", "cp1252", "cp1250", "cp1257", "cp866", "koi8-r"]
_UNICODE: Final = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
_DOCUMENTS: Final = {
    b"%PDF-": "PDF",
    b"{\\rtf": "RTF",
    b"PK\x03\x04": "ZIP/Office",
    b"\xd0\xcf\x11\xe0": "Office",
}
_LINE_END: Final = re.compile("\r+\n|[\r\x85\u2028\u2029]")

_chosen: ContextVar[str] = ContextVar("encoding", default="")


class Text(NamedTuple):
    text: str  # with plain line ends and no byte-order mark
    guessed: str = ""  # the code page that it was taken to be in, unless it is Unicode


@contextmanager
def use_encoding(encoding: str | None) -> Iterator[None]:
    """Read whatever is not Unicode in `encoding` inside the block; None changes nothing."""
    try:
        "a".encode(encoding or "utf-8")
    except (LookupError, ValueError):
        raise unknown("encoding", str(encoding), ["utf-8", *CODE_PAGES]) from None
    token = _chosen.set(codecs.lookup(encoding).name if encoding else _chosen.get())
    try:
        yield
    finally:
        _chosen.reset(token)


def read_file(path: Path) -> bytes:
    """A file's bytes. Every failure is an InputError that names the file."""
    try:
        with path.open("rb") as file:
            if path.stat().st_size > MAX_TEXT_BYTES:
                raise too_large(str(path))
            return file.read(MAX_TEXT_BYTES + 1)
    except (OSError, ValueError) as error:
        raise unreadable(path, error) from None


def read_text(path: Path) -> Text:
    return decode(read_file(path), str(path))


def unreadable(path: Path, error: Exception) -> InputError:
    """The error for a file that the system would not open."""
    if isinstance(error, FileNotFoundError | NotADirectoryError | ValueError):
        return InputError("file-missing", file=str(path))
    if isinstance(error, IsADirectoryError):
        return InputError("file-is-folder", file=str(path))
    reason = error.strerror if isinstance(error, OSError) else None
    return InputError("file-unreadable", file=str(path), reason=reason or type(error).__name__)


def too_large(name: str) -> InputError:
    return InputError("text-too-large", file=name, limit=MAX_TEXT_BYTES // 1_000_000)


def decode(data: bytes, name: str) -> Text:
    import chardet

    if len(data) > MAX_TEXT_BYTES:
        raise too_large(name)
    for signature, kind in _DOCUMENTS.items():
        if data.startswith(signature):
            raise InputError("file-is-document", file=name, kind=kind)
    found = chardet.detect(
        data, include_encodings=_UNICODE + CODE_PAGES, max_bytes=len(data) + 1, compat_names=False
    )["encoding"]
    encoding = found if found in _UNICODE else _chosen.get() or found
    try:
        text = data.decode(encoding or "utf-8").rstrip("\x00\x1a")
    except UnicodeError as error:
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise InputError("file-not-text", file=name, line=line) from None
    if "\x00" in text:
        raise InputError("file-not-text", file=name)
    text = _LINE_END.sub("\n", re.sub("\r{2,}", "\r\r", text)).replace("\ufeff", "")
    return Text(text, found if found in CODE_PAGES and not _chosen.get() else "")
