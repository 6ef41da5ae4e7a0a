"""Words for bull rush, overrun, sunder and feint."""

from tussle.model.action import Action
from tussle.text.forms import RollWords
from tussle.text.language import N_

_RUSH = N_("{actor} tries to bull rush {target}")
_OVERRUN = N_("{actor} tries to overrun {target}")
_SUNDER = N_("{actor} tries to sunder what {target} holds")

_SUNDER_LABELS = {
    "shield": N_("Sunder the shield"),
    "armor": N_("Sunder the armour"),
    "off-hand": N_("Sunder the second weapon"),
    "component-pouch": N_("Sunder the component pouch"),
    "holy-symbol": N_("Sunder the holy symbol"),
}
_HARM = {
    "unharmed": N_("The {item:term} of {target} is unharmed."),
    "damaged": N_("The {item:term} of {target} is damaged."),
    "broken": N_("The {item:term} of {target} is broken."),
    "destroyed": N_("The {item:term} of {target} is destroyed."),
}


def _sunder_label(action: Action) -> str:
    named = (label for aim, label in _SUNDER_LABELS.items() if aim in action.options)
    return next(named, N_("Sunder"))


ACTIONS = {
    "bull-rush": lambda action: (
        N_("Charge and bull rush") if "charge" in action.options else N_("Bull rush")
    ),
    "overrun": lambda action: (
        N_("Charge and overrun") if "charge" in action.options else N_("Overrun")
    ),
    "sunder": _sunder_label,
    "feint": N_("Feint"),
}

ROLLS = {
    "bull-rush": RollWords(_RUSH),
    "pf-bull-rush": RollWords(_RUSH),
    "brace": RollWords(N_("{actor} braces against {target}")),
    "overrun": RollWords(N_("{actor} tries to knock {target} down")),
    "pf-overrun": RollWords(_OVERRUN),
    "sunder": RollWords(_SUNDER),
    "sunder-gear": RollWords(_SUNDER),
    "pf-sunder": RollWords(_SUNDER),
    "feint": RollWords(N_("{actor} feints at {target}")),
    "astray": RollWords(
        N_("The blow of {actor} has {percent}% to hit {target} instead"),
        N_("it strays"),
        N_("it does not stray"),
    ),
}

CHOICES = {
    "follow-push": N_("Does {actor} go along with {target}?"),
    "meet-overrun": N_("Does {actor} block {target}, or step aside?"),
    "counter-overrun": N_("Does {actor} try to knock {target} down in return?"),
}

EVENTS = {
    "pushes": N_("{actor} drives {target} back, by up to {feet} ft."),
    "push-ends": N_("{target} ends up at {to}."),
    "avoids-overrun": N_("{actor} lets {target} by."),
    "overruns": N_("{actor} overruns {target}."),
    "passes-through": N_("{actor} comes out on the far side of {target}."),
    "sunders": N_("{actor} strikes the {item:term} of {target}."),
    "item-harmed": lambda event: _HARM[event.data["outcome"]],
    "feints": N_("{target} falls for the feint of {actor}."),
}

MESSAGES = {
    "cannot-be-rushed": N_(
        "{actor} cannot shift {target}: it is too large, or one has no solid body."
    ),
    "no-way-through": N_("{actor} lacks the movement or the room to get past {target}."),
    "one-overrun": N_("{actor} has tried an overrun this round already."),
    "nothing-to-sunder": N_("{target} has no such thing to sunder."),
    "gear-destroyed": N_("{actor} needs its {item:term} for that, and it is destroyed."),
    "only-pierces": N_(
        "The {weapon:term} only pierces, and a sunder needs an edge or a blunt head."
    ),
    "cannot-be-feinted": N_("{target} has no mind to deceive."),
}

TERMS = {
    "feinted": N_("feinted"),
    "animal mind": N_("animal mind"),
    "not a humanoid": N_("not a humanoid"),
    "more to push": N_("more to push"),
    "component-pouch": N_("component pouch"),
    "holy-symbol": N_("holy symbol"),
    "block": N_("block"),
    "avoid": N_("step aside"),
    "off-hand": N_("second weapon"),
}
