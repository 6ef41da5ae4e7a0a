"""What an ability needs of an edition's grapple: to take hold, to make a check and to let go."""

from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.holds import Hold
from tussle.engine.state import State
from tussle.engine.table import Table


class Grips:
    grab_gap: int = 0  # how many sizes smaller a grabbed foe must be
    engulfing_pins: bool = False  # and so suffocates

    def can_seize(self, state: State, holder: Combatant, victim: Combatant) -> bool:
        """Whether a new hold between the two is possible."""
        raise NotImplementedError

    def wins_grapple(
        self, table: Table, state: State, holder: Combatant, victim: Combatant, by_limb: bool
    ) -> bool:
        raise NotImplementedError

    def wins_pull(
        self, table: Table, state: State, owner: Combatant, target: Combatant, bonus: int
    ) -> bool:
        raise NotImplementedError

    def seize(self, table: Table, state: State, hold: Hold, because: str) -> None:
        """Make the hold with no check, and push what follows a won one."""
        raise NotImplementedError

    def let_go(self, table: Table, state: State, holds: list[Hold]) -> None:
        raise NotImplementedError

    def figures(self, state: State, holder: Combatant, victim: Combatant) -> tuple[int, int]:
        """Its grapple modifier, and the DC to escape it: 0 where that is an opposed check."""
        raise NotImplementedError


GRIPS: Final[dict[str, Grips]] = {}  # by edition; each adds its own


def grips(state: State) -> Grips:
    return GRIPS[state.edition.name]


def hold_by(state: State, holder: Combatant, victim: Combatant) -> Hold | None:
    """The hold between the two, where the first is its holder."""
    hold = state.hold_between(holder, victim)
    return hold if hold is not None and hold.holder == holder.name else None


def held_by(state: State, holder: Combatant) -> list[Combatant]:
    name = holder.name
    return [state.get(h.victim) for h in state.holds if h.holder == name and h.victim != name]
