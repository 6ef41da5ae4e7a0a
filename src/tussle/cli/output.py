"""Writing to the terminal. Users' text is never read as markup or as control codes."""

import codecs
import errno
import json
import shlex
import shutil
import subprocess
import sys
import textwrap
import unicodedata
from typing import TYPE_CHECKING, Any

from tussle.text.problems import printable

if TYPE_CHECKING:
    from rich.console import Console

_PLAIN = {
    **dict.fromkeys("−–—─", "-"),
    **dict.fromkeys("“”«»", '"'),
    **dict(zip("’×·█░≈\xa0", "'x-#.~ ", strict=True)),
    "→": "->",
    "…": "...",
    "½": "1/2",
    "±": "+/-",
    "≥": ">=",
    "≤": "<=",
    "•": "*",
}
_LATIN = dict(
    zip(
        "абвгдеёжзийклмнопрстуфхцчшщъыьэюя",
        "a,b,v,g,d,e,yo,zh,z,i,y,k,l,m,n,o,p,r,s,t,u,f,kh,ts,ch,sh,shch,,y,',e,yu,ya".split(","),  # noqa: SIM905
        strict=True,
    )
)
_PLAIN |= _LATIN | {letter.upper(): latin.capitalize() for letter, latin in _LATIN.items()}


def _plain(sign: str) -> str:
    if sign in _PLAIN:
        return _PLAIN[sign]
    return unicodedata.normalize("NFKD", sign).encode("ascii", "ignore").decode() or "?"


def _plain_stand_in(error: UnicodeError) -> tuple[str, int]:
    """What a console that is not UTF-8 shows for the signs that it lacks."""
    assert isinstance(error, UnicodeEncodeError)
    return "".join(map(_plain, error.object[error.start : error.end])), error.end


codecs.register_error("tussle-plain", _plain_stand_in)


def console(errors: bool = False) -> "Console":
    """A Rich console, for tables and progress bars. Pass users' text through `printable`."""
    from rich.console import Console

    return Console(stderr=errors, markup=False, emoji=False, highlight=False)


def wrapped(text: str, lead: str = "") -> str:
    """A paragraph as wide as the terminal, hanging from `lead`."""
    width = max(len(lead) + 20, min(100, shutil.get_terminal_size().columns))
    hang = " " * len(lead)
    lines = textwrap.wrap(
        text, width, initial_indent=lead, subsequent_indent=hang, break_on_hyphens=False
    )
    return "\n".join(lines) or lead.rstrip()


def is_closed_pipe(error: OSError) -> bool:
    """Whether the reader of the output has left, as `head` does. Windows calls that EINVAL."""
    on_windows = sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
    return on_windows or isinstance(error, BrokenPipeError)


def command_line(words: list[str]) -> str:
    """Quoted for this platform's shell."""
    return subprocess.list2cmdline(words) if sys.platform == "win32" else shlex.join(words)


def print_qr_code(text: str) -> None:
    """In half blocks, or in coloured spaces where the console's encoding lacks them."""
    import segno

    blocks = "▀▄█"
    has_blocks = blocks.encode(sys.stdout.encoding, "ignore").decode(sys.stdout.encoding) == blocks
    segno.make_qr(text).terminal(compact=has_blocks)


def say(text: str = "") -> None:
    print(printable(text))


def complain(text: str) -> None:
    print(printable(text), file=sys.stderr)


def print_json(value: Any) -> None:
    """One line of ASCII, so that it is the same on every console."""
    print(json.dumps(value))
