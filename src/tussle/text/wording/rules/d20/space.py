"""Words for squares and doors."""

from typing import Any

from tussle.engine.events import Event
from tussle.text.language import N_


def _door(event: Event) -> tuple[str, dict[str, Any]]:
    name = event.data.get("door", "door")
    which = {"which": "" if name == "door" else f" ({name})"}
    if event.data.get("open"):
        by_hand, by_itself = N_("{actor} opens the door{which}."), N_("The door{which} opens.")
    else:
        by_hand, by_itself = N_("{actor} closes the door{which}."), N_("The door{which} closes.")
    return by_hand if event.actor else by_itself, which


EVENTS = {
    "placed": lambda event: (
        N_("{actor} flows onto the ground where its prey stood.")
        if event.rule == "feature.engulf"
        else N_("{actor} ends up in the nearest free square.")
    ),
    "door": _door,
}


MESSAGES = {
    "name-a-door": N_("Name one of the doors: {doors}."),
    "no-doors": N_("The scene has no door."),
    "doorway-taken": N_("{actor} is in the doorway."),
}
