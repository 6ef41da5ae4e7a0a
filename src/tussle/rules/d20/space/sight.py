"""Cover, concealment and invisibility."""

from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.register import rule
from tussle.engine.state import State
from tussle.model.effects import COVERING, OPAQUE
from tussle.model.scene import Square
from tussle.rules.d20.hooks import edition
from tussle.rules.d20.space.darkness import darkness_concealment
from tussle.rules.d20.space.geometry import corners, crosses, overlap, squares_of
from tussle.rules.d20.space.grid import distance, takes_up_room
from tussle.rules.d20.space.senses import needs_no_eyes, sees_invisible, sees_truly
from tussle.rules.d20.space.spell_walls import is_screened_by
from tussle.rules.d20.space.visibility import OUT_OF_SIGHT, apart, scene_concealment
from tussle.rules.d20.space.webs import WEB_COVER, WEB_TOTAL_COVER, feet_of_web
from tussle.rules.d20.space.zones import fog_concealment

COVER: Final = rule("core.cover")
CONCEALMENT: Final = rule("core.concealment")
INVISIBILITY: Final = rule("core.invisibility")

TOTAL_CONCEALMENT: Final = 50

Box = tuple[int, int, int]
# Marks of one that guards its eyes from a gaze, followed by the gazer's name.
AVERTS_FROM: Final = "averts its eyes from "
SHUT_AGAINST: Final = "shuts its eyes against "


def _between(x: int, y: int, span: int, other: Combatant, box: Box) -> bool:
    """A quick test of whether a box could stand in the way."""
    return (
        box[0] + box[2] > min(x, other.x)
        and box[0] < max(x + span, other.x + other.span)
        and box[1] + box[2] > min(y, other.y)
        and box[1] < max(y + span, other.y + other.span)
    )


def _walls_between(state: State, x: int, y: int, span: int, other: Combatant) -> list[Box]:
    walls = state.scene.walls
    left, right = min(x, other.x), max(x + span, other.x + other.span)
    top, bottom = min(y, other.y), max(y + span, other.y + other.span)
    if (right - left) * (bottom - top) < len(walls):
        inside = [(a, b) for a in range(left, right) for b in range(top, bottom)]
        return [(square[0], square[1], 1) for square in inside if square in walls]
    return [(a, b, 1) for a, b in walls if left <= a < right and top <= b < bottom]


def _blocked_lines(corner: Square, target: Box, boxes: list[Box]) -> int:
    blocked = 0
    for far in corners(target[0], target[1], target[2]):
        for x, y, span in boxes:
            if crosses(corner, far, x, y, span):
                blocked += 1
                break
    return blocked


def walled_off(state: State, one: Combatant, other: Combatant) -> bool:
    """Total cover: no line from the one to the other."""
    if state.zones and feet_of_web(state, one, other) >= WEB_TOTAL_COVER:
        return True
    return walled_off_from(state, one.x, one.y, one.span, other)


def walled_off_from(state: State, x: int, y: int, span: int, other: Combatant) -> bool:
    """From a space of that span, on that square."""
    if not state.scene.walls or not state.grid:
        return False
    walls = _walls_between(state, x, y, span, other)
    return bool(walls) and all(
        _blocked_lines(corner, (other.x, other.y, other.span), walls) == 4
        for corner in corners(x, y, span)
    )


def has_cover(state: State, attacker: Combatant, target: Combatant, ranged: bool) -> bool:
    if not state.grid:
        return False
    if state.zones and feet_of_web(state, attacker, target) >= WEB_COVER:
        return True
    if state.zones and is_screened_by(state, COVERING, attacker, target):
        return True
    at_hand = not ranged and distance(state, attacker, target) <= 5
    if at_hand and not state.scene.walls:
        return False
    boxes = _walls_between(state, attacker.x, attacker.y, attacker.span, target)
    if not at_hand and attacker.height == target.height:
        for other in state.combatants:
            box = (other.x, other.y, other.span)
            if (
                _between(attacker.x, attacker.y, attacker.span, target, box)
                and takes_up_room(other)
                and edition(state).gives_cover(other, attacker, ranged)
                and not overlap(other, attacker)
                and not overlap(other, target)
            ):
                boxes.append(box)
    if not boxes:
        return False
    # The attacker picks any square of a large target.
    return all(
        _is_covered(attacker, (x, y, 1), boxes, at_hand and attacker.span == 1)
        for x, y in squares_of(target.x, target.y, target.span)
    )


def _is_covered(attacker: Combatant, square: Box, boxes: list[Box], any_line: bool) -> bool:
    """Next to its target any blocked line is cover; from afar the attacker picks its corner."""
    for corner in corners(attacker.x, attacker.y, attacker.span):
        if (_blocked_lines(corner, square, boxes) > 0) == any_line:
            return any_line
    return not any_line


def is_invisible(state: State, combatant: Combatant) -> bool:
    if "invisible" not in combatant.conditions:
        return False
    return not (state.holds and edition(state).voids_invisibility(state, combatant))


def is_invisible_to(state: State, target: Combatant, observer: Combatant) -> bool:
    if not is_invisible(state, target):
        return False
    return not sees_invisible(state, observer, apart(state, observer, target))


def is_out_of_sight(state: State, observer: Combatant, target: Combatant) -> bool:
    """To the eyes alone."""
    return (
        is_invisible_to(state, target, observer)
        or "blinded" in observer.conditions
        or scene_concealment(state, observer, target) == OUT_OF_SIGHT
        or (bool(state.zones) and _is_hidden_by_a_spell(state, observer, target))
    )


def _is_hidden_by_a_spell(state: State, observer: Combatant, target: Combatant) -> bool:
    if darkness_concealment(state, observer, target) == OUT_OF_SIGHT:
        return True
    return is_screened_by(state, OPAQUE, observer, target)


def is_unseen(state: State, observer: Combatant, target: Combatant) -> bool:
    if not (target.conditions or observer.conditions or state.scene.conditions or state.zones):
        return False
    if not is_out_of_sight(state, observer, target):
        return False
    if state.holds and edition(state).keeps_track_of(state, observer, target):
        return False
    return not needs_no_eyes(observer, target, distance(state, observer, target))


def miss_chance(state: State, attacker: Combatant, target: Combatant) -> int:
    """In percent. Only the highest counts."""
    if is_unseen(state, attacker, target):
        return TOTAL_CONCEALMENT
    chance = scene_concealment(state, attacker, target) if state.scene.conditions else 0
    if attacker.marks and SHUT_AGAINST + target.name in attacker.marks:
        return TOTAL_CONCEALMENT
    if attacker.marks and AVERTS_FROM + target.name in attacker.marks:
        chance = max(chance, 20)
    if state.zones:
        chance = max(chance, fog_concealment(state, attacker, target))
        chance = max(chance, darkness_concealment(state, attacker, target))
    for active in target.effects:
        tricks_the_eye = "illusion" in active.effect.tags
        if tricks_the_eye and sees_truly(state, attacker, distance(state, attacker, target)):
            continue
        for modifier in active.effect.modifiers:
            if modifier.stat == "concealment":
                chance = max(chance, modifier.amount)
    return chance
