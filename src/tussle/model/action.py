"""What a creature, or the game master, does."""

from dataclasses import dataclass
from typing import Any, Final

from tussle.model.scene import Square

_NONE: Final[frozenset[str]] = frozenset()


@dataclass(init=False, unsafe_hash=True)
class Action:
    """`kind` says which of the other fields matter. Creatures go by name. Never changed."""

    kind: str
    target: str = ""
    name: str = ""  # of a weapon, spell, item, effect, condition or trigger
    options: frozenset[str] = frozenset()
    to: Square | None = None
    path: tuple[Square, ...] = ()  # the way there, where the shortest will not do
    amount: int = 0
    targets: tuple[str, ...] = ()
    threats: tuple[str, ...] = ()  # without a map: whose attacks of opportunity it provokes
    then: "Action | None" = None  # what is readied
    value: Any = None  # a frozen model value that a ruling brings: an Effect, a Creature...

    def __init__(
        self,
        kind: str,
        target: str = "",
        name: str = "",
        options: frozenset[str] = _NONE,
        to: Square | None = None,
        path: tuple[Square, ...] = (),
        amount: int = 0,
        targets: tuple[str, ...] = (),
        threats: tuple[str, ...] = (),
        then: "Action | None" = None,
        value: Any = None,
    ) -> None:
        self.kind = kind
        self.target = target
        self.name = name
        self.options = options
        self.to = to
        self.path = path
        self.amount = amount
        self.targets = targets
        self.threats = threats
        self.then = then
        self.value = value

    def bringing(self, value: Any) -> "Action":
        """Written out, as each casting needs it and `replace` is slow."""
        return Action(
            self.kind,
            self.target,
            self.name,
            self.options,
            self.to,
            self.path,
            self.amount,
            self.targets,
            self.threats,
            self.then,
            value,
        )
