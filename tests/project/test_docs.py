"""The manual runs: every example, every python block and every console block."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
import rules_page

from tussle.api.examples import example_files

ROOT = Path(__file__).parents[2]
PAGES = [*ROOT.glob("README*.md"), *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"))


def pages_with(language):
    found = [page for page in PAGES if blocks(page, language)]
    return pytest.mark.parametrize("page", found, ids=[page.name for page in found])


@pytest.fixture
def clone(tmp_path, monkeypatch):
    """What a reader has at hand, in a folder that the blocks may write to."""
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    monkeypatch.setenv("PYTHONUTF8", "1")
    monkeypatch.setenv("COLUMNS", "100")


def squeezed(text):
    return " ".join(text.split())


@pytest.mark.parametrize("example", example_files(), ids=lambda path: path.stem)
def test_an_example_plays_to_its_end_in_both_languages(example, cli):
    status, out, _ = cli("run", example, "--seed", 1, "--json")
    assert (status, json.loads(out.splitlines()[-1])["type"]) == (0, "end")
    assert cli("run", example, "--seed", 1, "--json")[1] == out
    assert "Бой заканчивается" in cli("run", example, "--seed", 1, "--explain", "--lang", "ru")[1]


@pages_with("python")
def test_the_python_blocks_of_a_page_run_as_one_program(page, clone):
    Path("program.py").write_text("\n".join(blocks(page, "python")), encoding="utf-8")
    done = subprocess.run([sys.executable, "program.py"], capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr


@pages_with("console")
def test_the_commands_of_a_page_print_what_it_shows(page, clone):
    for block in blocks(page, "console"):
        for command, shown in re.findall(r"(?m)^\$ (.*)\n((?:(?!\$ ).*\n)*)", block):
            piped = re.search("[|<>]", command)
            arguments = command if piped else shlex.split(command, comments=True)
            done = subprocess.run(
                arguments, shell=bool(piped), capture_output=True, encoding="utf-8"
            )
            printed = squeezed(done.stdout + done.stderr)
            assert done.returncode == 0 or (done.returncode == 2 and shown), (command, printed)
            for piece in shown.split("..."):
                assert squeezed(piece) in printed, (command, done.stdout + done.stderr)


@pages_with("toml")
def test_the_toml_blocks_are_toml(page):
    assert all(tomllib.loads(block) for block in blocks(page, "toml"))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_page_of_rules_is_current():
    assert rules_page.PAGE.read_text(encoding="utf-8") == rules_page.page()


def test_the_table_of_abilities_is_current():
    assert rules_page.AUTOMATION.read_text(encoding="utf-8") == rules_page.automation_page()
