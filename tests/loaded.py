"""A fight loaded as a program would load it."""

import tussle

MIRA = {"name": "Mira", "hp": 38, "ac": 19, "attack": "longsword +9 (1d8+5)"}
BRUTE = {"name": "Brute", "hp": 60, "ac": 15, "attack": "club +6 (1d6+3)"}


def mira_and_brute(*more, ask=(), **keys):
    combatants = [
        {"creature": MIRA, "side": "party", "initiative": 20},
        {"creature": BRUTE, "side": "foes", "initiative": 10},
        *more,
    ]
    return tussle.load({"combatant": combatants, **keys}, seed=1, ask=ask)
