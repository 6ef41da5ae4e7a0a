"""Times importing: whole bestiaries through the command, and texts of growing size.

python benchmarks/importing.py [BESTIARY_FOLDER...]
"""

import json
import os
import subprocess
import sys
import tempfile
import time

from tussle.readers.blocks import read_blocks

BLOCK = """\
Cliff Stalker CR 5
NE Large magical beast
Init +2; Senses darkvision 60 ft., scent; Perception +9
AC 18, touch 11, flat-footed 16 (+2 Dex, +7 natural, -1 size)
hp 57 (6d10+24)
Fort +9, Ref +7, Will +3
Speed 40 ft., climb 20 ft.
Melee bite +10 (1d8+5 plus grab), 2 claws +10 (1d6+5)
Space 10 ft.; Reach 5 ft.
Special Attacks pounce, rake (2 claws +10, 1d6+5)
Str 20, Dex 15, Con 18, Int 4, Wis 12, Cha 7
Base Atk +6; CMB +12 (+16 grapple); CMD 24 (28 vs. trip)
Feats Combat Reflexes, Power Attack
Grab (Ex) It can grab a creature of up to Huge size.

"""
# Each text is an opening, then one piece repeated.
TEXTS = {
    "stat blocks": ("", BLOCK),
    "stat blocks on one line": ("", " ".join(BLOCK.split()) + " "),
    "one block, then prose": (BLOCK, "It hunts at dusk and is seldom seen. "),
    "unclosed brackets": (BLOCK + "Skills ", "(["),
    "nested HTML": ("<html>", "<div><table><tr><td>"),
}
SIZES = [250_000, 500_000, 1_000_000, 2_000_000]


def time_command(folders: list[str]) -> None:
    """Start-up, reading and storing into an empty library."""
    with tempfile.TemporaryDirectory() as home:
        start = time.perf_counter()
        finished = subprocess.run(
            [sys.executable, "-m", "tussle", "import", "--json", *folders],
            env=os.environ | {"TUSSLE_HOME": home},
            stdout=subprocess.PIPE,
            check=True,
        )
        seconds, used = time.perf_counter() - start, os.times()
    print(
        f"tussle import: {len(json.loads(finished.stdout))} creatures in {seconds:.1f} s "
        f"({used.children_user + used.children_system:.1f} s of processor time)\n"
    )


def time_growth() -> None:
    read_blocks(BLOCK)  # compiles the patterns
    print(f"{'processor seconds':26}" + "".join(f"{size / 1e6:6.2f} MB" for size in SIZES))
    for name, (opening, piece) in TEXTS.items():
        row = f"{name:26}"
        for size in SIZES:
            text = opening + piece * ((size - len(opening)) // len(piece))
            start = time.process_time()
            read_blocks(text)
            row += f"{time.process_time() - start:9.2f}"
        print(row, flush=True)


if __name__ == "__main__":
    if sys.argv[1:]:
        time_command(sys.argv[1:])
    time_growth()
