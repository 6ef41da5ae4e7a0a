"""Words for the fourth edition."""

from tussle.engine.events import Event
from tussle.text.forms import RollWords
from tussle.text.language import N_

ROLLS = {
    "4e-grab": RollWords(N_("{actor} tries to grab {target}"), N_("a hit"), N_("a miss")),
    "4e-drag": RollWords(N_("{actor} tries to drag {target}")),
    "4e-escape": RollWords(N_("{actor} tries to escape the grab with {label}")),
    "4e-bluff": RollWords(N_("{actor} bluffs against passive Insight")),
    "4e-stealth": RollWords(N_("{actor} hides from passive Perception")),
}

_ENDS = {
    "released": N_("{actor} lets go of {target}."),
    "lapsed": N_("{actor} has not sustained the grab on {target}, and it ends."),
    "out-of-reach": N_("{target} is out of the reach of {actor}, and the grab ends."),
    "cannot-act": N_("{actor} can no longer hold {target}."),
}


def _drags(event: Event) -> str:
    if event.data.get("feet"):
        return N_("{actor} drags {target} {feet} ft.")
    return N_("{actor} drags {target}.")


EVENTS = {
    "4e-surprised": N_(
        "{actor} is surprised: no actions this round, and foes have combat advantage."
    ),
    "4e-sustains": N_("{actor} sustains the grab on {target}, a minor action."),
    "4e-drags": _drags,
    "4e-grab-ends": lambda event: _ENDS[event.data["why"]],
}

ACTIONS = {
    "shift": N_("Shift"),
    "sustain": N_("Sustain the grab"),
}

MESSAGES = {
    "4e-grabbed": N_("{actor} is grabbed, and so immobilised."),
    "4e-no-delay": N_("{actor} cannot keep a grab while delaying, and must let go first."),
    "4e-not-grabbed": N_("{actor} is not grabbed."),
    "4e-grabbing-already": N_("{actor} is grabbing {target} already, and need only sustain it."),
    "4e-not-grabbing": N_("{actor} is not grabbing {target}."),
    "4e-too-large": N_("{target} is more than one size larger than {actor}."),
    "4e-no-free-hand": N_("{actor} needs a free hand to grab."),
    "4e-sustained-already": N_("This grab already lasts until the end of the grabber's next turn."),
}

TERMS = {
    "combat advantage": N_("combat advantage"),
    "half level": N_("half level"),
    "other grabbers": N_("other grabbers"),
    "grabbed": N_("grabbed"),
    "grabbing": N_("grabbing"),
}

THREATS = {"4e.turn": N_("a hit with a natural 20")}
