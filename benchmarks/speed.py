"""The speed of fights and of starting up, for the Tussle that this Python imports.

    python benchmarks/speed.py [FOLDER]

FOLDER holds duel.toml and the bare_loop.py that it is measured against. Each figure is the median
of five runs, and the two sides of a ratio are run in turn. Peak memory needs Linux or macOS.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path
from statistics import median

from tussle.analysis.tactics import tactic_for
from tussle.api.encounters import read_encounter
from tussle.api.loading import load
from tussle.engine import driver
from tussle.engine.rolling import DiceStream, RollingTable
from tussle.model.encounter import Encounter, Entry
from tussle.model.scene import Scene
from tussle.model.settings import make_settings
from tussle.readers.bundled import find_bundled
from tussle.rules.d20.turns.setup import new_state
from tussle.rules.editions import edition_named

RUNS = 5
TUSSLE = [sys.executable, "-m", "tussle"]
COMPILED = not driver.__file__.endswith(".py")
FIGHTS = 20_000 if COMPILED else 5_000


def simulate_command(duel, fights, jobs):
    return [
        *TUSSLE,
        "simulate",
        duel,
        "-n",
        str(fights),
        "--seed",
        "1",
        "--jobs",
        str(jobs),
        "--json",
    ]


def fights_a_second(duel, fights, jobs):
    result = json.loads(subprocess.check_output(simulate_command(duel, fights, jobs)))
    return result["fights"] / result["seconds"]


def peak_megabytes(duel, fights):
    """Through a small process of its own, as a child's peak starts from its parent's."""
    watcher = (
        "import resource, subprocess, sys;"
        "subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True);"
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    command = [sys.executable, "-c", watcher, *simulate_command(duel, fights, 1)]
    return int(subprocess.check_output(command)) / (2**20 if sys.platform == "darwin" else 2**10)


def battle(duel, a_side, fights):
    """Fights a second, and microseconds a turn, for two lines that start 60 ft apart."""
    encounter = read_encounter(duel)
    entries = [
        replace(e, name=f"{e.name} {n}", aware=True)
        for e in encounter.entries
        for n in range(a_side)
    ]
    encounter = replace(encounter, entries=tuple(entries), scene=Scene(distance=60))
    start, tactic = new_state(edition_named("3.5"), encounter), tactic_for("3.5")
    turns, began = 0, time.process_time()
    for seed in range(fights):
        state = start.copy()
        driver.play_out(RollingTable(state, DiceStream(seed), tactic, False), state, tactic)
        turns += state.turn_number
    seconds = time.process_time() - began
    return fights / seconds, seconds / turns * 1e6


def skirmish(party, foes, **changes):
    """Bundled creatures that start 60 ft apart."""
    entries = [
        Entry(replace(find_bundled(name, "3.5"), **changes), f"{name} {side} {n}", side, aware=True)
        for side, names in (("party", party), ("foes", foes))
        for n, name in enumerate(names)
    ]
    encounter = Encounter("3.5", tuple(entries), make_settings("recommended"), Scene(distance=60))
    return new_state(edition_named("3.5"), encounter)


def rates(starts, fights):
    """Fights a second from each start. They take turns, so that a change of load falls on all."""
    tactic, seconds = tactic_for("3.5"), [0.0] * len(starts)
    for first in range(0, fights, 10):
        for index, start in enumerate(starts):
            began = time.process_time()
            for seed in range(first, first + 10):
                state = start.copy()
                driver.play_out(RollingTable(state, DiceStream(seed), tactic, False), state, tactic)
            seconds[index] += time.process_time() - began
    return [fights / each for each in seconds]


def casters_and_poison():
    """Against the same eight without spells or poison, and against eight that only strike."""
    party, foes = ["fighter", "rogue"], ["ogre", "bugbear", "gnoll"]
    sides = [*party, "cleric", "wizard"], [*foes, "wyvern"]
    starts = [
        skirmish(*sides),
        skirmish(*sides, spells=(), features=()),
        skirmish([*party, "fighter", "fighter"], [*foes, "minotaur"]),
    ]
    magical, stripped, plain = rates(starts, FIGHTS // 50)
    return magical, magical / stripped, magical / plain


def maze():
    """Four against four from the two ends of a winding hall, 80 squares by 81."""
    hall, wall = ["#" + "." * 78 + "#"] * 3, "#" * 77 + "..#"
    rows = ["#" * 80]
    for turn in range(20):
        rows += [*hall, wall[:: -1 if turn % 2 else 1] if turn < 19 else "#" * 80]
    sides = [
        {"creature": name, "side": name, "count": 4, "at": [[x, y] for x in range(1, 5)]}
        for name, y in (("fighter", 1), ("orc", 78))
    ]
    fight = load({"scene": {"aware": True, "plan": "\n".join(rows)}, "combatant": sides}, seed=1)
    began = time.process_time()
    fight.play()
    return [time.process_time() - began]


def seconds_to_run(*arguments):
    began = time.perf_counter()
    subprocess.run([*TUSSLE, *arguments], stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - began


def medians(measure):
    return [median(column) for column in zip(*(measure() for _ in range(RUNS)), strict=True)]


def main():
    folder = Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).with_name("duel")
    duel = str(folder / "duel.toml")
    print("Build:", "compiled" if COMPILED else "pure Python")

    def against_the_bare_loop():
        bare = float(subprocess.check_output([sys.executable, folder / "bare_loop.py"]))
        engine = fights_a_second(duel, FIGHTS, 1)
        return bare, engine, bare / engine

    def small_and_large():
        (fights, small), (_, large) = battle(duel, 4, FIGHTS // 20), battle(duel, 40, FIGHTS // 500)
        return fights, small, large, large / small

    def two_jobs():
        return [fights_a_second(duel, 3 * FIGHTS, 2) / fights_a_second(duel, 3 * FIGHTS, 1)]

    def starting():
        return seconds_to_run("--help"), seconds_to_run("show", "tiger")

    rows = {
        "Bare loop {:,.0f} duels/s; Tussle {:,.0f}, which is 1/{:.0f}": against_the_bare_loop,
        "4 v 4: {:,.0f} fights/s, {:.0f} µs a turn; 40 v 40: {:.0f} µs, ×{:.1f}": small_and_large,
        "Casters and poison: {:,.0f}/s; ×{:.2f} of none, ×{:.2f} of plain": casters_and_poison,
        "One fight in a maze: {:.1f} s": maze,
        "Two jobs against one: ×{:.2f}": two_jobs,
        "tussle --help {:.2f} s; tussle show tiger {:.2f} s": starting,
    }
    for text, measure in rows.items():
        print(text.format(*medians(measure)), flush=True)
    if os.name == "posix":
        for fights in (FIGHTS // 20, 5 * FIGHTS):
            print(f"Peak memory for {fights:,} fights: {peak_megabytes(duel, fights):.0f} MB")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["TUSSLE_HOME"] = home
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # users have their bytecode cached
        main()
