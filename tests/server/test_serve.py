"""`tussle serve` itself, on loopback ports that these tests open."""

import errno
import json
import signal
import socket
import sqlite3
import sys
from contextlib import closing
from importlib import import_module
from pathlib import Path

import ifaddr
import pytest
from serving import BRUTE, HERO

from tussle.store.database import data_folder
from tussle.store.ownership import owning_folder
from tussle.store.table import TABLE


@pytest.fixture
def benchmark(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[2] / "benchmarks")
    return import_module


def on_network(monkeypatch, *addresses):
    adapters = [ifaddr.Adapter("net", "net", [ifaddr.IP(each, 24, "net")]) for each in addresses]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)


def test_killing_the_server_loses_no_acknowledged_step(benchmark, tmp_path):
    counts = benchmark("durability").run(tmp_path, kills=3, seed=1)
    assert counts["steps"] > 0
    assert counts["LOST"] == 0
    assert counts["as acknowledged"] + counts["one step on"] == 3


def test_streams_send_each_change_and_end_when_the_server_is_stopped(benchmark, tmp_path):
    combatants = [
        {"creature": HERO, "side": "party", "initiative": 20},
        {"creature": BRUTE, "side": "foes", "initiative": 10},
    ]

    def messages(response):
        lines = response.iter_lines()
        return (json.loads(line[5:]) for line in lines if line.startswith("data:"))

    with benchmark("table_server").TableServer(tmp_path) as server:
        view = server.post("/fights", {"encounter": {"combatant": combatants}})
        while view["question"]:
            view = server.step(view, "answer")
        with (
            server.http.stream("GET", "/players/changes?lang=ru") as players_stream,
            server.http.stream("GET", "/fights/1/changes") as masters_stream,
        ):
            assert masters_stream.headers["content-type"].startswith("text/event-stream")
            players, master = messages(players_stream), messages(masters_stream)
            assert (next(players)["heading"], next(master)) == (
                "Раунд 1",
                {"revision": view["revision"]},
            )
            for name in ("Brute", "Mira"):
                ruling = {"kind": "set", "name": "hp", "target": name, "amount": 12}
                view = server.step(view, "act", action=ruling)
                assert next(master) == {"revision": view["revision"]}
            # The Brute's hit points changed nothing that they see, so that step sent nothing.
            assert next(players)["combatants"][0]["numbers"]["hp"] == 12
            if sys.platform != "win32":
                server.process.send_signal(signal.SIGINT)
                assert list(players) == []
                assert server.process.wait(30) == 0


def test_a_stream_is_refused_as_json_and_ends_with_its_fight(benchmark, tmp_path):
    with benchmark("table_server").TableServer(tmp_path) as server:
        assert server.http.get("/fights/1/changes").json()["error"]["code"] == "no-such-fight"
        server.post("/fights", {"example": "tiger-ambush"})
        with server.http.stream("GET", "/fights/1/changes") as stream:
            lines = stream.iter_lines()
            assert set(iter(lines.__next__, "")) == {'data: {"revision":1}', "retry: 1000"}
            server.http.delete("/fights/1")
            assert list(lines) == []


def test_a_port_in_use_is_named_with_the_fix(cli):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        status, _, error = cli("serve", "--port", port, "--no-browser")
    assert status == 2
    assert f"Port {port} is in use" in error
    assert "--port" in error


def test_lan_does_not_bind_beside_a_table_on_the_same_port(cli, monkeypatch):
    def as_on_macos(address):
        """Only the very same address is in use."""
        if address == ("127.0.0.1", 8420):
            raise OSError(errno.EADDRINUSE, "in use")
        pytest.fail(f"bound {address}")

    on_network(monkeypatch, "192.168.1.5")
    monkeypatch.setattr(socket, "create_server", as_on_macos)
    status, _, error = cli("serve", "--lan", "--no-browser")
    assert (status, "Port 8420 is in use" in error) == (2, True)


def test_a_second_server_is_told_where_the_first_is_until_that_is_killed(benchmark, cli):
    started = benchmark("table_server").TableServer
    for _ in range(2):  # leaving the block kills it
        with started(data_folder()) as first:
            status, printed, error = cli("serve", "--port", 0, "--no-browser")
            assert (status, printed) == (2, "")
            assert f"already running at {first.url}/ " in error
            if sys.platform != "win32":  # where the Python of a venv is only a launcher
                assert f"(process {first.process.pid})" in error
            assert first.get("/fights") == []


def test_a_dead_servers_address_is_not_given_for_one_that_is_starting(cli):
    data_folder().mkdir()
    (data_folder() / "server.json").write_text('{"url": "http://127.0.0.1:1/", "process": "1"}')
    with owning_folder():
        status, _, error = cli("serve", "--port", 0, "--no-browser")
    assert (status, "is starting or stopping" in error) == (2, True)


def test_a_file_in_place_of_the_data_folder_stops_it_from_starting(cli):
    data_folder().write_text("notes")
    status, _, error = cli("serve", "--port", 0, "--no-browser")
    assert (status, str(data_folder()) in error) == (2, True)
    assert data_folder().read_text() == "notes"


def test_a_newer_database_stops_it_from_starting(cli):
    TABLE.path.parent.mkdir(parents=True)
    with closing(sqlite3.connect(TABLE.path)) as connection:
        connection.execute("PRAGMA user_version = 99")
    status, _, error = cli("serve", "--port", 0, "--no-browser")
    assert (status, "99" in error) == (2, True)


def test_lan_prints_both_links_and_a_code(cli, monkeypatch):
    given = []
    on_network(monkeypatch, "127.0.0.1", ("fe80::1", 0, 2), "172.17.0.1", "192.168.1.5")
    monkeypatch.setattr(
        "tussle.web.server.listen", lambda *_: socket.create_server(("127.0.0.1", 0))
    )
    monkeypatch.setattr("tussle.web.server.run", lambda _socket, keys, _lang: given.append(keys))
    status, printed, _ = cli("serve", "--lan", "--no-browser")
    (keys,) = given
    assert status == 0
    assert f"view: http://192.168.1.5:{keys.port}/players?key={keys.players_key}\n" in printed
    assert f"http://192.168.1.5:{keys.port}/?key={keys.master_key}\n" in printed
    assert f"try: http://172.17.0.1:{keys.port}/players" in printed
    assert "█" in printed
    assert "fe80" not in printed
    assert keys.master_key not in (data_folder() / "server.json").read_text("utf-8")


def test_lan_without_a_network_says_so(cli, monkeypatch):
    on_network(monkeypatch, "127.0.0.1", "169.254.3.4")
    status, _, error = cli("serve", "--lan", "--no-browser")
    assert (status, "no network" in error) == (2, True)
