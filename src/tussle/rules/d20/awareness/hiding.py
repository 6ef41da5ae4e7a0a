"""What an observer must reach to see a foe: its Hide, its guise, or the DC of the invisible."""

from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.register import Roll, rule
from tussle.engine.state import OPENING, State
from tussle.engine.table import Table
from tussle.engine.tally import Tally
from tussle.rules.d20.awareness.guises import DISGUISE_ROLL, guise_of, means_to_hide, own_guise
from tussle.rules.d20.awareness.noticing import RULED_HIDING
from tussle.rules.d20.body.checks import skill_bonus
from tussle.rules.d20.body.conditions import can_act
from tussle.rules.d20.body.immunities import is_unliving
from tussle.rules.d20.hooks import edition
from tussle.rules.d20.space.sight import has_cover, is_invisible_to
from tussle.rules.d20.space.visibility import (
    OUT_OF_SIGHT,
    apart,
    scene_concealment,
    terrain_of,
    visibility_of,
)

SPOT: Final[str] = rule("start.spot")
SPOT_INVISIBLE: Final[str] = rule("start.spot-invisible")
HIDE_ROLL: Final = Roll(SPOT, "hide", secret=True)

SLIPPED_AWAY: Final = "slipped away"  # a counter: its foes know of it, and need its square
TO_PINPOINT: Final = 20

_HUNCH_RANGE: Final = 30
_ACTIVE: Final = 20
_HOLDING_STILL: Final = 30
_IMMOBILE: Final = 40


def hide_bonus(state: State, who: Combatant, itemised: bool) -> Tally:
    tally = skill_bonus(state, who, "hide", itemised)
    for condition in state.scene.conditions:
        tally.add(condition, visibility_of(state, condition).hide, SPOT, "visibility")
    return tally


def is_screened(state: State, foe: Combatant, observer: Combatant) -> bool:
    """It has the cover or concealment that a plain Hide check needs."""
    return (
        bool(foe.entry.cover)
        or foe.counter(RULED_HIDING) > 0
        or is_invisible_to(state, foe, observer)
        or foe.entry.arrives > 0
        or terrain_of(state).cover
        or scene_concealment(state, observer, foe) > 0
        or (bool(state.scene.walls) and has_cover(state, observer, foe, True))
    )


def hides_from(state: State, foe: Combatant, observer: Combatant) -> bool:
    if not means_to_hide(foe):
        return False
    return is_screened(state, foe, observer) or own_guise(state, foe) is not None


def invisible_bonus(state: State, who: Combatant) -> int:
    """On a check to hide: it lies still until the fight is on."""
    return _IMMOBILE if who.entry.hiding and state.phase == OPENING else _ACTIVE


def gives_a_hunch(state: State, observer: Combatant, foe: Combatant) -> bool:
    """Invisibility alone hides it, and it is near enough to be noticed all the same."""
    if not is_invisible_to(state, foe, observer) or apart(state, observer, foe) > _HUNCH_RANGE:
        return False
    if "blinded" in observer.conditions or scene_concealment(state, observer, foe) == OUT_OF_SIGHT:
        return False
    # Where one skill serves for both, the check to hear a hider is the only one.
    return not (edition(state).invisible_stealth and means_to_hide(foe) and state.phase == OPENING)


def _hunch_dc(state: State, foe: Combatant) -> int:
    if can_act(foe):
        return _ACTIVE
    rigid = is_unliving(foe) or "paralysed" in foe.conditions or "petrified" in foe.conditions
    return _IMMOBILE if rigid or edition(state).invisible_stealth else _HOLDING_STILL


class Hiders:
    """The rolls of those who hide in one round of looking. Each rolls once against all."""

    def __init__(self, table: Table, state: State) -> None:
        self._table = table
        self._state = state
        self._rolled: dict[tuple[str, str], int] = {}

    def needed(self, foe: Combatant, observer: Combatant) -> tuple[int | None, str]:
        """The number before distance, if there is one, and the name of what sets it."""
        state = self._state
        if is_invisible_to(state, foe, observer):
            if not means_to_hide(foe):
                exact = TO_PINPOINT if foe.counter(SLIPPED_AWAY) else 0
                return _hunch_dc(state, foe) + exact, "invisibility"
            return self._roll(foe, "hide") + invisible_bonus(state, foe), "invisibility"
        guise = guise_of(state, foe)
        screened = means_to_hide(foe) and is_screened(state, foe, observer)
        if guise is None:
            return self._roll(foe, "hide") if screened else None, ""
        if guise.takes_20 and not guise.dc:
            return 20 + hide_bonus(state, foe, False).total, guise.kind
        own = guise.dc or self._roll(foe, guise.skill)
        # Behind cover it must be seen at all before it is seen for what it is.
        if screened and self._roll(foe, "hide") > own:
            return self._roll(foe, "hide"), ""
        return own, guise.kind

    def sought(self, foe: Combatant, searcher: Combatant) -> int:
        """For a search, in which a hider's own check counts even in the open."""
        needed = self.needed(foe, searcher)[0]
        if needed is None:
            return self._roll(foe, "hide") if foe.entry.hiding else 0
        return needed

    def _roll(self, foe: Combatant, skill: str) -> int:
        table, state, key = self._table, self._state, (foe.name, skill)
        if key not in self._rolled:
            if skill == "hide":
                total = table.total(HIDE_ROLL, foe, hide_bonus(state, foe, table.listening))
            else:
                bonus = skill_bonus(state, foe, skill, table.listening)
                total = table.total(DISGUISE_ROLL, foe, bonus)
            self._rolled[key] = total
        return self._rolled[key]
