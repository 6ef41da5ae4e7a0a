"""Tussle as a stranger installs it: outside the checkout, compiled and not. Takes minutes."""

import json
import os
import socket
import subprocess
import sys
import time
import zipfile
from pathlib import Path

import httpx
import pytest

from tussle.api.examples import example_files

ROOT = Path(__file__).parents[2]
AMBUSH = str(ROOT / "examples" / "tiger-ambush.toml")
SCRIPTS = "Scripts" if os.name == "nt" else "bin"

pytestmark = [
    pytest.mark.skipif(
        os.environ.get("TUSSLE_TEST_PACKAGE") != "1",
        reason="set TUSSLE_TEST_PACKAGE=1 to build and install the package",
    ),
    pytest.mark.xdist_group("package"),
]


def run(*command, **environment):
    env = os.environ | {"PYTHONUTF8": "1"} | environment
    done = subprocess.run(list(map(str, command)), capture_output=True, encoding="utf-8", env=env)
    assert done.returncode == 0, done.stdout[-4000:] + done.stderr[-4000:]
    return done.stdout


def installed(folder, *what, **environment):
    run(sys.executable, "-m", "venv", folder)
    run(folder / SCRIPTS / "python", "-m", "pip", "install", *what, **environment)
    return folder / SCRIPTS


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    """Built from the source archive, so that what the archive lacks is missed."""
    folder = tmp_path_factory.mktemp("dist")
    run(sys.executable, "-m", "build", "--outdir", folder, ROOT, TUSSLE_COMPILE="1")
    return next(folder.glob("*.whl"))


@pytest.fixture(scope="module")
def compiled(wheel, tmp_path_factory):
    return installed(tmp_path_factory.mktemp("compiled"), f"{wheel}[dev]")


@pytest.fixture(scope="module")
def without_a_compiler(tmp_path_factory):
    return installed(tmp_path_factory.mktemp("pure"), f"git+{ROOT.as_uri()}", CC="no-such-compiler")


@pytest.fixture(params=["compiled", "without_a_compiler"])
def tussle(request, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return request.getfixturevalue(request.param) / "tussle"


def test_the_wheel_carries_its_licences_catalogues_and_examples(wheel):
    names = [Path(name).name for name in zipfile.ZipFile(wheel).namelist()]
    assert {"LICENSE", "LICENSE-OGL.txt", "rules.mo", "tiger-ambush.toml", "py.typed"} <= set(names)


def test_one_install_is_compiled_and_the_other_is_not(compiled, without_a_compiler):
    where = "import tussle.engine.driver as d; print(d.__file__.endswith('.py'))"
    pure = [
        run(scripts / "python", "-c", where).strip() for scripts in (compiled, without_a_compiler)
    ]
    assert pure == ["False", "True"]


def test_both_builds_give_identical_results(compiled, without_a_compiler):
    commands = [("run", example, "--seed", 3, "--json") for example in example_files()]
    commands.append(("odds", "grab", "tiger", "fighter", "--rounds", 2, "--json"))
    for command in commands:
        assert run(compiled / "tussle", *command) == run(without_a_compiler / "tussle", *command)
    simulate = ("simulate", AMBUSH, "-n", 60, "--seed", 1, "--jobs", 2, "--json")
    results = [json.loads(run(s / "tussle", *simulate)) for s in (compiled, without_a_compiler)]
    assert results[0] | {"seconds": 0} == results[1] | {"seconds": 0}


@pytest.mark.parametrize(("lang", "tiger"), [("en", "Tiger"), ("ru", "Тигр")])
def test_the_commands_work_in_both_languages(tussle, lang, tiger):
    assert tiger in run(tussle, "run", AMBUSH, "--lang", lang)
    assert tiger in run(tussle, "odds", "grab", "tiger", "fighter", "--lang", lang)
    assert tiger in run(tussle, "simulate", AMBUSH, "-n", 20, "--lang", lang)


def test_the_game_table_is_served(tussle):
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    server = subprocess.Popen([tussle, "serve", "--no-browser", "--port", str(port)])
    try:
        with httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False) as client:
            for _ in range(300):
                try:
                    client.get("/")
                    break
                except httpx.ConnectError:
                    time.sleep(0.1)
            for lang in ("en", "ru"):
                assert f'lang="{lang}"' in client.get("/", params={"lang": lang}).text
    finally:
        server.terminate()
        server.wait()


def test_the_compiled_build_passes_the_tests(compiled):
    ignored = [f"--ignore={ROOT / 'tests' / folder}" for folder in ("browser", "blocks", "project")]
    options = ["-m", "not extends_the_source", "-p", "no:cacheprovider"]
    printed = run(compiled / "python", "-m", "pytest", ROOT / "tests", *ignored, *options)
    assert " passed" in printed
