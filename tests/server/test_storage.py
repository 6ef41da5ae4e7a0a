"""Nothing is ever lost: restarts, failed writes, old and new formats, export and import."""

import gzip
import json
import random
import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest
from serving import HERO, Seat

from tussle import Fight
from tussle.model import limits
from tussle.store.creatures import LIBRARY
from tussle.store.database import Database
from tussle.store.fights import StaleError
from tussle.store.table import TABLE

FIXTURES = Path(__file__).with_name("fixtures")


def sql(statement):
    with closing(sqlite3.connect(TABLE.path)) as connection, connection:
        return connection.execute(statement).fetchall()


def export(seat):
    return seat.api.get(f"{seat.path}/fight.json")


def test_a_half_answered_action_survives_a_restart(start):
    seat = start().open().act("attack", target="Brute").answer("hit")
    seat.api = start()
    assert seat.api.get(seat.path) == seat.view
    assert seat.answer(8)["Brute"]["hp"] == 4321 - 11


def test_undo_and_redo_survive_restarts(start):
    seat = start().open()
    for amount in (1, 2, 4):
        seat.act("damage", target="Mira", amount=amount)
    seen = []
    for verb in ("undo", "undo", "undo", "redo", "redo"):
        seat.api = start()
        seen.append(seat.step(verb)["Mira"]["hp"])
    assert seen == [27, 29, 30, 29, 27]
    seat.step("undo").act("damage", target="Mira", amount=9).api = start()
    assert seat.refused("redo")[1]["code"] == "nothing-to-redo"
    assert seat.api.get(seat.path) == seat.view


def test_a_step_writes_only_its_own_moment(api):
    seat = api.open().act("end-turn").step("play-turn").roll()
    before = sql("SELECT rowid, * FROM moments"), sql("SELECT * FROM shared_values")
    sql("CREATE TRIGGER kept BEFORE DELETE ON moments BEGIN SELECT RAISE(ABORT, 'no'); END")
    seat.act("heal", target="Mira", amount=1)
    assert (sql("SELECT rowid, * FROM moments")[:-1], sql("SELECT * FROM shared_values")) == before


def test_a_full_disk_changes_nothing_and_the_step_can_be_taken_again(start, monkeypatch):
    seat = start().open()
    summon = {"kind": "summon", "target": "Mira", "creature": "kraken", "amount": 3}
    opened = Database._open

    def without_room(self, on_disk):
        connection = opened(self, on_disk)
        connection.execute("PRAGMA max_page_count = 1")
        return connection

    with monkeypatch.context() as patch:
        patch.setattr(Database, "_open", without_room)
        status, error = seat.refused("act", action=summon)
    assert (status, error["code"]) == (507, "store-full")
    assert seat.api.get(seat.path) == seat.view == start().get(seat.path)
    seat.step("act", action=summon)
    assert start().get(seat.path) == seat.view


@pytest.mark.parametrize("database", [TABLE, LIBRARY], ids=["table", "library"])
def test_a_commit_waits_for_the_disk(database):
    with database.writing() as connection:
        assert connection.execute("PRAGMA synchronous").fetchone()[0] == 3  # EXTRA
        assert connection.execute("PRAGMA fullfsync").fetchone()[0] == 1


def test_a_long_step_holds_up_only_the_steps_of_its_own_fight(start):
    api = start()
    long, other, fights = api.open(), api.open(), api.app.state.table.fights
    begun, may_end = threading.Event(), threading.Event()

    def slowly(draft):
        begun.set()
        assert may_end.wait(60), "the other fight waited for this one"
        draft.fight.act("damage", target="Mira", amount=1)

    with ThreadPoolExecutor() as threads:
        step = (fights.change, long.view["id"], long.view["revision"], slowly)
        first = threads.submit(*step)
        begun.wait()
        again = threads.submit(*step)
        assert api.get(long.path) == long.view
        assert other.act("damage", target="Mira", amount=5)["Mira"]["hp"] == 25
        for _ in range(10):  # more than are kept in memory
            api.post(f"{api.open().path}/show")
        api.send("DELETE", f"/api{other.path}")
        may_end.set()
        first.result()
        assert isinstance(again.exception(), StaleError)
    assert Seat(api, api.get(long.path))["Mira"]["hp"] == 29
    assert api.get(long.path) == start().get(long.path)


def test_two_applications_on_one_folder_cannot_overwrite_each_other(start):
    first = start().open()
    second = Seat(start(), first.view)
    second.api.get(second.path)
    first.act("damage", target="Mira", amount=1)
    assert second.refused("act", action={"kind": "end-turn"})[0] == 409
    assert second.api.get(second.path) == first.view


def test_a_deleted_fight_leaves_nothing_and_its_number_is_not_used_again(api):
    seat = api.open()
    api.send("DELETE", f"/api{seat.path}")
    assert sql("SELECT 1 FROM moments UNION SELECT 1 FROM shared_values") == []
    assert api.get("/players/view")["combatants"] == api.get("/fights") == []
    api.open()
    assert seat.refused("undo")[0] == 404


@pytest.mark.parametrize(
    ("change", "code"),
    [
        ("PRAGMA user_version = 99", "store-newer"),
        ("UPDATE fights SET format = 99", "fight-too-new"),
        ("UPDATE moments SET data = '{}'", "damaged-fight"),
        ("UPDATE fights SET controls = '{'", "damaged-fight"),
    ],
)
def test_what_cannot_be_read_is_refused_and_left_untouched(start, change, code):
    seat = start().open()
    sql(change)
    stored = TABLE.path.read_bytes()
    seat.api = start()
    assert seat.refused("act", action={"kind": "end-turn"})[1]["code"] == code
    assert TABLE.path.read_bytes() == stored


def plays_on_as_it_was_saved(seat):
    """Both fixtures stand at Mira's damage roll, with the tiger holding Bo."""
    assert (seat.question["creature"], seat.question["kind"]) == ("Mira", "damage")
    assert [(each["holder"], each["victim"]) for each in seat.view["holds"]] == [("Tiger", "Bo")]
    assert seat.answer(6)["Tiger"]["hp"] == 45 - (6 + 3)
    while seat.view["can_undo"]:
        seat.step("undo")
    assert seat.view["phase"] == "opening"
    while seat.view["can_redo"]:
        seat.step("redo")
    for _ in range(500):
        if seat.roll().step("play").view["phase"] == "over":
            return
    pytest.fail("the fight does not end")


def test_the_database_of_format_1_still_opens(api):
    TABLE.path.parent.mkdir(parents=True)
    with closing(sqlite3.connect(TABLE.path)) as connection:
        connection.executescript((FIXTURES / "table-1.sql").read_text(encoding="utf-8"))
    assert [each["name"] for each in api.get("/parties")[0]["members"]] == ["Mira", "Bo"]
    assert api.get("/effects")[0]["name"] == "War Drum"
    plays_on_as_it_was_saved(Seat(api, api.get("/fights/1")))


def test_the_export_of_format_1_still_opens(api):
    data = json.loads((FIXTURES / "fight-1.json").read_text(encoding="utf-8"))
    plays_on_as_it_was_saved(Seat(api, api.post("/fights/import", data)))


def test_an_export_comes_back_as_the_same_fight(start):
    seat = start().open().act("attack", target="Brute").answer("hit").answer(3).step("undo")
    number = seat.api.post("/fights/import", export(seat))["id"]
    own = {"id": 0, "revision": 0}
    assert start().get(f"/fights/{number}") | own == seat.view | own


@pytest.mark.parametrize("opening", [False, True])
def test_an_export_comes_back_though_a_newcomer_was_asked(api, opening):
    seat = api.open()
    while opening and seat.view["can_undo"]:
        seat.step("undo")
    blessed = {"name": "vigour", "temporary_hp": "1d8"}  # which it is asked as it comes in
    bo = {"creature": HERO, "name": "Bo", "side": "party", "effects": [blessed] * opening}
    seat.act("join", combatants=[bo])
    assert seat.question["creature"] == "Bo"
    copy = Seat(api, api.post("/fights/import", export(seat)))
    assert copy.question == seat.question
    assert copy.roll()["Bo"]["hp"] == 30
    assert api.post("/fights/import", export(copy))["log"] == copy.view["log"]


def test_the_export_of_format_1_with_a_newcomer_opens(api):
    """The release that wrote it refused it. Bo joined on a 12, and then took 3 damage."""
    data = json.loads(gzip.decompress((FIXTURES / "fight-1-newcomer.json.gz").read_bytes()))
    assert Fight.from_json(data).combatants["Bo"].hp == 27
    seat = Seat(api, api.post("/fights/import", data)).step("undo").step("undo")
    assert (seat.question["creature"], seat.question["purpose"]) == ("Bo", "initiative")
    seat.answer(5)
    assert [each["name"] for each in seat.view["combatants"]] == ["Mira", "Brute", "Bo"]


def test_an_export_may_be_larger_than_any_other_file(api):
    padded = json.dumps(export(api.open())).encode().ljust(75_000_000)
    assert api.send("POST", "/api/fights/import", content=padded).status_code == 201


def test_what_is_too_large_to_import_is_not_exported(api, monkeypatch):
    path = f"{api.open().path}/fight.json"
    file = api.send("GET", f"/api{path}").content
    monkeypatch.setattr(limits, "MAX_ARCHIVE_BYTES", len(file))
    assert api.send("GET", f"/api{path}").content == file
    assert api.send("POST", "/api/fights/import", content=file).status_code == 201
    monkeypatch.setattr(limits, "MAX_ARCHIVE_BYTES", len(file) - 1)
    assert api.refused(path, method="GET")[1]["code"] == "export-too-large"
    assert api.refused("/fights/import", content=file)[0] == 413


@pytest.mark.parametrize(
    ("body", "code"),
    [
        (b"", "not-a-saved-fight"),
        (b"\x89PNG\r\n\x00", "not-a-saved-fight"),
        (b"[" * 100_000, "not-a-saved-fight"),
        (b'{"tussle": "fight", "format": 1, "tit', "damaged-fight"),
        (b'{"tussle": "fight", "format": 3}', "fight-too-new"),
    ],
    ids=range(5),
)
def test_a_file_that_is_no_fight_is_refused(api, body, code):
    assert api.refused("/fights/import", content=body)[1]["code"] == code


def leaves(value, path=()):
    items = value.items() if isinstance(value, dict) else enumerate(value)
    for key, item in items:
        yield (*path, key)
        if isinstance(item, dict | list):
            yield from leaves(item, (*path, key))


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('"hp": 4321', '"hp": "4321"'),
        ('"sides": 8', '"sides": 0'),
        ('"count": 1,', '"count": 999999999,'),
        ('"span": 1', '"span": 100000'),
        ('"creature": "Mira"', '"creature": "Nobody"'),
        ('"preset": "recommended"', '"preset": "mine"'),
        ('"dice": "ask"', '"dice": "beg"'),
        ('"Step", "name": "', '"Step", "name": "no-'),
    ],
)
def test_a_damaged_export_is_refused_and_never_stored(api, old, new):
    text = json.dumps(export(api.open().act("attack", target="Brute")))
    assert old in text
    status, error = api.refused("/fights/import", content=text.replace(old, new))
    assert (status, error["code"]) == (400, "damaged-fight")
    assert len(api.get("/fights")) == 1


def test_an_export_changed_anywhere_is_refused_or_can_be_played(api):
    seat = api.open().act("effect", target="Mira", effect="bless").act("attack", target="Brute")
    text, chance = json.dumps(export(seat)), random.Random(1)
    taken = 0
    for path in chance.sample(list(leaves(json.loads(text))), 150):
        data = parent = json.loads(text)
        for key in path[:-1]:
            parent = parent[key]
        parent[path[-1]] = chance.choice([None, -7, 10**30, 1.5, "x", [], {}, [["x"]], True])
        response = api.send("POST", "/api/fights/import", data)
        assert response.status_code in (201, 400), (path, parent[path[-1]])
        if response.status_code == 201:
            taken += 1
            copy = Seat(api, response.json()).roll().step("play-turn").roll().step("play-turn")
            while copy.view["can_undo"]:
                copy.step("undo")
    assert len(api.get("/fights")) == 1 + taken < 100
