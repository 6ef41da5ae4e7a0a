"""Runs Tussle from a fresh clone, with nothing but Python.

    python start.py                 play an example
    python start.py serve           or any other `tussle` command
    python start.py site FOLDER     build the game table as a static site (needs Node.js)
    python start.py check           run all the checks

What it needs is installed into .venv, beside this file, the first time.
"""

import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
SCRIPTS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = str(SCRIPTS / "python")
EXAMPLE = ["run", str(ROOT / "examples" / "tiger-ambush.toml"), "--seed", "1"]
CHECKS = [
    [PYTHON, "-m", "ruff", "check", "."],
    [PYTHON, "-m", "ruff", "format", "--check", "."],
    [PYTHON, "-m", "mypy"],
    [str(SCRIPTS / "lint-imports")],
    [PYTHON, "-m", "pytest", "-n", "auto", "--dist", "loadgroup"],
]
# Between them they use every dependency.
QUICK_TESTS = [
    "tests/cli/test_interface.py",
    "tests/project/test_translations.py",
    "tests/analysis/test_advice.py",
    "tests/blocks/test_russian.py",
    "tests/library/test_party_csv.py",
    "tests/server/test_playing.py",
    "tests/server/test_public_names.py",
    "tests/server/test_serve.py",
]
TESTERS = ("pytest", "httpx", "hypothesis", "selectolax")
BIOME = ["--yes", "@biomejs/biome@2.6.11", "ci", "--error-on-warnings"]


def install(extras):
    """Again only when pyproject.toml has changed. Progress goes to standard error."""
    stamp = VENV / f"installed{extras}.txt"
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes()).hexdigest()
    if stamp.exists() and stamp.read_text() == wanted:
        return
    print("Installing into .venv ...", file=sys.stderr)
    if subprocess.call([sys.executable, "-m", "venv", str(VENV)], stdout=sys.stderr):
        sys.exit("Python could not make a virtual environment. On Debian, install python3-venv.")
    pip = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.call([*pip, "--editable", "." + extras], cwd=ROOT, stdout=sys.stderr):
        sys.exit("The installation failed: see above. It needs a network connection.")
    stamp.write_text(wanted)


def fails_on_lowest_versions():
    """A quick part of the tests, with each dependency at the floor that pyproject.toml gives it."""
    import tomllib

    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    floors = [each.replace(">=", "==") for each in project["dependencies"]]
    tools = [each for each in project["optional-dependencies"]["dev"] if each.startswith(TESTERS)]
    python = str(VENV / "lowest" / SCRIPTS.name / "python")
    commands = [
        [sys.executable, "-m", "venv", str(VENV / "lowest")],
        [python, "-m", "pip", "install", "--quiet", "--editable", ".", *floors, *tools],
        [python, "-m", "pytest", "-q", "-n", "auto", "--dist", "loadgroup", *QUICK_TESTS],
    ]
    return any(subprocess.call(command, cwd=ROOT) for command in commands)


def check():
    install("[dev]")
    npx = shutil.which("npx")
    if not npx and os.environ.get("TUSSLE_REQUIRE_NODE") == "1":
        sys.exit("The JavaScript cannot be linted: install Node.js and npm.")
    if not npx:
        print("Skipped: linting the JavaScript, which needs Node.js and npm.", file=sys.stderr)
    checks = [[npx, *BIOME], *CHECKS] if npx else CHECKS
    failed = [command for command in checks if subprocess.call(command, cwd=ROOT)]
    # Later Pythons have no wheels of the oldest releases.
    if sys.version_info[:2] == (3, 11) and fails_on_lowest_versions():
        failed.append(["the tests on the lowest versions"])
    for command in failed:
        print("Failed:", *command, file=sys.stderr)
    return 1 if failed else 0


def main(arguments):
    if sys.version_info < (3, 11):  # noqa: UP036 (this file must run on any Python, to say so)
        sys.exit("Tussle needs Python 3.11 or later.")
    if arguments == ["check"]:
        return check()
    install("")
    if arguments[:1] == ["site"]:
        tools = {**os.environ, "PYTHONPATH": str(ROOT / "tools")}
        return subprocess.call([PYTHON, "-m", "static_site", *arguments[1:]], env=tools)
    tussle = subprocess.Popen([PYTHON, "-m", "tussle", *(arguments or EXAMPLE)])
    while True:
        try:
            return tussle.wait()
        except KeyboardInterrupt:
            continue  # Tussle got the Ctrl-C too, and may have results to print


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
