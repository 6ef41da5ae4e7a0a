"""Words for what all abilities and feats share. Each one's own are in its entry."""

from tussle.text.forms import RollWords
from tussle.text.language import N_

ROLLS = {"recharge": RollWords(N_("Rounds until {actor} can use it again"))}

EVENTS = {
    "throes": N_("{actor} dies violently: {feature:term}."),
    "exposed": N_("{target} is exposed to the {feature:term} of {actor}."),
    "uses": N_("{actor} uses {feature:term} on {target}."),
    "takes-hold": None,
}

ACTIONS = {"use": N_("Use: {name:term}")}

MESSAGES = {
    "needs-feat": N_("{actor} lacks the feat {feat:term}."),
    "no-such-feature": N_("{actor} has no ability “{feature}” that takes an action."),
    "feature-used-up": N_("{actor} has no uses of {feature:term} left."),
    "feature-not-ready": N_("{actor} cannot use {feature:term} again until round {round}."),
    "shape-needs-targets": N_(
        "A {shape:term} is not placed on a square: name whom it is aimed at."
    ),
}
