"""A hold: the one relation from which grappling, pinned and controller are derived."""

from dataclasses import dataclass
from typing import Final

_NONE: Final[frozenset[str]] = frozenset()


@dataclass(init=False, unsafe_hash=True)
class Hold:
    """Never changed once it is made."""

    holder: str
    victim: str
    limb: str = ""  # the attack that grabbed; empty for an ordinary grapple
    limb_only: bool = False  # held by that limb alone
    kind: str = "grapple"  # or what the edition adds: "swallowed", "attached", "tied"...
    since: int = 0  # the number of the turn in which it began
    pinner: str = ""  # which of the two pins the other
    pinned_since: int = 0
    marks: frozenset[str] = frozenset()  # the edition's own: "silenced", "maintained"...
    escape_dc: int = 0  # of ropes, a trap or a spell, as is `cmb`
    cmb: int = 0
    damage_inside: int = 0  # that a swallowed victim has dealt so far

    def __init__(
        self,
        holder: str,
        victim: str,
        limb: str = "",
        limb_only: bool = False,
        kind: str = "grapple",
        since: int = 0,
        pinner: str = "",
        pinned_since: int = 0,
        marks: frozenset[str] = _NONE,
        escape_dc: int = 0,
        cmb: int = 0,
        damage_inside: int = 0,
    ) -> None:
        self.holder = holder
        self.victim = victim
        self.limb = limb
        self.limb_only = limb_only
        self.kind = kind
        self.since = since
        self.pinner = pinner
        self.pinned_since = pinned_since
        self.marks = marks
        self.escape_dc = escape_dc
        self.cmb = cmb
        self.damage_inside = damage_inside

    def joins(self, name: str) -> bool:
        return name == self.holder or name == self.victim

    def other(self, name: str) -> str:
        return self.victim if name == self.holder else self.holder
