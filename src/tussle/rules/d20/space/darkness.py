"""core.darkness: what an area of magical darkness hides."""

from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.register import rule
from tussle.engine.state import State
from tussle.model.effects import Zone
from tussle.model.terrain import DARKNESS, MOONLIGHT, STARLIGHT, SUNLIGHT
from tussle.rules.d20.body.conditions import has_trait
from tussle.rules.d20.space.grid import distance
from tussle.rules.d20.space.senses import needs_no_eyes, sees_truly
from tussle.rules.d20.space.visibility import OUT_OF_SIGHT, is_in_daylight
from tussle.rules.d20.space.zones import is_inside

MAGIC_DARKNESS: Final = rule("core.darkness")

_SHADOWS: Final = 20
_NORMAL: Final = 2
_LEVELS: Final = {SUNLIGHT: 3, MOONLIGHT: 1, STARLIGHT: 1, DARKNESS: 0}


def gloom(state: State, observer: Combatant, target: Combatant, zone: Zone) -> int:
    """The miss chance against one who stands in it."""
    away = distance(state, observer, target)
    if has_trait(observer, "see in darkness") or sees_truly(state, observer, away):
        return 0
    if needs_no_eyes(observer, target, away) or is_in_daylight(state, target):
        return 0
    if zone.shadowy:
        return _SHADOWS
    before = min(
        [_LEVELS[each] for each in state.scene.conditions if each in _LEVELS], default=_NORMAL
    )
    level = before - zone.darkens
    if level < 0 and zone.darkens > 1:
        return OUT_OF_SIGHT
    if level >= _NORMAL or observer.creature.senses.get("darkvision", -1) >= away:
        return 0
    return _SHADOWS if level == 1 else OUT_OF_SIGHT


def darkness_concealment(state: State, observer: Combatant, target: Combatant) -> int:
    chance = 0
    for zone in state.zones:
        kind = zone.timer.effect.zone
        if kind is not None and (kind.darkens or kind.shadowy) and is_inside(target, zone):
            chance = max(chance, gloom(state, observer, target, kind))
    return chance
