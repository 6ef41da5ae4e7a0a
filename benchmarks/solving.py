"""How fast duels are solved, whether real fights agree, and what the default tactics lose.

    python benchmarks/solving.py times
    python benchmarks/solving.py agreement [FIGHTS]
    python benchmarks/solving.py losses

A side's loss is the rise in its chance to win when it plays its best against the other's default
tactic. A draw counts as half a win.
"""

import sys
import time
from dataclasses import replace
from statistics import mean, median

import tussle
from tussle.analysis.batch import Watch, play
from tussle.analysis.duel.solving import BOTH, NEITHER, Duel, SolvedPlay, openings
from tussle.analysis.intervals import share
from tussle.api.encounters import read_encounter
from tussle.engine.rolling import DiceStream


def in_both_editions(*pairs):
    return [(rules, *pair.split(" v ")) for rules in ("3.5", "pf1") for pair in pairs]


# The tactics were tuned on these.
TAUGHT = in_both_editions(
    "tiger v fighter",
    "fighter v ogre",
    "rogue v choker",
    "fighter v lion",
    "fighter v constrictor snake",
    "rogue v wolf",
    "owlbear v brown bear",
    "novice fighter v constrictor snake",
)
# A Pathfinder monk's Stunning Fist is more than the solver carries.
TAUGHT += [("3.5", "monk", foe) for foe in ("ogre", "crocodile", "leopard", "fighter")]
UNSEEN = in_both_editions(
    "rogue v leopard",
    "fighter v crocodile",
    "fighter v owlbear",
    "lion v ogre",
    "guard v choker",
    "rogue v constrictor snake",
)


def opened(rules, first, second):
    starts = openings(replace(read_encounter(first, second, rules=rules), grid=False))
    return Duel(starts[0][1]), starts


def times():
    taken = []
    for rules, first, second in TAUGHT:
        began = time.process_time()
        solution = tussle.solve(first, second, rules=rules)
        taken.append(time.process_time() - began)
        print(f"{rules} {first} v {second}: {taken[-1]:.1f} s, {solution.positions} positions")
    print(f"Median {median(taken):.1f} s, at most {max(taken):.1f} s")


def agreement(fights="2000"):
    """The engine rolls real dice, and both sides follow the solution."""
    inside = 0
    for rules, first, second in TAUGHT:
        duel, starts = opened(rules, first, second)
        solved, wins, done, weights = duel.chances(starts, BOTH)[0], 0, 0, 0.0
        for weight, start in starts:
            weights += weight
            seeds = range(done, done := round(weights * int(fights)))
            ends = (play(start, DiceStream(seed), Watch(SolvedPlay(duel))) for seed in seeds)
            wins += sum(end.winner == start.combatants[0].side for end in ends)
        played = share(wins, done)
        inside += played.low <= solved <= played.high
        print(f"{rules} {first} v {second}: {solved:.1%}; {played.low:.1%} to {played.high:.1%}")
    print(f"{inside} of {len(TAUGHT)} are inside the 95% interval of the fights played")


def losses_in(rules, first, second):
    duel, starts = opened(rules, first, second)
    usual = duel.chances(starts, NEITHER)
    lost = []
    for own in (0, 1):
        best = duel.chances(starts, (own == 0, own == 1))
        lost.append(50 * (best[own] - usual[own] + usual[1 - own] - best[1 - own]))
    print(f"{rules} {first} ({usual[0]:.0%}) v {second}: {lost[0]:.2f}, {lost[1]:.2f}", flush=True)
    return lost


def losses():
    for title, duels in ("Taught", TAUGHT), ("Unseen", UNSEEN):
        lost = [each for duel in duels for each in losses_in(*duel)]
        print(f"{title}, {len(duels)} duels: mean {mean(lost):.2f} points, worst {max(lost):.2f}")


if __name__ == "__main__":
    {"times": times, "agreement": agreement, "losses": losses}[sys.argv[1]](*sys.argv[2:])
