"""What the release of format 1 wrote still opens. Never regenerate the files in `format-1`."""

import json
import os
import shlex
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from released.opening import install_database, saved_fight, stands_as_saved_and_plays_to_its_end
from serving import Client, Seat

import tussle
from tussle.store import creatures
from tussle.store.effects import effects
from tussle.web.access import Access
from tussle.web.app import create_app

FIXTURES = Path(__file__).with_name("format-1")
FIGHTS = json.loads((FIXTURES / "fights.json").read_text(encoding="utf-8"))
MANUAL = zipfile.ZipFile(FIXTURES / "manual.zip")
REFUSED = ["tussle run tigre ogre"]  # the manual shows it for its error


def in_manual(folder):
    return [name for name in MANUAL.namelist() if name.startswith(folder)]


@pytest.fixture
def manual(tmp_path, monkeypatch):
    MANUAL.extractall(tmp_path)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    monkeypatch.setenv("PYTHONUTF8", "1")


@pytest.mark.parametrize("name", FIGHTS)
def test_a_fight_stands_where_it_was_saved_and_plays_to_its_end(name):
    stands_as_saved_and_plays_to_its_end(saved_fight(FIXTURES, name), FIGHTS[name])


def test_the_tables_database_opens_whole():
    install_database(FIXTURES, "table.sqlite3")
    api = Client(create_app(Access(8420)))
    try:
        members = api.get("/parties")[0]["members"]
        assert [member["name"] for member in members] == ["Mira", "Оля", "Cleric"]
        own = {effect["name"] for effect in api.get("/effects") if effect["saved"]}
        assert own == {"Acid Cloud", "cure nasty wounds", "invisibility", "stunned"}
        assert len(api.get("/fights")) == 9
        for number in range(1, 10):
            seat = Seat(api, api.get(f"/fights/{number}"))
            assert seat.question
            seat.step("answer")
    finally:
        api.close()
    api = Client(create_app(Access(8420)))
    try:
        for number in range(1, 10):
            seat = Seat(api, api.get(f"/fights/{number}")).step("undo").step("undo").step("redo")
            assert seat.api.post("/fights/import", api.get(f"{seat.path}/fight.json"))["id"]
    finally:
        api.close()


@pytest.mark.parametrize("rules", ["3.5", "pf1"])
def test_the_library_opens_whole(rules):
    install_database(FIXTURES, "library.sqlite3")
    assert sum(len(creatures.creatures(each)) for each in ("3.5", "pf1", "4e")) == 40
    for creature in creatures.creatures(rules):
        fight = tussle.Fight(tussle.load_encounter(creature.name, "ogre", rules=rules), 1)
        fight.play()
        assert fight.over


def test_its_creature_files_open(manual):
    files = in_manual("creatures/")
    assert len(files) > 100
    for file in files:
        (creature,) = tussle.read_creatures(Path(file).read_bytes())
        assert isinstance(creature, tussle.Creature), file


@pytest.mark.parametrize("file", [f for f in in_manual("examples/") if f.count("/") == 1])
def test_its_encounter_files_play(file, manual):
    fight = tussle.load(file, seed=1)
    fight.play()
    assert fight.over


@pytest.mark.parametrize("program", in_manual("programs/"))
def test_its_manuals_programs_run(program, manual):
    Path("program.py").write_bytes(MANUAL.read(program))
    done = subprocess.run([sys.executable, "program.py"], capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize("page", in_manual("commands/"))
def test_its_manuals_commands_are_still_taken(page, manual, cli):
    for command in MANUAL.read(page).decode().splitlines():
        words = shlex.split(command, comments=True)
        if words[0] == "tussle" and not {"|", "<", ">"} & set(words):
            status, _, error = cli(*words[1:])
            assert status == (2 if command in REFUSED else 0), (command, error)


def test_an_effect_keeps_doing_what_its_name_made_it_do():
    install_database(FIXTURES, "table.sqlite3")
    tags = {effect.name: set(effect.tags) for effect in effects().values()}
    assert tags == {
        "Acid Cloud": set(),
        "cure nasty wounds": {"cure"},
        "invisibility": {"ends-on-attack"},
        "stunned": {"ruled"},
    }
