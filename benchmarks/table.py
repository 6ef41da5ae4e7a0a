"""Times a step at the game table with 20 combatants: the request, the commit and the whole view.

    python benchmarks/table.py [--steps 1000] [--map] [--long-play]

A new fight and an old one take their steps in turn, so that a busy machine slows both alike.
"""

import argparse
import json
import statistics
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import httpx
from table_server import TableServer, long_fight

SAMPLE = 100


class Player:
    """Answers each question with a roll, and lets the tactic play each turn."""

    def __init__(self, server: TableServer, grid: bool) -> None:
        self.server = server
        self.view = server.post("/fights", long_fight(10, grid))
        self.path = f"/fights/{self.view['id']}"
        self.times: list[float] = []

    def play(self, steps: int) -> None:
        for _ in range(steps):
            verb = "answer" if self.view["question"] else "play-turn"
            began = time.perf_counter()
            self.view = self.server.step(self.view, verb)
            self.times.append(1000 * (time.perf_counter() - began))

    def report(self, label: str) -> None:
        times, size = self.times[-SAMPLE:], len(json.dumps(self.view)) / 1000
        median, slow = statistics.median(times), statistics.quantiles(times, n=20)[-1]
        print(f"{label:28} {median:9.0f} {slow:9.0f} {size:9.0f}")


def play_beside_odds(player: Player) -> None:
    stop = threading.Event()

    def keep_asking() -> None:
        with httpx.Client(timeout=60, trust_env=False) as http:
            while not stop.is_set():
                http.get(f"{player.server.url}/api{player.path}/odds").raise_for_status()

    asker = threading.Thread(target=keep_asking)
    asker.start()
    try:
        player.play(SAMPLE)
    finally:
        stop.set()
        asker.join()


def play_beside_a_long_play(player: Player) -> None:
    """The largest fight allowed is played out in one request, and then exported and imported."""
    server = player.server
    view = server.post(
        "/fights", long_fight(100) | {"controls": {"": {"reactions": "tactic"}}, "players_side": ""}
    )
    path, first, began = f"/fights/{view['id']}", len(player.times), time.perf_counter()
    with (
        httpx.Client(base_url=f"{server.url}/api", timeout=None, trust_env=False) as http,
        ThreadPoolExecutor() as threads,
    ):
        played = threads.submit(http.post, f"{path}/play", json={"revision": view["revision"]})
        while not played.done():
            player.play(1)
        rounds, times = played.result().raise_for_status().json()["round"], player.times[first:]
        print(
            f"beside {rounds} rounds of 200 combatants, played in "
            f"{time.perf_counter() - began:.0f} s: {len(times)} steps, "
            f"median {statistics.median(times):.0f} ms, longest {max(times):.0f} ms"
        )
        file = http.get(f"{path}/fight.json").raise_for_status().content
        http.post("/fights/import", content=file).raise_for_status()
        print(f"its export of {len(file) / 1e6:.0f} MB is imported")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=1_000)
    parser.add_argument("--map", action="store_true")
    parser.add_argument("--long-play", action="store_true")
    given = parser.parse_args()
    if given.long_play:
        with tempfile.TemporaryDirectory() as home, TableServer(Path(home)) as server:
            play_beside_a_long_play(Player(server, given.map))
        return
    print(f"{'':28} median ms    95% ms  view, kB")
    with tempfile.TemporaryDirectory() as home:
        with TableServer(Path(home)) as server:
            old, new = Player(server, given.map), Player(server, given.map)
            old.play(given.steps)
            for _ in range(SAMPLE):
                new.play(1)
                old.play(1)
            new.report(f"steps 1-{SAMPLE}")
            old.report(f"steps {given.steps + 1}-{given.steps + SAMPLE}")

            play_beside_odds(old)
            old.report("while odds are worked out")

            duel = [{"creature": name, "side": name} for name in ("tiger", "fighter")]
            server.post("/simulations", {"encounter": {"combatant": duel}, "count": 100_000})
            old.play(SAMPLE)
            old.report("while a simulation runs")
        with TableServer(Path(home)) as server:
            server.get("/fights")
            began = time.perf_counter()
            server.get(old.path)
            seconds = time.perf_counter() - began
        stored = (Path(home) / "table.sqlite3").stat().st_size / len(old.times + new.times)
        print(f"{stored / 1000:.0f} kB stored a step")
        print(f"{len(old.times)} steps open after a restart in {seconds:.1f} s")


if __name__ == "__main__":
    main()
