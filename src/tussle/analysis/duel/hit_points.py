"""A duellist's hit points, apart from the rest of its position.

Where nothing heals, all that matters of them is how much damage it can still take and whether any
so far was nonlethal. Each such pair is a cell, and the cells in which it acts alike are a band.
Being disabled or staggered tells only on its own turn, so on the other's it has one band for all.
"""

from typing import Final

from tussle.engine.combatant import HEALTHY, UNCONSCIOUS, Combatant, Health
from tussle.engine.state import State
from tussle.engine.table import Table
from tussle.rules.d20.body.conditions import is_conscious
from tussle.rules.d20.body.immunities import is_unliving
from tussle.rules.d20.harm.health import settle_health

# Effective hit points, and whether it has nonlethal damage.
Cell = tuple[int, bool]

# Temporary hit points that take all damage while a step is tried, so that it stays in its band.
_CUSHION: Final = 1_000_000


class Band:
    def __init__(self, index: int, health: Health, hp: int, bruised: bool) -> None:
        self.index = index
        self.health = health
        self.hp = hp  # that stands for the whole band
        # One who is staggered by nonlethal damage has none to spare.
        self.nonlethal = hp + _CUSHION if bruised else 0
        self.cells: list[Cell] = []

    def stand_in(self, who: Combatant) -> None:
        who.hp, who.temporary_hp, who.nonlethal = self.hp, _CUSHION, self.nonlethal

    def effective_hp(self) -> int:
        return self.hp + _CUSHION - self.nonlethal


class Ladder:
    """The bands of one duellist, as the rules of health give them."""

    def __init__(self, table: Table, state: State, name: str) -> None:
        self.bands: list[Band] = []
        self._places: dict[Cell, tuple[Band, int]] = {}
        who = state.get(name)
        can_bruise = not is_unliving(who) and "nonlethal" not in who.creature.immunities
        by_kind: dict[tuple[str, bool], Band] = {}
        for bruised in [False, True] if can_bruise else [False]:
            effective = who.creature.hp - bruised
            while True:
                scratch = state.copy()
                tried = scratch.get(name)
                tried.hp, tried.nonlethal, tried.temporary_hp = effective + bruised, int(bruised), 0
                settle_health(table, scratch, tried)
                if not is_conscious(tried):
                    break
                kind = (tried.health, bruised and tried.health != HEALTHY)
                if kind not in by_kind:
                    # Short of its full hit points, so that any healing shows.
                    hp = max(1, tried.hp - 1) if tried.health == HEALTHY else tried.hp
                    by_kind[kind] = Band(len(self.bands), tried.health, hp, kind[1])
                    self.bands.append(by_kind[kind])
                band = by_kind[kind]
                self._places[effective, bruised] = (band, len(band.cells))
                band.cells.append((effective, bruised))
                effective -= 1
        self.fallen = Band(len(self.bands), UNCONSCIOUS, -1, True)
        self.fallen.cells.append((-_CUSHION, True))
        self.waiting = Band(len(self.bands) + 1, HEALTHY, self.bands[0].hp, False)
        self.waiting.cells = list(self._places)
        self._waiting_at = {cell: index for index, cell in enumerate(self._places)}

    def place(self, cell: Cell, waits: bool) -> tuple[Band, int]:
        if cell not in self._places:
            return self.fallen, 0
        return (self.waiting, self._waiting_at[cell]) if waits else self._places[cell]

    def place_of(self, who: Combatant, waits: bool) -> tuple[Band, int]:
        """Of a creature with its real hit points."""
        if not is_conscious(who):
            return self.fallen, 0
        return self.place((who.effective_hp(), who.nonlethal > 0), waits)


class Harm:
    """What some damage does to a band: from which cells to which of one other, and how likely."""

    def __init__(self, source: Band, target: Band) -> None:
        self.source = source
        self.target = target
        self.rows: list[int] = []
        self.columns: list[int] = []
        self.weights: list[float] = []


def harms(
    ladder: Ladder, band: Band, damage: dict[int, float], bruises: bool, waits: bool
) -> list[Harm]:
    """One for each band that the damage may leave it in."""
    found: dict[int, Harm] = {}
    for row, (effective, bruised) in enumerate(band.cells):
        for amount, weight in damage.items():
            target, column = ladder.place((effective - amount, bruised or bruises), waits)
            if target.index not in found:
                found[target.index] = Harm(band, target)
            harm = found[target.index]
            harm.rows.append(row)
            harm.columns.append(column)
            harm.weights.append(weight)
    return list(found.values())
