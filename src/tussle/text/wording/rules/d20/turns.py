"""Words for rounds, initiative, delaying, readying and newcomers."""

from typing import Any

from tussle.engine.events import Event
from tussle.text.forms import Phrase, RollWords
from tussle.text.language import N_

_STALEMATES = {
    "harmless": N_("A stalemate: nobody here has anything that could hurt a foe."),
    "all-defend": N_("A stalemate: everyone only defends."),
    "too-long": N_("A stalemate: the fight has reached its limit of rounds."),
}


def _end(event: Event) -> str | tuple[str, dict[str, Any]]:
    winner = event.data["winner"]
    if winner is None:
        return N_("The fight ends in round {rounds} with no winner.")
    if not event.data["rounds"]:
        return N_("The fight ends before the first round. Winner: {winner:name}.")
    return N_("The fight ends in round {rounds}. Winner: {winner:name}.")


def _order(event: Event) -> tuple[str, dict[str, Any]]:
    places = [
        Phrase("{name:name} ({count})", {"name": name, "count": count})
        for name, count in event.data["order"]
    ]
    return N_("Order: {places}."), {"places": places}


def _arrives(event: Event) -> str:
    if event.data.get("aware"):
        return N_("{actor} arrives, knowing of the fight.")
    if event.data.get("unseen"):
        return N_("{actor} comes upon the fight, unseen.")
    return N_("{actor} comes upon the fight.")


EVENTS = {
    "round": N_("Round {round}"),
    "turn": lambda event: N_("{actor} ({initiative})") if "initiative" in event.data else "{actor}",
    "end": _end,
    "stalemate": lambda event: _STALEMATES[event.data["why"]],
    "called-off": N_("{actor} can no longer do that."),
    "cannot-act": N_("{actor} is {condition:term} and cannot act."),
    "allowed": N_("Ruling: {actor} may do this, though a rule forbids it."),
    "order": _order,
    "tie-by-modifier": N_("{actor} wins the tie with {target}, by the higher modifier."),
    "pre-rolled": lambda event: (
        N_("Initiative of {actor}: {initiative}, rolled ahead.")
        if "initiative" in event.data
        else None
    ),
    "surprise-round": N_("Surprise round: one action each, for the aware"),
    "leads": N_("{actor} has waited, and leads the round with a full turn."),
    "steps-in": N_("{actor} steps in, and keeps this place in the order."),
    "delay-lapses": N_("{actor} has delayed a whole round, and that turn is lost."),
    "interrupts": N_("{actor} takes the readied action, and from now goes just before {target}."),
    "readied-unable": N_("{actor} cannot take the readied action now, and keeps it ready."),
    "arrives": _arrives,
    "awaited": N_("{actor} will enter as round {round} begins."),
    "lost-turn": lambda event: (
        N_("{actor} waits out the first turn unseen, and is no longer flat-footed.")
        if event.data.get("unseen")
        else N_("{actor} is taking in the scene, and cannot act on this first turn.")
    ),
}


MESSAGES = {
    "fight-over": N_("The fight is over."),
    "not-its-turn": N_("It is not the turn of {actor}."),
    "no-action-left": N_("{actor} has no {cost:term} action left this turn."),
    "needs-target": N_("“{action}” needs a target who is in the fight."),
    "defensively-too-late": N_("Fighting defensively is chosen with the first attack of a turn."),
}


ROLLS = {
    "initiative": RollWords(N_("Initiative of {actor}")),
    "initiative-tie": RollWords(N_("{actor} rolls off the tie")),
    "initiative-ahead": RollWords(N_("Initiative of {actor} for the next fight")),
}


CHOICES = {
    "readied": N_("{target} sets it off. Does {actor} take the readied action?"),
}


TERMS = {
    # The sides of the examples.
    "party": N_("party"),
    "beasts": N_("beasts"),
    "raiders": N_("raiders"),
    "household": N_("household"),
    "intruders": N_("intruders"),
    "townsfolk": N_("townsfolk"),
    "rowdies": N_("rowdies"),
    "join": N_("a newcomer"),
    "after": N_("after this turn"),
    "attacks": N_("attacks"),
    "casts": N_("casts a spell"),
    "moves": N_("moves"),
    "approaches": N_("comes within reach"),
    "other": N_("other"),
    "now": N_("now"),
    "turn-end": N_("end of the turn"),
    "count": N_("initiative count"),
    "round-end": N_("end of the round"),
}
