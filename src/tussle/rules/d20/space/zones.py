"""core.zone: the squares that a lasting area covers, and what it does to sight and footing."""

from typing import Final

from tussle.engine.active_effects import ActiveZone
from tussle.engine.combatant import Combatant
from tussle.engine.register import rule
from tussle.engine.state import State
from tussle.model.scene import Square
from tussle.rules.d20.space.geometry import squares_of
from tussle.rules.d20.space.grid import distance

ZONE: Final = rule("core.zone")

_NEAR: Final = 20
_FAR: Final = 50
_WALL_HEIGHT: Final = 20


def is_inside(combatant: Combatant, zone: ActiveZone) -> bool:
    """A cloud is as high as its radius; what hampers the feet lies on the ground."""
    effect = zone.timer.effect
    low = effect.zone is not None and effect.zone.difficult and not effect.zone.fog
    top = _WALL_HEIGHT if effect.zone is not None and effect.zone.wall else effect.radius
    if combatant.height > (0 if low else top):
        return False
    return not zone.squares.isdisjoint(squares_of(combatant.x, combatant.y, combatant.span))


def zones_over(state: State, combatant: Combatant) -> list[ActiveZone]:
    return [zone for zone in state.zones if is_inside(combatant, zone)]


def difficult_ground(state: State) -> frozenset[Square]:
    """The scene's, with that of the zones."""
    squares = state.scene.difficult
    for zone in state.zones:
        kind = zone.timer.effect.zone
        if kind is not None and kind.difficult:
            squares = squares | zone.squares
    return squares


def fog_concealment(state: State, observer: Combatant, target: Combatant) -> int:
    """The miss chance, where either stands in a fog: it hides all beyond 5 ft."""
    for zone in state.zones:
        kind = zone.timer.effect.zone
        if kind is not None and kind.fog and (is_inside(target, zone) or is_inside(observer, zone)):
            away = distance(state, observer, target)
            if observer.creature.senses.get("blindsight", -1) < away:
                return _NEAR if away <= 5 else _FAR
    return 0
