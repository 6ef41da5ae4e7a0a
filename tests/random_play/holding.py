"""The creatures that hold, for random play: bundled ones, and the other abilities grafted on."""

from dataclasses import replace
from functools import cache

from featured import feature
from staging import bundled

BUNDLED = [
    *("mimic", "roper", "gelatinous cube", "cloaker", "large air elemental", "chuul", "choker"),
    *("remorhaz", "invisible stalker"),
]
OWN = {"3.5": ["large monstrous spider"], "pf1": ["giant spider", "crocodile", "giant frog"]}
KISS = {"name": "embrace", "effect": {"negative-levels": "1"}}
COILS = {"name": "crushing coils", "dc": 16, "amount": 1, "effect": {"rounds": "1d3"}}
STING = {"name": "free attack", "amount": 3, "dice": "1d4"}
CRUSH = {"name": "crush", "dice": "2d8", "amount": 18}
TO_MOUTH = {"name": "to the mouth", "limbs": "bite", "dice": "1d4"}
MUD = {"name": "entrap", "dc": 18, "effect": {"rounds": 5, "bond": {"strength": 15, "hp": 5}}}
MOUTHS = {"name": "engulfing mouths", "amount": 14}
WEIGHTS = dict.fromkeys(["engulf", "wrap", "crush", "whirl", "sweep", "throw-web", "fling"], 12)
WEIGHTS |= dict.fromkeys(["to-tentacles", "embrace", "engulf-with-mouths", "pry-off"], 12)
WEIGHTS |= dict.fromkeys(["break-free", "cut-free"], 4)


@cache
def holders_of(rules):
    def graft(name, *tables, **changes):
        creature = bundled(name, rules, **changes)
        added = [feature(rules, **table) for table in tables]
        return replace(creature, features=(*creature.features, *added))

    dragon = graft("young red dragon", CRUSH, size=3, space=20, feats=frozenset(["snatch"]))
    grafted = [dragon, graft("monk", KISS), graft("constrictor snake", COILS, STING)]
    grafted.append(graft("purple worm", TO_MOUTH))
    if rules == "pf1":
        grafted.append(graft("otyugh", MUD, traits=frozenset(["smother", "grasping tendrils"])))
    else:
        grafted.append(graft("constrictor snake", MOUTHS))
    return [*[bundled(name, rules) for name in (*BUNDLED, *OWN[rules])], *grafted]
