"""The backup of everything. Never regenerate `fixtures/backup-1.tussle`: users hold such files."""

import gzip
import io
import json
import sqlite3
import zipfile
from contextlib import closing
from pathlib import Path

import pytest
from serving import BRUTE, HERO, Seat

from tussle.model import limits
from tussle.store import table
from tussle.store.database import data_folder

FIRST_FORMAT = Path(__file__).with_name("fixtures") / "backup-1.tussle"
RELEASED = Path(__file__).parents[1] / "released" / "format-1"
NOTHING = dict.fromkeys(["fights", "encounters", "parties", "effects", "creatures"], 0)
ONE_OF_EACH = dict.fromkeys(NOTHING, 1) | {"present": 0, "kept": 0}


def furnish(api, party="Герои", hp=4321):
    """One of each kind, and the fight stands at the damage of Mira's first hit."""
    api.post("/creatures", {"creatures": [BRUTE | {"hp": hp}]})
    api.post("/effects", {"effect": {"name": "Hex", "rounds": 3, "conditions": ["shaken"]}})
    number = api.post("/parties", {"name": party, "members": [{"creature": HERO}]})["id"]
    foes = [{"creature": "Brute", "side": "foes", "initiative": -10}]
    api.post("/encounters", {"encounter": {"title": "Den", "combatant": foes}, "party": number})
    seat = api.open(*foes, request={"party": number})
    return seat.act("attack", target="Brute").answer(20).answer(2)


def backup(api):
    return api.send("GET", "/api/backup").content


def restore(api, data, **params):
    return api.send("POST", "/api/backup", content=data, params=params).json()


def everything(api):
    paths = ("/fights", "/parties", "/encounters", "/effects")
    return [api.get(path) for path in paths] + [api.get("/creatures", imported=True)]


def rezipped(data, **changes):
    changed = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(changed, "w") as new:
        for name in old.namelist():
            change = changes.get(name.replace("-", ".").split(".")[0], lambda content: content)
            new.writestr(name, change(old.read(name)))
    return changed.getvalue()


def after(statement):
    def change(content):
        with closing(sqlite3.connect(":memory:")) as connection:
            connection.deserialize(content)
            connection.executescript(statement)
            return connection.serialize()

    return change


@pytest.fixture
def elsewhere(start, tmp_path, monkeypatch):
    def move():
        monkeypatch.setenv("TUSSLE_HOME", str(tmp_path / "elsewhere"))
        return start()

    return move


def test_everything_moves_with_an_open_question_and_its_undo(api, elsewhere):
    seat = furnish(api)
    before, data = everything(api), backup(api)
    other = elsewhere()
    assert restore(other, data) == ONE_OF_EACH
    assert everything(other) == before
    assert other.get(seat.path) == seat.view
    assert Seat(other, seat.view).step("undo").question["sides"] == 20


def test_a_backup_of_the_first_format_opens_whole(api):
    assert restore(api, FIRST_FORMAT.read_bytes()) == ONE_OF_EACH
    seat = Seat(api, api.get("/fights/1")).answer(5)
    assert seat["Brute"]["hp"] == 4321 - (5 + 3)
    assert api.get("/parties/1")["name"] == "Герои"
    assert api.post("/fights", {"prepared": 1})["title"] == "Den"
    assert api.get("/effects")[0]["name"] == "Hex"


def test_what_the_first_release_stored_moves_too(api, elsewhere):
    data_folder().mkdir()
    for name in ("table.sqlite3", "library.sqlite3"):
        (data_folder() / name).write_bytes(gzip.decompress((RELEASED / f"{name}.gz").read_bytes()))
    data, other = backup(api), elsewhere()
    counts = restore(other, data)
    assert (counts["fights"], counts["creatures"]) == (9, 40)
    assert Seat(other, other.get("/fights/9")).step("answer")


def test_adding_deletes_nothing_and_each_keeps_its_own_party(api, elsewhere):
    furnish(api)
    data, other = backup(api), elsewhere()
    furnish(other, "Locals", hp=77)
    added = {"fights": 1, "encounters": 1, "parties": 1}
    assert restore(other, data) == NOTHING | added | {"present": 1, "kept": 1}
    assert other.get("/creatures", imported=True)[0]["hp"] == 77
    assert [other.get(f"/parties/{number}")["name"] for number in (1, 2)] == ["Locals", "Герои"]
    assert [other.get(f"/fights/{number}")["party"] for number in (1, 2)] == [1, 2]
    assert [each["party"] for each in other.get("/encounters")] == [1, 2]
    assert restore(other, data) == NOTHING | {"present": 4, "kept": 1}


def test_replacing_leaves_only_the_backup_and_an_open_window_cannot_play_on(api, elsewhere):
    furnish(api)
    data, other = backup(api), elsewhere()
    old = furnish(other, "Locals", hp=77)
    assert restore(other, data, replace=True) == ONE_OF_EACH
    assert [party["name"] for party in other.get("/parties")] == ["Герои"]
    assert other.get("/creatures", imported=True)[0]["hp"] == 4321
    assert old.refused("answer")[0] == 404
    assert other.get("/players/view")["combatants"] == []


def test_an_empty_table_has_a_backup_too(api):
    assert restore(api, backup(api)) == NOTHING | {"present": 0, "kept": 0}


def test_the_players_key_is_not_in_it(api):
    table.write_note("players-key", "open-sesame")
    with zipfile.ZipFile(io.BytesIO(backup(api))) as archive:
        assert b"open-sesame" not in archive.read("table.sqlite3")


SPOILT = {
    "an empty file": (lambda data: b"", "not-a-backup"),
    "an exported fight": (lambda data: b'{"tussle": "fight"}', "not-a-backup"),
    "cut short": (lambda data: data[: len(data) // 2], "backup-damaged"),
    "a wrong byte": (lambda d: d[:300] + bytes([d[300] ^ 1]) + d[301:], "backup-damaged"),
    "no database": (lambda data: rezipped(data, table=lambda _: b"x" * 500), "backup-damaged"),
    "an empty database": (lambda data: rezipped(data, table=lambda _: b""), "backup-damaged"),
    "a table short": (lambda d: rezipped(d, table=after("DROP TABLE moments")), "backup-damaged"),
    "a bad party": (
        lambda data: rezipped(data, table=after("UPDATE parties SET members = '[1]'")),
        "backup-damaged",
    ),
    "a bad fight": (
        lambda data: rezipped(data, table=after("UPDATE fights SET round = 'x'")),
        "backup-damaged",
    ),
    "a bad creature": (
        lambda data: rezipped(data, library=after("UPDATE creatures SET data = '{'")),
        "backup-damaged",
    ),
    "a newer format": (
        lambda data: rezipped(data, tussle=lambda _: json.dumps({"format": 2})),
        "backup-newer",
    ),
    "a newer database": (
        lambda data: rezipped(data, library=after("PRAGMA user_version = 99")),
        "backup-newer",
    ),
}


@pytest.mark.parametrize(("spoil", "code"), SPOILT.values(), ids=SPOILT)
def test_a_backup_that_cannot_be_read_replaces_nothing(api, spoil, code):
    restore(api, FIRST_FORMAT.read_bytes())
    before = everything(api)
    assert restore(api, spoil(backup(api)), replace=True)["error"]["code"] == code
    assert everything(api) == before


def test_a_backup_too_large_to_restore_is_not_made(api, monkeypatch):
    furnish(api)
    data = backup(api)
    unpacked = sum(each.file_size for each in zipfile.ZipFile(io.BytesIO(data)).infolist())
    monkeypatch.setattr(limits, "MAX_ARCHIVE_BYTES", unpacked // 4 + 1)
    assert restore(api, backup(api))["present"] == 5
    monkeypatch.setattr(limits, "MAX_ARCHIVE_BYTES", unpacked // 4 - 1)
    assert api.refused("/backup", method="GET")[1]["code"] == "backup-too-large"
    assert restore(api, data)["error"]["code"] == "archive-too-large"
