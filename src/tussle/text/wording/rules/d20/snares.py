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
            "mover is stuck. Fire burns it away around whoever it hurts, for 2d4 more."
        ),
    ),
    "core.pursuit": RuleWords(
        N_("Hands of force and telekinesis"),
        N_(
            "A grasping or a crushing hand grapples its quarry once a round, and a move action "
            "sends it after another. Telekinesis takes a standard action each round, to grapple, "
            "pin, trip or disarm, and ends with a turn that has none."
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
        N_("A trap springs once, when a creature steps on it, and reaches all who stand on it."),
    ),
}

ROLLS = {
    "through-web": RollWords(N_("{actor} pushes through the web ({label})")),
    "wade": RollWords(N_("{actor} pushes through the web ({label})")),
    "force-reaches": RollWords(
        N_("A touch attack by {label} on {target}"), N_("a hit"), N_("a miss")
    ),
    "throw-gear": RollWords(N_("A touch attack by {label} on {target}"), N_("a hit"), N_("a miss")),
    "goo-lasts": RollWords(N_("The rounds until the goo cracks")),
    "use-rope": RollWords(N_("{actor} ties the knots ({label})")),
}

EVENTS = {
    "web-burns": N_("The web around {actor} burns away."),
    "wades": N_("{actor} makes {feet} ft through the web."),
    "no-headway": N_("{actor} makes no headway."),
    "force-seizes": None,
    "force-pins": N_("{target} is pinned by {effect:term}."),
    "directs": N_("{actor} directs {effect:term} at {target}."),
    "throws-gear": N_("{actor} throws {item:term} at {target}."),
    "ensnares": None,
    "tying": N_("{actor} is tying {target}. Rounds to go: {rounds}."),
    "slipping": N_("{actor} works at the bonds. Rounds to go: {rounds}."),
    "binds": None,
    "trap-springs": N_("{actor} springs a trap: {trap:term}."),
}


def _direct(action: Action) -> str:
    if "trip" in action.options:
        return N_("Trip by {name:term}")
    return N_("Disarm by {name:term}") if "disarm" in action.options else N_("Direct: {name:term}")


ACTIONS = {
    "wade": N_("Push through the web"),
    "direct": _direct,
    "throw-gear": N_("Throw: {name:term}"),
    "bind": N_("Bind: {name:term}"),
}

MESSAGES = {
    "not-in-a-web": N_("{actor} is in no web that must be pushed through."),
    "stuck-in-web": N_("{actor} is stuck, and must break loose first."),
    "nothing-to-direct": N_("{actor} has no hand of force or telekinesis to direct."),
    "one-manoeuvre": N_("Only telekinesis trips or disarms, and only one of the two at a time."),
    "no-such-gear": N_("{actor} has none of these left among its gear: {items:term}."),
    "gear-wrong-size": N_("{target} is the wrong size for {item:term}."),
    "goo-under-water": N_("A tanglefoot bag does not work under water."),
    "not-subdued": N_("{target} must be helpless or pinned first."),
}

TERMS = {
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
