"""Words for attacks and attacks of opportunity."""

from tussle.text.forms import RollWords
from tussle.text.language import N_

_HIT, _MISS = N_("a hit"), N_("a miss")


_NO_SNEAK = {
    "immune": N_("No sneak attack: {target} is immune to it."),
    "concealed": N_("No sneak attack: {target} has concealment."),
    "too-far": N_("No sneak attack: {target} is more than 30 ft away."),
}


ROLLS = {
    "attack": RollWords(N_("{actor} attacks {target} with {label}"), _HIT, _MISS),
    "confirm": RollWords(N_("Confirming"), N_("a critical hit"), N_("an ordinary hit")),
    "miss-chance": RollWords(
        N_("Concealment, {percent}% to miss"), N_("a miss after all"), N_("the hit stands")
    ),
    "sneak-attack": RollWords(N_("Sneak attack damage"), folded=True),
    "tumble": RollWords(N_("{actor} tumbles past {target}")),
    "tumble-through": RollWords(N_("{actor} tumbles through the space of {target}")),
}


CHOICES = {
    "opportunity": N_("{target} provokes. Does {actor} take the attack of opportunity?"),
}


EVENTS = {
    "hit": None,
    "miss": None,
    "foiled": N_("{actor} can no longer strike {target}."),
    "swarms-over": N_("{actor} swarms over {target}, with no attack roll."),
    "immune-to-criticals": N_("{target} is immune to critical hits."),
    "no-sneak-attack": lambda event: _NO_SNEAK[event.data["why"]],
    "opportunity": N_("{target} provokes an attack of opportunity from {actor}."),
    "opportunity-declined": N_("{actor} lets an attack of opportunity on {target} pass."),
}


MESSAGES = {
    "barred-by": N_("{actor} cannot do that while {condition:term}."),
    "no-such-attack": N_("{actor} has no attack called “{weapon}”. It has: {names}."),
    "no-attack-left": N_("The base attack bonus of {actor} gives no more attacks this turn."),
    "not-in-hand": N_("{actor} does not have the {weapon:term} in hand."),
    "out-of-reach": N_("{target} is {feet} ft away, where the {weapon:term} cannot strike."),
    "out-of-range": N_("{target} is beyond the range of the {weapon:term}."),
    "total-cover": N_("{target} has total cover."),
}
