"""core.web: the cover that a web gives."""

from typing import Final

from tussle.engine.active_effects import ActiveZone
from tussle.engine.combatant import Combatant
from tussle.engine.register import rule
from tussle.engine.state import State
from tussle.engine.steps import StepName

WEB: Final = rule("core.web")
WEB_COVER: Final = 5  # feet of it between the two
WEB_TOTAL_COVER: Final = 20
WEB_FIRE_STEP: Final = StepName("web-fire")


def webs_of(state: State) -> list[ActiveZone]:
    zones = [(zone, zone.timer.effect.zone) for zone in state.zones]
    return [zone for zone, kind in zones if kind is not None and kind.web]


def feet_of_web(state: State, one: Combatant, other: Combatant) -> int:
    """On the straight line between their nearest squares."""
    webs = webs_of(state)
    if not webs:
        return 0
    x = min(max(other.x, one.x), one.x + one.span - 1)
    y = min(max(other.y, one.y), one.y + one.span - 1)
    across = min(max(x, other.x), other.x + other.span - 1) - x
    along = min(max(y, other.y), other.y + other.span - 1) - y
    steps = max(abs(across), abs(along))
    line = [(x + round(across * n / steps), y + round(along * n / steps)) for n in range(1, steps)]
    return 5 * len([square for square in line if any(square in web.squares for web in webs)])
