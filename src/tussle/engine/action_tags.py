"""What an action is like. Holds and conditions restrict these, and never an action by its name."""

from typing import Literal

Tag = Literal[
    "hostile",  # harms or seizes someone
    "attack",  # a swing or a shot at a creature, or what takes the place of one
    "routine",  # a whole full attack
    "manoeuvre",  # may take the place of an attack of opportunity
    "moves",
    "needs-hands",  # both of them, and room to use them
    "needs-a-hand",  # one that is not pinning anybody
    "needs-footing",  # room to dodge
    "threatens",  # only against a foe whom it threatens
    "handles-item",
    "stance",  # changes how it fights this turn
    "spell",
    "special-ability",
    "mental",
    "escapes",
    "in-hold",  # one of the things that only a hold allows
    "from-inside",  # of a gullet
    "timing",  # only changes when it acts
    "watches",
]


def tagged(*tags: Tag) -> frozenset[Tag]:
    return frozenset(tags)
