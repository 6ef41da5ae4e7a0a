"""How long `tussle options` takes as a whole process: processor time, the best of seven runs.

python benchmarks/options.py
"""

import os
import subprocess
import sys

RUNS = 7
MIRA = "hp 40, AC 18, CMB +6, CMD 20, Escape Artist +15"
QUESTIONS = {
    "a line of figures, held by a chuul": [MIRA, "chuul", "--given", "held"],
    "a fighter next to a tiger": ["fighter", "tiger"],
    "a rogue inside a purple worm": ["rogue", "purple worm", "--given", "swallowed"],
}


def seconds(arguments: list[str]) -> float:
    before = os.times()
    command = [sys.executable, "-m", "tussle", "options", *arguments]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    after = os.times()
    return (
        after.children_user + after.children_system - before.children_user - before.children_system
    )


def main() -> None:
    for what, arguments in QUESTIONS.items():
        print(f"{what}: {min(seconds(arguments) for _ in range(RUNS)):.2f} s")


if __name__ == "__main__":
    main()
