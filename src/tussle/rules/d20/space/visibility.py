"""What the scene's light, weather and growth hide."""

from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.register import rule
from tussle.engine.state import OPENING, State
from tussle.model.terrain import (
    DARKNESS,
    GRADED,
    INDOORS,
    MOONLIGHT,
    SRD,
    STARLIGHT,
    TERRAINS,
    Terrain,
    Visibility,
)
from tussle.rules.d20.body.surroundings import DAYLIGHT, DAYLIGHT_RADIUS
from tussle.rules.d20.space.geometry import feet, gap
from tussle.rules.d20.space.grid import distance
from tussle.rules.d20.space.senses import needs_no_eyes, sees_through

LIGHT: Final = rule("start.light")

OUT_OF_SIGHT: Final = 50  # the concealment of what cannot be seen at all
_SHADOWS: Final = 20
_DARK: Final = 0
_DIM: Final = 1
_BRIGHT: Final = 2
DOUSED: Final = "light put out"  # a counter


def light_of(bearer: Combatant) -> int:
    """The radius of the light that it carries."""
    return 0 if bearer.counter(DOUSED) else bearer.entry.light


def terrain_of(state: State) -> Terrain:
    return TERRAINS.get(state.scene.terrain, INDOORS)


def visibility_of(state: State, condition: str) -> Visibility:
    return (SRD if state.settings["visibility"] == "srd" else GRADED)[condition]


def apart(state: State, one: Combatant, other: Combatant) -> int:
    """In feet. Sides that are still closing are the scene's distance apart, map or no map.

    Without a map, one that has not been noticed is still that far off.
    """
    lurks = not state.grid and one.name in other.unnoticed_by
    if (lurks or state.phase == OPENING) and state.scene.distance is not None:
        return 0 if one.side == other.side else state.scene.distance
    return distance(state, one, other)


def has_low_light_vision(combatant: Combatant) -> bool:
    return "low-light vision" in combatant.creature.senses


def _lighting(away: int, radius: int) -> int:
    return _BRIGHT if away <= radius else _DIM if away <= 2 * radius else _DARK


def _light_on(state: State, observer: Combatant, target: Combatant) -> int:
    """A light is bright to its radius and dim as far again; twice that to low-light vision."""
    keen = 2 if has_low_light_vision(observer) else 1
    best = _DARK
    for bearer in state.combatants:
        radius = DAYLIGHT_RADIUS if DAYLIGHT in bearer.conditions else light_of(bearer)
        if radius and bearer.present:
            away = 0 if bearer is target else apart(state, bearer, target)
            best = max(best, _lighting(away, keen * radius))
    for light in state.scene.lights:
        across = gap(light.at[0], 1, target.x, target.span)
        along = gap(light.at[1], 1, target.y, target.span)
        away = feet(across, along, False) if state.grid else 0
        best = max(best, _lighting(away, keen * light.radius))
    return best


def is_in_daylight(state: State, who: Combatant) -> bool:
    """Of the spell."""
    return any(
        DAYLIGHT in bearer.conditions
        and bearer.present
        and (bearer is who or apart(state, bearer, who) <= DAYLIGHT_RADIUS)
        for bearer in state.combatants
    )


def _night_concealment(state: State, observer: Combatant, target: Combatant, night: str) -> int:
    if night == MOONLIGHT and has_low_light_vision(observer):
        return 0
    if observer.creature.senses.get("darkvision", -1) >= apart(state, observer, target):
        return 0
    light = _light_on(state, observer, target)
    if light == _BRIGHT:
        return 0
    if night == DARKNESS:
        return _SHADOWS if light == _DIM else OUT_OF_SIGHT
    return visibility_of(state, night).concealment


def scene_concealment(state: State, observer: Combatant, target: Combatant) -> int:
    """The miss chance, in percent, that the scene gives the target against this observer."""
    scene = state.scene
    if not scene.conditions:
        return 0
    away = apart(state, observer, target)
    if needs_no_eyes(observer, target, away):
        return 0
    chance = 0
    for condition in scene.conditions:
        if sees_through(state, observer, condition, away):
            continue
        if condition == DARKNESS or condition == MOONLIGHT or condition == STARLIGHT:
            chance = max(chance, _night_concealment(state, observer, target, condition))
            continue
        visibility = visibility_of(state, condition)
        if visibility.sight is not None and scene.sight is not None and away > scene.sight:
            return OUT_OF_SIGHT
        chance = max(chance, visibility.concealment)
    return chance
