"""Words for conditions, checks and weapons in hand."""

from tussle.engine.events import Event
from tussle.text.forms import RollWords
from tussle.text.language import N_


def _condition(event: Event) -> str | None:
    """Freedom of movement is no adjective, and its effect has a line of its own."""
    name = event.data["condition"]
    if name == "freedom of movement":
        return None
    if event.type == "condition":
        return N_("{actor} is now {condition:term}.")
    if name == "prone":
        return N_("{actor} stands up.")
    return N_("{actor} is no longer {condition:term}.")


ROLLS = {
    "save": RollWords(N_("{actor} makes a {label} save"), N_("saved"), N_("failed")),
}


EVENTS = {
    "condition": _condition,
    "condition-ends": _condition,
    "draws": N_("{actor} takes the {weapon:term} in hand."),
    "drops": N_("{actor} drops the {weapon:term}."),
    "fights-defensively": N_("{actor} fights defensively: −4 to hit, +2 AC."),
    "reminder": N_("Not automated for {names:name}: {abilities:term}."),
    "flat-footed-ends": N_("{actor} is no longer flat-footed."),
    "still-flat-footed": N_("{actor} stays flat-footed until a regular turn."),
}


MESSAGES = {
    "flat-footed": N_("{actor} is flat-footed, which bars {cost:term} actions."),
}
