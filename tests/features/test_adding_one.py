"""The architecture page's two new features work once their files are in place."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import tussle

pytestmark = pytest.mark.extends_the_source

PAGE = Path(__file__).parents[2] / "docs" / "architecture.md"
BLOCK = """\
Prism Drake CR 3
N Medium dragon
Init +1; Senses darkvision 60 ft.; Perception +5
Aura dazzling scales (20 ft., DC 17)
AC 15, touch 11, flat-footed 14 (+1 Dex, +4 natural)
hp 300 (4d12+4)
Fort +5, Ref +5, Will +4
Speed 30 ft.
Melee bite +20 (1d4+2)
Str 14, Dex 12, Con 12, Int 6, Wis 10, Cha 12
Base Atk +4; CMB +6; CMD 17
Feats Finishing Blow
"""


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("extended")
    shutil.copytree(Path(tussle.__file__).parent, folder / "tussle")
    added = re.findall(r"(?ms)^```(?:toml|py)\n# (\S+)\n(.*?)^```", PAGE.read_text("utf-8"))
    assert len(added) == 3
    for path, text in added:
        (folder / "tussle" / path).write_text(text, encoding="utf-8")
    (folder / "drake.txt").write_text(BLOCK, encoding="utf-8")

    def run(*arguments):
        command = [sys.executable, "-m", "tussle", *arguments, "--rules", "pf1", "--json"]
        return subprocess.check_output(command, cwd=folder, encoding="utf-8")

    return run


def test_they_are_read_and_listed(run):
    shown = json.loads(run("show", "drake.txt"))
    assert {"dazzling scales", "finishing blow"} <= set(shown["automated"])
    assert shown["not_automated"] == []
    assert "Will save" in run("rules", "feature.dazzling-scales")


def test_a_fight_plays_them(run):
    events = map(json.loads, run("run", "drake.txt", "fighter", "--seed", "1").splitlines())
    rolls = [event for event in events if event["type"] == "roll"]
    saves = [roll for roll in rolls if roll["purpose"] == "save"]
    assert {(roll["actor"], roll["against"]["total"]) for roll in saves} == {("Fighter", 17)}
    bites = [
        r["bonus"]["total"] for r in rolls if r["purpose"] == "damage" and r["target"] == "Fighter"
    ]
    assert (bites[0], bites[-1]) == (2, 4)
