"""Builds the scene, and checks where the combatants stand in it."""

from collections.abc import Iterable, Mapping
from textwrap import dedent
from typing import Any, Final

from tussle.model.attacks import Damage
from tussle.model.dice import parse_dice
from tussle.model.encounter import Entry
from tussle.model.messages import InputError
from tussle.model.scene import Door, Hazard, Light, Scene, Square, Trap
from tussle.model.sizes import TINY
from tussle.model.terrain import NIGHT, SUNLIGHT
from tussle.readers.effects import effect_from_dict, spell_files
from tussle.readers.effects.spells import find_effect
from tussle.readers.effects.tables import effect_to_dict
from tussle.readers.encounter_file.schema import FARTHEST, DoorTable, SceneTable, TrapTable
from tussle.readers.toml_text import within
from tussle.rules.d20.space.geometry import ring, squares_of

_WALL, _CLOSED_DOOR, _OPEN_DOOR, _DIFFICULT = "#", "+", "/", "~"
_MARKS: Final = ".#+/~ "
_OUTSIDE: Final = 0
_SIMPLE_TRAP: Final = 20  # the DC to find it
_MAGIC_TRAP: Final = 25  # and its spell's level


def build_scene(table: SceneTable, attacker: str = "", rules: str = "3.5") -> Scene:
    conditions = tuple(dict.fromkeys(table.conditions))
    night = [condition for condition in conditions if condition in (*NIGHT, SUNLIGHT)]
    if len(night) > 1:
        raise InputError("two-lights", place="conditions", first=night[0], second=night[1])
    drawn = _drawn(table.plan)
    doors = _doors(table, drawn)
    walls = {*table.walls, *drawn[_WALL]} - {square for door in doors for square in door.at}
    walls |= {square for door in doors if not door.open for square in door.at}
    names = [door.name for door in doors]
    return Scene(
        table.terrain,
        conditions,
        table.distance,
        frozenset(walls),
        frozenset([*table.difficult, *drawn[_DIFFICULT]]),
        tuple(
            Hazard(each.name, frozenset(each.at), Damage(parse_dice(each.damage), each.energy))
            for each in table.hazard
        ),
        tuple(
            Door(_numbered(names, index), tuple(sorted(door.at)))
            for index, door in enumerate(doors)
        ),
        tuple(Light(each.at, each.radius) for each in table.light),
        table.footing,
        table.closing,
        attacker,
        table.sight,
        tuple(_trap(each, number, rules) for number, each in enumerate(table.trap, 1)),
    )


def scene_to_dict(scene: Scene) -> dict[str, Any]:
    """The keys of `[scene]` that give it."""
    in_doors = {square for door in scene.doors for square in door.squares}
    data = {
        "terrain": scene.terrain,
        "conditions": list(scene.conditions),
        "footing": scene.footing,
        "distance": scene.distance,
        "closing": scene.closing,
        "sight": scene.sight,
        "attacker": scene.attacker,
        "walls": _listed(scene.walls - in_doors),
        "difficult": _listed(scene.difficult),
        "door": [
            {
                "name": each.name,
                "at": _listed(each.squares),
                "open": each.squares[0] not in scene.walls,
            }
            for each in scene.doors
        ],
        "hazard": [
            {"name": each.name, "at": _listed(each.squares), "damage": str(each.damage.dice)}
            | ({"energy": each.damage.energy} if each.damage.energy else {})
            for each in scene.hazards
        ],
        "trap": [
            {
                "name": each.name,
                "at": _listed(each.squares),
                "effect": effect_to_dict(each.effect),
                "dc": each.dc,
            }
            for each in scene.traps
        ],
        "light": [{"at": list(each.at), "radius": each.radius} for each in scene.lights],
    }
    return {key: value for key, value in data.items() if value}


def _trap(table: TrapTable, number: int, rules: str) -> Trap:
    with within(f"trap[{number}].effect"):
        if isinstance(table.effect, Mapping):
            level = {"caster-level": table.caster_level} if table.caster_level else {}
            effect = effect_from_dict(level | dict(table.effect), rules)
        else:
            effect = find_effect(str(table.effect), table.caster_level, rules)
    spell = (
        spell_files.entry(effect.name, rules) if effect.name in spell_files.spell_names() else {}
    )
    usual = _MAGIC_TRAP + spell["level"] if "level" in spell else _SIMPLE_TRAP
    return Trap(table.name or effect.name, frozenset(table.at), effect, table.dc or usual)


def _listed(squares: Iterable[Square]) -> list[list[int]]:
    return [list(square) for square in sorted(squares)]


def _numbered(names: list[str], index: int) -> str:
    name = names[index]
    return f"{name} {names[: index + 1].count(name)}" if names.count(name) > 1 else name


def _drawn(plan: str) -> dict[str, list[Square]]:
    """The squares of each mark. The top left one is [0, 0]."""
    squares: dict[str, list[Square]] = {mark: [] for mark in _MARKS}
    for y, row in enumerate(dedent(plan).strip("\n").splitlines()):
        for x, mark in enumerate(row.rstrip()):
            if mark not in squares:
                raise InputError("bad-plan-mark", place="plan", value=mark, row=y + 1)
            if max(x, y) > FARTHEST:
                raise InputError("bad-square", place="plan", value=f"[{x}, {y}]", limit=FARTHEST)
            squares[mark].append((x, y))
    return squares


def _doors(table: SceneTable, drawn: dict[str, list[Square]]) -> list[DoorTable]:
    named = {square for door in table.door for square in door.at}
    return table.door + [
        DoorTable(at=[square], open=mark == _OPEN_DOOR)
        for mark in (_CLOSED_DOOR, _OPEN_DOOR)
        for square in drawn[mark]
        if square not in named
    ]


def _space(entry: Entry, at: Square) -> list[Square]:
    return list(squares_of(*at, max(1, entry.creature.space // 5)))


def check_positions(scene: Scene, entries: list[Entry], places: list[str]) -> None:
    """`places` says where in the file each entry stands."""
    placed = {entry.side for entry in entries if entry.at and not entry.arrives}
    if scene.distance is not None and len(placed) > 1:
        raise InputError("distance-and-squares", place="scene.distance")
    taken: dict[tuple[Square, int], str] = {}
    for entry, place in zip(entries, places, strict=True):
        if entry.at is None:
            continue
        # Those who come later find room then; the very small share squares.
        shares = entry.arrives or entry.creature.size <= TINY or "swarm" in entry.creature.subtypes
        blocked = set() if shares else {at for at, height in taken if height == entry.height}
        for square in _space(entry, entry.at):
            if square in scene.walls or square in blocked:
                raise InputError(
                    "in-a-wall" if square in scene.walls else "square-taken",
                    place=f"{place}.at",
                    name=entry.name,
                    other=taken.get((square, entry.height), ""),
                    square=list(square),
                    nearest=list(_nearest_free(entry, entry.at, scene.walls | blocked)),
                )
        if not shares:
            taken |= {(square, entry.height): entry.name for square in _space(entry, entry.at)}
    _check_ways(scene, entries, places)


def _nearest_free(entry: Entry, at: Square, blocked: frozenset[Square]) -> Square:
    radius = 1
    while True:
        for square in ring(*at, radius):
            if blocked.isdisjoint(_space(entry, square)):
                return square
        radius += 1


def _check_ways(scene: Scene, entries: list[Entry], places: list[str]) -> None:
    """Refuse one that no foe could ever reach, even with every door open."""
    walls = scene.walls - {square for door in scene.doors for square in door.squares}
    if not walls:
        return
    rooms = _rooms(walls, (entry.at for entry in entries if entry.at))
    for entry, place in zip(entries, places, strict=True):
        if entry.at is None or rooms[entry.at] == _OUTSIDE:
            continue
        foes = [other.at for other in entries if other.side != entry.side]
        if not any(at is None or rooms[at] == rooms[entry.at] for at in foes):
            raise InputError("walled-in", place=f"{place}.at", name=entry.name)


def _rooms(walls: frozenset[Square], starts: Iterable[Square]) -> dict[Square, int]:
    """A number for the closed room that each start is in."""
    xs, ys = (range(min(axis), max(axis) + 1) for axis in zip(*walls, strict=True))
    rooms: dict[Square, int] = {}
    for number, start in enumerate(starts, 1):
        seen, waiting, room = {start}, [start], number
        while waiting:
            x, y = square = waiting.pop()
            if square in rooms or x not in xs or y not in ys:
                room = rooms.get(square, _OUTSIDE)
                break
            beside = {(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)} - seen
            waiting += [each for each in beside if each not in walls]
            seen.update(each for each in beside if each not in walls)
        if start not in rooms:
            rooms |= dict.fromkeys(seen, room)
    return rooms
