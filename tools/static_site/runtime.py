"""Pyodide and the libraries, fetched by their pinned versions and compiled. Kept between builds."""

import json
import sys
import tarfile
import tempfile
import tomllib
import zipfile
from collections import Counter
from fnmatch import fnmatchcase
from pathlib import Path

from static_site import bundles
from static_site.bundles import HERE, ROOT, Files, program, run

PINS = tomllib.loads((HERE / "pins.toml").read_text(encoding="utf-8"))
_KEPT = ROOT / "build" / "site-runtime"
_SOURCES = ("pins.toml", "runtime.py", "bundles.py", "compile.mjs")
_PYODIDE = (("loader", "pyodide.mjs"), ("module", "pyodide.asm.mjs"), ("wasm", "pyodide.asm.wasm"))
_NOTICE = """Pyodide {pyodide} is under the Mozilla Public License 2.0. Its source is at
https://github.com/pyodide/pyodide. It holds CPython {python}, which is under the Python Software
Foundation License: https://docs.python.org/{python}/license.html."""
_OFFLINE = "It needs a network connection."


def runtime() -> Path:
    """A folder with `pyodide`, as npm has it, and `served`, as the site has it."""
    folder = _KEPT / bundles.digest((HERE / name).read_bytes() for name in _SOURCES)
    if not folder.is_dir():
        print("Fetching and compiling Python and its libraries ...", file=sys.stderr)
        _KEPT.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=_KEPT) as scratch:
            made = _make(Path(scratch))
            if not folder.is_dir():  # another build may have got there first
                made.rename(folder)
    return folder


def _make(scratch: Path) -> Path:
    made, sources = scratch / "made", scratch / "sources"
    pyodide = _pyodide(scratch, made / "pyodide")
    bundles.write(sources / "stdlib", _used(_unzipped(pyodide / "python_stdlib.zip")))
    notices = [_NOTICE.format(**PINS)]
    for kind in ("once", "later", "later-uncompiled"):
        for wheel in _wheels(kind, scratch / kind):
            files = _unzipped(wheel)
            notices += _licences(wheel, files)
            if kind == "later-uncompiled":
                files = {name: data for name, data in files.items() if ".so" not in name}
            files = _used(files)
            package = Counter(name.partition("/")[0] for name in files).most_common()[0][0]
            bundles.write(sources / ("once" if kind == "once" else f"later-{package}"), files)
    kept = {name: (sources / "once" / name).read_bytes() for name in PINS["as-source"]}
    bundles.compile_in_place(sources, pyodide)
    bundles.write(sources / "once", kept)  # an import prefers them to the bytecode beside them
    # Not .gz, which some hosts would unpack on the way.
    served = {f"{key}.bin": bundles.packed((pyodide / name).read_bytes()) for key, name in _PYODIDE}
    lock = json.loads((pyodide / "pyodide-lock.json").read_bytes()) | {"packages": {}}
    served["lock.bin"] = bundles.packed(json.dumps(lock).encode())
    for folder in sorted(sources.iterdir()):
        pack = bundles.importable_zip if folder.name == "stdlib" else bundles.bundle
        served[f"{folder.name}.bin"] = pack(bundles.read(folder))
    bundles.write(made / "served", served)
    (made / "licences.txt").write_text("\n\n".join(notices), encoding="utf-8")
    return made


def _pyodide(scratch: Path, folder: Path) -> Path:
    name = f"pyodide@{PINS['pyodide']}"
    fetch = (program("npm"), "pack", name, "--pack-destination", scratch)
    run(*fetch, failure=f"npm could not fetch {name}: see above. {_OFFLINE}")
    with tarfile.open(next(scratch.glob("*.tgz"))) as archive:
        members = (each for each in archive if each.isfile())
        files = {Path(each.name).name: archive.extractfile(each).read() for each in members}
    bundles.write(folder, files)
    return folder


def _wheels(kind: str, folder: Path) -> list[Path]:
    platform = "manylinux_2_28_x86_64" if kind == "later-uncompiled" else PINS["platform"]
    run(
        *(sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:"),
        *("--python-version", PINS["python"], "--platform", platform, "--dest", folder),
        *PINS[kind],
        failure=f"pip could not fetch the wheels: see above. {_OFFLINE}",
    )
    return sorted(folder.glob("*.whl"))


def _unzipped(path: Path) -> Files:
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist() if name[-1] != "/"}


def _used(files: Files) -> Files:
    unused = {name for name in files for each in PINS["unused"] if fnmatchcase(name, each)}
    return {name: data for name, data in files.items() if name not in unused}


def _licences(wheel: Path, files: Files) -> list[str]:
    title = " ".join(wheel.name.split("-")[:2])
    found = (name for name in files if fnmatchcase(name, "*.dist-info/*[Ll][Ii][Cc][Ee][Nn]*"))
    return [f"==== {title} ====\n\n{files[name].decode(errors='replace')}" for name in found]
