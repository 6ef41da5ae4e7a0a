"""Host, Origin, keys, sizes and malformed requests. No socket is opened here."""

import pytest
from serving import BRUTE, HERO

from tussle.web.access import room_access
from tussle.web.gate import MAX_REQUEST_BYTES

ROOM = "192.0.2.7"


@pytest.fixture
def access():
    return room_access(8420, ROOM)


@pytest.fixture
def room(start, access):
    return start(access, host=f"{ROOM}:8420")


def bearer(key):
    return {"Authorization": f"Bearer {key}"}


@pytest.mark.parametrize(
    ("host", "status"),
    [
        ("localhost:8420", 200),
        ("[::1]:8420", 200),
        ("tussle.example:8420", 403),
        ("localhost.example", 403),
        ("tussle.example@127.0.0.1", 403),
        (f"{ROOM}:8420", 403),
        ("", 403),
    ],
)
def test_only_its_own_names_are_answered(api, host, status):
    assert api.send("GET", "/api/fights", headers={"Host": host}).status_code == status


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "http://tussle.example"},
        {"Origin": "http://127.0.0.1:9999"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
    ],
)
def test_another_site_cannot_act(api, headers):
    seat = api.open()
    step = {"revision": seat.view["revision"]}
    status, error = api.refused(f"{seat.path}/play", step, headers=headers)
    assert (status, error["code"]) == (403, "foreign-origin")
    own = {"Origin": "http://127.0.0.1:8420", "Sec-Fetch-Site": "same-origin"}
    assert api.send("POST", f"/api{seat.path}/play", step, headers=own).status_code == 200


def test_in_the_room_the_players_key_opens_their_view_alone(room, access):
    paths = room.send("GET", "/api/openapi.json", headers=bearer(access.master_key)).json()["paths"]
    opened = set()
    for path, methods in {**paths, "/": ["get"], "/api/openapi.json": ["get"]}.items():
        for method in methods:
            url = path.replace("{id}", "1")
            assert room.send(method, url).status_code == 401
            assert room.send(method, url, headers=bearer("guess")).status_code == 401
            if path == "/api/players/changes":
                continue  # a stream has no end
            if room.send(method, url, headers=bearer(access.players_key)).status_code != 401:
                opened.add(path)
    assert opened == {"/api/players/view"}


def test_a_link_leaves_its_key_in_a_cookie(room, access):
    welcome = room.send("GET", access.players_url())
    assert (welcome.status_code, welcome.headers["location"]) == (303, "/players")
    assert "HttpOnly" in welcome.headers["set-cookie"]
    assert room.send("GET", "/players").status_code == 200
    assert room.send("GET", "/api/room").status_code == 401
    assert room.send("GET", "/static/%2e%2e/api/room").status_code == 404
    room.send("GET", access.master_url())
    assert room.get("/room")["players_url"] == access.players_url()
    assert room.send("GET", "/api/room/qr.svg").headers["content-type"] == "image/svg+xml"


def test_the_right_key_does_not_excuse_a_foreign_host(room, access):
    headers = bearer(access.master_key) | {"Host": "tussle.example"}
    assert room.send("GET", "/api/fights", headers=headers).status_code == 403


def test_a_restart_keeps_the_players_key_and_changes_the_game_masters(access):
    again = room_access(8420, ROOM)
    assert again.players_key == access.players_key
    assert len({again.master_key, access.master_key, access.players_key}) == 3


@pytest.mark.parametrize("path", ["/", "/players", "/api/fights", "/api/nothing"])
def test_every_answer_forbids_foreign_and_inline_scripts(api, path):
    policy = api.send("GET", path).headers["content-security-policy"]
    assert policy.startswith("default-src 'self';")
    assert "unsafe" not in policy


def test_no_request_reads_a_file_by_its_path(api, tmp_path, monkeypatch):
    file = tmp_path / "private.toml"
    file.write_text('name = "Confidential"\nhp = 5\nac = 10\n', encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    seat = api.open()
    for path in (str(file), file.name, str(file.with_suffix(""))):
        table = {"creature": path, "side": "foes"}
        encounter = {"combatant": [table, {"creature": HERO, "side": "party"}]}
        summon = {"action": "summon", "target": "Mira", "creature": path}
        scripted = {"combatant": [{"creature": BRUTE, "side": s} for s in "ab"], "script": [summon]}
        refusals = [
            api.refused("/creatures/sheet", {"creature": path}),
            api.refused("/parties", {"name": "P", "members": [{"creature": path}]}),
            api.refused("/fights", {"example": path}),
            api.refused("/fights", {"encounter": encounter}),
            api.refused("/fights", {"encounter": scripted}),
            api.refused("/simulations", {"encounter": encounter}),
            seat.refused("act", action={"kind": "edit", "target": "Mira", "creature": path}),
            seat.refused("act", action={"kind": "join", "combatants": [table]}),
        ]
        assert {(status, error["code"]) for status, error in refusals} == {(400, "unknown-value")}
        assert api.post("/creatures/read", {"text": path})["creatures"] == []


def test_a_request_past_the_limit_is_refused_with_or_without_its_length(api):
    async def endless():
        while True:
            yield b" " * 100_000

    for content in (b" " * (MAX_REQUEST_BYTES + 1), endless()):
        status, error = api.refused("/creatures/read", content=content)
        assert (status, error["text"]) == (413, "The request is past the limit of 4 MB.")


@pytest.mark.parametrize(
    ("body", "code", "place"),
    [
        ("{", "request-not-json", ""),
        ("[]", "request-not-json", ""),
        ("[" * 50_000, "request-not-json", ""),
        ('{"revision": 1, "action": {"kind": "\\ud800"}}', "request-not-json", ""),
        ('{"action": {"kind": "end-turn"}}', "request-key-missing", "revision"),
        ('{"revision": 1, "action": {"kind": "x", "foe": 1}}', "request-key-unknown", "action.foe"),
        (
            '{"revision": 1, "action": {"kind": "x", "amount": 1.5}}',
            "request-value",
            "action.amount",
        ),
        ('{"revision": 2, "action": {"kind": "atack"}}', "unknown-value", ""),
    ],
    ids=range(8),
)
def test_a_malformed_request_gets_a_code_and_a_place(api, body, code, place):
    headers = {"Content-Type": "application/json"}
    status, error = api.refused(f"{api.open().path}/act", content=body, headers=headers)
    assert (status, error["code"], error["place"]) == (400, code, place)
    assert error["text"] != code


def test_a_fault_of_its_own_is_json_too_and_changes_nothing(api, monkeypatch):
    seat = api.open()
    monkeypatch.setattr("tussle.api.menus.action_from", lambda *_: 1 / 0)
    status, error = seat.refused("act", action={"kind": "end-turn"})
    assert (status, error["code"]) == (500, "server-fault")
    assert api.get(seat.path) == seat.view
