"""Lays the site out: the pages, the page's own files, Tussle's bytecode, and Python."""

import io
import json
import re
import shutil
import sys
import tempfile
from base64 import b64encode
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

from static_site import bundles
from static_site.bundles import HERE, ROOT, Files
from static_site.runtime import runtime
from tussle.text.language import LANGUAGES
from tussle.web import pages

_PACKAGE = ROOT / "src" / "tussle"
_PAGES = {"index.html": "table.html", "players.html": "players.html"}
_WORKER = "service-worker.js"
_VERSIONED = re.compile(r"(?:page|python|tussle)-[0-9a-f]{12}")
_FOR_THE_SERVER = ("cli/", "web/static/", "web/templates/")


def build(folder: Path) -> int:
    """Gives the size in bytes. Of an earlier site in `folder`, nothing is left."""
    _check(folder)
    files = site_files(*python_files())
    earlier = [path for path in folder.glob("*") if _VERSIONED.fullmatch(path.name)]
    bundles.write(folder, files)
    for path in earlier:
        if not any(name.startswith(path.name) for name in files):
            shutil.rmtree(path)
    return sum(map(len, files.values()))


def python_files() -> tuple[Files, bytes, bytes]:
    """The runtime's files, Tussle's own bundle, and the licences of both."""
    made = runtime()
    licences = [ROOT / "LICENSE", ROOT / "LICENSE-OGL.txt", made / "licences.txt"]
    notices = b"\n\n".join(path.read_bytes() for path in licences)
    return bundles.read(made / "served"), _tussle(made / "pyodide"), notices


def site_files(python: Files, tussle: bytes, licences: bytes) -> Files:
    """In the order of writing: a page comes after the files that it names."""
    files = _versioned("python", python) | _versioned("tussle", {"tussle.bin": tussle})
    page = page_files()
    # The pages are part of the version, though they name the folder that is named by it.
    edition = bundles.digest([*files.values(), *page.values(), *_pages("", page).values()])
    listing = {"version": edition, "sizes": {path: len(data) for path, data in files.items()}}
    page["static/js/site/build.js"] = f"export default {json.dumps(listing)};\n".encode()
    static = f"page-{edition}/static"
    files |= {f"page-{edition}/{name}": data for name, data in page.items()}
    files["manifest.json"] = _manifest(static)
    html = _pages(static, page)
    worker = _service_worker(edition, html, files)
    return files | html | {"licences.txt": licences, _WORKER: worker}


def _check(folder: Path) -> None:
    if folder.exists() and not folder.is_dir():
        sys.exit(f"{folder} is a file. Name a folder for the site.")
    names = [path.name for path in folder.glob("*") if not path.name.startswith(".")]
    if names and not any(map(_VERSIONED.fullmatch, names)):
        sys.exit(f"{folder} holds other files. Name a new or empty folder, or an earlier site's.")


def _versioned(name: str, files: Files) -> Files:
    folder = f"{name}-{bundles.digest(files.values())}"
    return {f"{folder}/{path}": data for path, data in files.items()}


def _tussle(pyodide: Path) -> bytes:
    files = {}
    for name, data in bundles.read(_PACKAGE).items():
        if name.endswith(".po"):
            compiled = io.BytesIO()
            write_mo(compiled, read_po(io.BytesIO(data)))
            files |= {name: b"", name.removesuffix("po") + "mo": compiled.getvalue()}
        elif name.endswith((".py", ".toml", ".txt")) and not name.startswith(_FOR_THE_SERVER):
            files[name] = data
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, "packages")
        bundles.write(folder / "tussle", files)
        shutil.copytree(ROOT / "examples", folder / "tussle" / "data" / "examples")
        metadata = f"Metadata-Version: 2.1\nName: tussle\nVersion: {version('tussle')}\n"
        bundles.write(folder, {"tussle-0.dist-info/METADATA": metadata.encode()})
        bundles.compile_in_place(Path(scratch), pyodide)
        return bundles.bundle(bundles.read(folder))


def page_files() -> Files:
    files = {f"static/{name}": data for name, data in bundles.read(pages.STATIC).items()}
    files["static/js/host.js"] = b'export * from "./site/host.js";\n'
    files |= {f"static/{path.name}": path.read_bytes() for path in sorted(HERE.glob("*.png"))}
    for language in LANGUAGES[1:]:
        strings = json.dumps(pages.strings(language), ensure_ascii=False, sort_keys=True)
        files[f"strings/{language}.json"] = strings.encode()
    return files


def _pages(static: str, page: Files) -> Files:
    # Named in the page, the modules come at once and not a layer of imports at a time.
    scripts = [name.removeprefix("static/") for name in page if name.endswith(".js")]
    scripts = [name for name in scripts if name.count("/") > 1 and "/site/" not in name]
    values = {"site": True, "static": static, "languages": LANGUAGES, "scripts": scripts}
    return {name: pages.render(each, **values).encode() for name, each in _PAGES.items()}


def _manifest(static: str) -> bytes:
    icons = [
        {"src": f"{static}/icon-{side}.png", "sizes": f"{side}x{side}", "purpose": "any maskable"}
        for side in (192, 512)
    ]
    manifest = {
        "name": "Tussle",
        "start_url": "./",
        "display": "standalone",
        "background_color": "#f3f0e9",
        "theme_color": "#1f6b66",
        "icons": icons,
    }
    return json.dumps(manifest, indent=2).encode()


def _service_worker(edition: str, html: Files, files: Files) -> bytes:
    made = {
        "version": edition,
        "pages": {name: data.decode() for name, data in html.items()},
        "files": {
            name: f"sha256-{b64encode(sha256(data).digest()).decode()}"
            for name, data in files.items()
        },
    }
    script = (HERE / _WORKER).read_text(encoding="utf-8")
    return script.replace("globalThis.BUILD", json.dumps(made)).encode()
