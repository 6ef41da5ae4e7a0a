"""Words for the spells, items and traps that hold."""

from tussle.model.action import Action
from tussle.text.forms import READING, RollWords, RuleWords
from tussle.text.language import N_

RULES = {
    "core.web": RuleWords(
        N_("The web spell"),
        N_(
            "Five feet of web between two creatures is cover, and 20 feet is total cover. In 3.5 "
            "all who are in it are entangled, and a round of pushing makes 5 feet for each 5 "
            "points of the check over 10. In Pathfinder each move in it takes a check, or the "
            "mover is stuck. Fire burns it away around whoever it hurts, for 2d4 more. A "
            "flame that is put to it clears one square, and a burst of fire its whole area."
        ),
    ),
    "core.pursuit": RuleWords(
        N_("Hands of force and telekinesis"),
        N_(
            "A hand of force grapples or pushes its quarry once a round, or gives cover from it, "
            "and a move action gives it another task. Telekinesis takes a standard action each "
            "round, to grapple, pin, trip, disarm, push or lift, and ends with a turn that has "
            "none; or it is spent at once, to hurl. A conjured weapon, a flaming sphere or called "
            "lightning strikes once a round."
        ),
    ),
    "core.holding-gear": RuleWords(
        N_("Nets, tanglefoot bags, ropes and manacles"),
        N_(
            "A net or a tanglefoot bag is thrown as a ranged touch attack. Manacles take a round "
            "to put on a helpless or pinned creature, and a rope in 3.5 takes a minute. One that "
            "is bound cannot attack or gesture. It bursts its bonds, or takes a minute to slip out."
        ),
        READING,
    ),
    "core.gaseous-form": RuleWords(
        N_("Gaseous form"),
        N_(
            "Nothing holds a gaseous creature. It has no armour, damage reduction 10/magic and a "
            "speed of 10 feet, and is immune to poison and critical hits. It cannot attack, run, "
            "or cast a spell that has components."
        ),
        READING,
    ),
    "core.trap": RuleWords(
        N_("Traps"),
        N_(
            "A trap springs once, when a creature steps on it, and reaches all who stand on it. "
            "In 3.5 a round of Search finds one on a square within 10 feet, and only a rogue "
            "finds one of a DC over 20. In Pathfinder a move action of Perception finds any in "
            "sight, at 1 more for each 10 feet."
        ),
    ),
}

ROLLS = {
    "through-web": RollWords(N_("{actor} pushes through the web ({label})")),
    "wade": RollWords(N_("{actor} pushes through the web ({label})")),
    "force-reaches": RollWords(
        N_("A touch attack by {label} on {target}"), N_("a hit"), N_("a miss")
    ),
    "force-strikes": RollWords(N_("An attack by {label} on {target}"), N_("a hit"), N_("a miss")),
    "throw-gear": RollWords(N_("A touch attack by {label} on {target}"), N_("a hit"), N_("a miss")),
    "hold-rope": RollWords(N_("{actor} hauls on the rope of the net that holds {target}")),
    "find-traps": RollWords(N_("{actor} looks for traps ({label})")),
    "sneak-unseen": RollWords(N_("{actor} moves unseen ({label})")),
    "pinpoint": RollWords(N_("{actor} listens for where {target} is ({label})")),
    "goo-lasts": RollWords(N_("The rounds until the goo cracks")),
    "use-rope": RollWords(N_("{actor} ties the knots ({label})")),
}

EVENTS = {
    "web-burns": N_("The web around {actor} burns away."),
    "web-burns-away": N_("The web burns. Squares cleared: {squares}."),
    "reins-in": N_("{actor} keeps {target} within {feet} ft by the rope."),
    "folding": N_("{actor} is folding a net. Rounds to go: {rounds}."),
    "trap-found": N_("{actor} finds a trap: {trap:term}."),
    "no-trap-found": N_("{actor} finds no trap."),
    "loses-track": N_("{actor} no longer knows where {foe} is."),
    "wades": N_("{actor} makes {feet} ft through the web."),
    "no-headway": N_("{actor} makes no headway."),
    "force-seizes": None,
    "interposes": N_("The {effect:term} stands between {actor} and {target}."),
    "lifts": N_("{target} hangs {height} ft above the ground."),
    "hurls": N_("{actor} hurls {target} {feet} ft away."),
    "force-pins": N_("{target} is pinned by {effect:term}."),
    "directs": N_("{actor} directs {effect:term} at {target}."),
    "throws-gear": N_("{actor} throws {item:term} at {target}."),
    "ensnares": None,
    "tying": N_("{actor} is tying {target}. Rounds to go: {rounds}."),
    "slipping": N_("{actor} works at the bonds. Rounds to go: {rounds}."),
    "binds": None,
    "trap-springs": N_("{actor} springs a trap: {trap:term}."),
}


CHOICES = {"force-way": N_("What does the spell of {actor} do to {target}?")}

_DIRECTIONS = {
    "trip": N_("Trip by {name:term}"),
    "disarm": N_("Disarm by {name:term}"),
    "bull-rush": N_("Push: {name:term}"),
    "interpose": N_("Take cover: {name:term}"),
    "lift": N_("Lift: {name:term}"),
}


def _direct(action: Action) -> str:
    named = (label for way, label in _DIRECTIONS.items() if way in action.options)
    return next(named, N_("Direct: {name:term}"))


ACTIONS = {
    "wade": N_("Push through the web"),
    "burn-web": N_("Set the web alight"),
    "hold-rope": N_("Hold the net's rope"),
    "fold-net": N_("Fold the net"),
    "find-traps": N_("Look for traps"),
    "direct": _direct,
    "throw-gear": N_("Throw: {name:term}"),
    "bind": N_("Bind: {name:term}"),
}

MESSAGES = {
    "not-in-a-web": N_("{actor} is in no web that must be pushed through."),
    "no-web-in-reach": N_("{actor} has no such web within reach."),
    "no-flame": N_("{actor} has no torch, and no weapon that burns."),
    "not-in-its-net": N_("{target} is not in a net of {actor}."),
    "rope-tried": N_("{actor} has hauled on the rope in this turn already."),
    "nothing-to-fold": N_("{actor} has no unfolded net."),
    "search-needs-square": N_(
        "A search for traps needs a map, and in 3.5 a square within {feet} ft."
    ),
    "stuck-in-web": N_("{actor} is stuck, and must break loose first."),
    "nothing-to-direct": N_("{actor} has no hand of force or telekinesis to direct."),
    "one-manoeuvre": N_("{spell:term} does one of these at a time: {ways:term}."),
    "struck-already": N_("{spell:term} has struck in this round already."),
    "no-such-gear": N_("{actor} has none of these left among its gear: {items:term}."),
    "gear-wrong-size": N_("{target} is the wrong size for {item:term}."),
    "goo-under-water": N_("A tanglefoot bag does not work under water."),
    "not-subdued": N_("{target} must be helpless or pinned first."),
}

TERMS = {
    "strike": N_("strike it"),
    "bull-rush": N_("bull rush"),
    "interpose": N_("give cover"),
    "lift": N_("lift"),
    "hurl": N_("hurl it away"),
    "pelt": N_("hurl a heavy object at it"),
    "bound": N_("bound"),
    "gaseous": N_("gaseous"),
    "sticky strands": N_("sticky strands"),
    "tanglefoot bag": N_("tanglefoot bag"),
    "tanglefoot goo": N_("tanglefoot goo"),
    "iron bands of binding": N_("iron bands of binding"),
    "rope of entanglement": N_("rope of entanglement"),
    "silk rope": N_("silk rope"),
    "manacles": N_("manacles"),
    "masterwork manacles": N_("masterwork manacles"),
    "binding": N_("binding"),
}
