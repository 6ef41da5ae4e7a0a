"""Prints how much of a bestiary a fight plays, and the most frequent entries that it does not.

python benchmarks/coverage.py BESTIARY_FOLDER... [--cr 10] [--top 30]
"""

import argparse
from collections import Counter
from fractions import Fraction

from tussle.api.creatures import import_creatures, summarize

SPELLS = {"spells", "spell-like abilities"}


def is_within(challenge: str, limit: int) -> bool:
    """A creature without a rating is left out."""
    try:
        return Fraction(challenge) <= limit
    except ValueError:
        return False


def report(folder: str, limit: int, top: int) -> None:
    read, _ = import_creatures([folder], dry_run=True)
    creatures = [each.creature for each in read if is_within(each.creature.challenge, limit)]
    left = [set(summarize(each)["not_automated"]) - SPELLS for each in creatures]
    whole = sum(not names for names in left)
    share = whole / max(1, len(left))
    print(f"{folder}: {whole} of {len(left)} up to CR {limit} ({share:.0%}) leave only spells")
    alone = Counter(name for names in left if len(names) == 1 for name in names)
    print("  creatures  its only entry")
    for name, count in Counter(name for names in left for name in sorted(names)).most_common(top):
        print(f"  {count:9}  {alone[name]:14}  {name}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+")
    parser.add_argument("--cr", type=int, default=10)
    parser.add_argument("--top", type=int, default=30)
    arguments = parser.parse_args()
    for each in arguments.folders:
        report(each, arguments.cr, arguments.top)
