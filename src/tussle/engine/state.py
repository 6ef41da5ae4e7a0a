"""The whole of a fight at one moment. Small, cheap to copy, and with a key."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, Final, Literal

from tussle.engine.active_effects import ActiveZone
from tussle.engine.combatant import Combatant
from tussle.engine.holds import Hold
from tussle.engine.steps import Step
from tussle.engine.turn import Turn
from tussle.model.scene import Scene, Square
from tussle.model.settings import Settings

if TYPE_CHECKING:
    from tussle.engine.edition import Edition

Phase = Literal["opening", "surprise", "regular"]
OPENING: Final = "opening"
SURPRISE: Final = "surprise"
REGULAR: Final = "regular"


@dataclass(init=False, unsafe_hash=True)
class LooseItem:
    """A weapon or piece of gear that its owner has dropped or lost."""

    name: str
    owner: str
    at: Square
    holder: str = ""

    def __init__(self, name: str, owner: str, at: Square, holder: str = "") -> None:
        self.name = name
        self.owner = owner
        self.at = at
        self.holder = holder


@dataclass(frozen=True)
class Scheduled:
    """A step that waits for a moment: "turn-end", "count" or "round-end"."""

    when: str
    step: Step
    round: int = 0
    count: int = 0


class State:
    def __init__(
        self,
        edition: "Edition",
        settings: Settings,
        scene: Scene,
        grid: bool,
        combatants: list[Combatant],
    ) -> None:
        self.edition = edition
        self.settings = settings
        self.scene = scene
        self.grid = grid
        self.combatants = combatants
        self.named = {combatant.name: combatant for combatant in combatants}
        self.phase: Phase = OPENING
        self.round = 0  # 0 up to the end of the surprise round
        self.order: tuple[str, ...] = ()
        self.position = -1  # in the order
        self.turn_number = 0
        self.turn = Turn()
        self.interrupted: tuple[Turn, ...] = ()  # turns that wait, unchanged, for this one
        self.pending: list[Step] = []  # the last runs first
        self.scheduled: tuple[Scheduled, ...] = ()
        self.holds: tuple[Hold, ...] = ()
        self.items: tuple[LooseItem, ...] = ()
        self.zones: tuple[ActiveZone, ...] = ()
        self.over = False
        self.winner = ""

    def copy(self) -> "State":
        combatants = [combatant.copy() for combatant in self.combatants]
        twin = State(self.edition, self.settings, self.scene, self.grid, combatants)
        twin.phase = self.phase
        twin.round = self.round
        twin.order = self.order
        twin.position = self.position
        twin.turn_number = self.turn_number
        twin.turn = self.turn.copy()
        twin.interrupted = self.interrupted
        twin.pending = list(self.pending)
        twin.scheduled = self.scheduled
        twin.holds = self.holds
        twin.items = self.items
        twin.zones = self.zones
        twin.over = self.over
        twin.winner = self.winner
        return twin

    def key(self) -> tuple[Any, ...]:
        """Equal for two states of one fight from which the same futures follow."""
        return (
            tuple([combatant.key() for combatant in self.combatants]),
            self.scene,
            self.phase,
            self.round,
            self.order,
            self.position,
            self.turn_number,
            self.turn.key(),
            tuple([turn.key() for turn in self.interrupted]),
            tuple(self.pending),
            self.scheduled,
            self.holds,
            self.items,
            self.zones,
            self.over,
            self.winner,
        )

    def get(self, name: str) -> Combatant:
        return self.named[name]

    def add(self, combatant: Combatant) -> None:
        self.combatants.append(combatant)
        self.named[combatant.name] = combatant

    def push(self, step: Step) -> None:
        self.pending.append(step)

    def holds_of(self, combatant: Combatant) -> list[Hold]:
        return [hold for hold in self.holds if hold.joins(combatant.name)]

    def hold_between(self, one: Combatant, other: Combatant) -> Hold | None:
        for hold in self.holds:
            if hold.joins(one.name) and hold.other(one.name) == other.name:
                return hold
        return None

    def add_hold(self, hold: Hold) -> None:
        self.holds = (*self.holds, hold)

    def remove_hold(self, hold: Hold) -> None:
        self.holds = tuple([kept for kept in self.holds if kept != hold])

    def change_hold(self, hold: Hold, **changes: Any) -> Hold:
        changed = replace(hold, **changes)
        self.holds = tuple([changed if kept == hold else kept for kept in self.holds])
        return changed
