"""Play many seeded fights of random actions, checking every step as the tests do.

    python benchmarks/random_play.py [-n 20000] [--rules 3.5] [--first 0] [--steps 30] [--holders]

Prints each kind of fault with the seeds that show it, and how often each event came up.
"""

import argparse
import sys
import time
import traceback
from collections import Counter, defaultdict
from pathlib import Path

TESTS = Path(__file__).parent.parent / "tests"
TWIN_EVERY = 100


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("-n", type=int, default=20_000, help="how many fights")
    parser.add_argument("--rules", default="3.5")
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--steps", type=int, default=30, help="the most inputs in one fight")
    parser.add_argument("--holders", action="store_true", help="among the creatures that hold")
    args = parser.parse_args()
    # In place of this folder, where this file would hide the tests' package of the same name.
    sys.path[:1] = [str(TESTS), str(TESTS / "random_play")]
    from playing import play, play_twins

    faults: dict[str, list[int]] = defaultdict(list)
    events: Counter[str] = Counter()
    began = time.process_time()
    for seed in range(args.first, args.first + args.n):
        try:
            fight = play(args.rules, seed, args.steps, args.holders)
            events.update(event.type for event in fight.events)
            if seed % TWIN_EVERY == 0:
                play_twins(args.rules, seed, holders=args.holders)
        except Exception as error:
            frame = traceback.extract_tb(error.__traceback__)[-1]
            where = f"{type(error).__name__} at {Path(frame.filename).name}:{frame.lineno}"
            if len(faults[where]) < 3:
                print(f"seed {seed}: {where}: {str(error)[:200]}", flush=True)
            faults[where].append(seed)
    print(", ".join(f"{name} {count}" for name, count in events.most_common()))
    for where, seeds in faults.items():
        print(f"{where}: {len(seeds)} fights, such as {seeds[:10]}")
    failed = sum(map(len, faults.values()))
    print(f"{args.n} fights, {failed} with a fault, {time.process_time() - began:.0f} s of CPU")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
