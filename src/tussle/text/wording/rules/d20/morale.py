"""Words for fleeing and yielding, and for the terms that the features of classes ask about."""

from tussle.text.forms import READING, RuleWords
from tussle.text.language import N_

TERMS = {"alignment": N_("alignment"), "in-full-attack": N_("as part of a full attack")}
EVENTS = {
    "yields": N_("{actor} yields, and is out of the fight."),
    "gets-away": N_("{actor} gets away."),
}
ACTIONS = {"yield": N_("Yield"), "get-away": N_("Get away")}
MESSAGES = {"not-clear-yet": N_("{actor} must first move, and be {feet} ft. from every foe.")}
RULES = {
    "core.morale": RuleWords(
        N_("Fleeing and yielding"),
        N_(
            "A creature may be set to flee or to yield at a share of its hit points. One that "
            "yields is out of the fight at once. One that flees withdraws and runs, and is out "
            "once it is 100 ft. from every foe that can act; if it is cornered it fights on."
        ),
        READING,
    )
}
