"""Folders of Python as the files that the site fetches."""

import gzip
import io
import json
import shutil
import subprocess
import sys
import zipfile
from collections.abc import Iterable
from hashlib import sha256
from pathlib import Path

HERE = Path(__file__).parent
ROOT = HERE.parents[1]

Files = dict[str, bytes]  # by path


def program(name: str) -> str:
    return shutil.which(name) or sys.exit("Building the site needs Node.js and npm. Install them.")


def run(*command: str | Path, failure: str) -> None:
    done = subprocess.run(command, capture_output=True, text=True, errors="replace")
    if done.returncode:
        sys.exit(f"{done.stderr[-3000:]}\n{failure}")


def read(folder: Path) -> Files:
    paths = (path for path in folder.rglob("*") if path.is_file())
    return dict(sorted((path.relative_to(folder).as_posix(), path.read_bytes()) for path in paths))


def write(folder: Path, files: Files) -> None:
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)


def compile_in_place(folder: Path, pyodide: Path) -> None:
    """Each folder in `folder` is one on Python's path."""
    run(program("node"), HERE / "compile.mjs", pyodide, folder, failure="Compiling failed.")


def bundle(files: Files) -> bytes:
    """As `python.js` unpacks it, which is far quicker than Python would unpack an archive."""
    index = json.dumps([[name, len(data)] for name, data in files.items()])
    return packed(b"".join([index.encode(), b"\n", *files.values()]))


def importable_zip(files: Files) -> bytes:
    """Compressed as a whole and not by the file, so that an import has nothing to inflate."""
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content)
    return packed(data.getvalue())


def packed(data: bytes) -> bytes:
    return gzip.compress(data, compresslevel=6, mtime=0)


def digest(parts: Iterable[bytes]) -> str:
    return sha256(b"".join(sha256(part).digest() for part in parts)).hexdigest()[:12]
