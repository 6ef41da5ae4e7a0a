"""Where it is wise to stand and to walk: out of hazards and swarms, and with a clear shot."""

from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.state import State
from tussle.model.action import Action
from tussle.model.attacks import Attack
from tussle.model.scene import Square
from tussle.rules.d20.actions.move import Move
from tussle.rules.d20.body.conditions import can_act
from tussle.rules.d20.body.speed import speed_of
from tussle.rules.d20.feature_rule import is_granted
from tussle.rules.d20.harm.swarms_and_incorporeal import is_incorporeal, is_swarm
from tussle.rules.d20.space.geometry import overlap, ring, squares_of
from tussle.rules.d20.space.grid import distance, natural_reach, reaches_from, square_of
from tussle.rules.d20.space.paths import Field
from tussle.rules.d20.space.sight import has_cover
from tussle.rules.d20.turns.legality import first_legal, is_legal

_LONGEST_DETOUR: Final = 120  # feet


def _hazardous(state: State, actor: Combatant) -> set[Square]:
    if actor.height or is_incorporeal(actor):
        return set()
    known = [trap.squares for trap in state.scene.traps if actor.side in trap.found_by]
    return {square for squares in known for square in squares} | {
        square
        for hazard in state.scene.hazards
        if hazard.damage.energy not in actor.creature.immunities
        for square in hazard.squares
    }


def crosses_hazard(state: State, actor: Combatant, path: list[Square]) -> bool:
    harmful = _hazardous(state, actor) if state.scene.hazards or state.scene.traps else set()
    return bool(harmful) and any(
        not harmful.isdisjoint(squares_of(x, y, actor.span)) for x, y in path
    )


def round_hazards(
    state: State, actor: Combatant, foe: Combatant, weapon: Attack, way: Action
) -> Action:
    """A way to the foe that keeps out of hazards, where this one does not and there is one."""
    move = state.edition.actions[way.kind]
    if not isinstance(move, Move) or "fly" in way.options:
        return way
    _, path = move.way(state, actor, way, move.budget(state, actor, way))
    if not crosses_hazard(state, actor, path):
        return way
    field = Field(state, actor)
    field.barred.update(_hazardous(state, actor) - set(squares_of(actor.x, actor.y, actor.span)))
    spots = [
        spot
        for spot in field.spots(foe, weapon)
        if field.can_stop(spot) and not crosses_hazard(state, actor, [spot])
    ]
    for spot in spots[:3]:
        detour = field.within(field.route(spot, _LONGEST_DETOUR), speed_of(state, actor))
        walk = Action("move", foe.name, path=tuple(detour))
        if detour and is_legal(state, actor, walk):
            return walk
    return way


def step_out_of_hazard(
    state: State, actor: Combatant, foe: Combatant, weapon: Attack
) -> Action | None:
    """To a square from which it can still attack."""
    if state.turn.moved or not state.grid or not crosses_hazard(state, actor, [square_of(actor)]):
        return None
    steps = [
        Action("step", to=(x, y))
        for x, y in ring(actor.x, actor.y, 1)
        if not crosses_hazard(state, actor, [(x, y)])
        if weapon.range or reaches_from(state, x, y, actor, foe, weapon)
    ]
    return first_legal(state, actor, steps)


def way_out_of_swarm(state: State, actor: Combatant) -> Action | None:
    """A step, or else a short move, to where no hostile swarm shares its space."""
    swarms = [c for c in state.combatants if is_swarm(c) and c.side != actor.side and can_act(c)]
    if not state.grid or is_swarm(actor) or not any(overlap(actor, each) for each in swarms):
        return None
    there = actor.copy()
    for kind, radius in (("step", 1), ("move", 1), ("move", 2), ("move", 3)):
        for x, y in ring(actor.x, actor.y, radius):
            there.x, there.y = x, y
            if any(overlap(there, s) for s in swarms) or crosses_hazard(state, actor, [(x, y)]):
                continue
            way = Action(kind, to=(x, y))
            if is_legal(state, actor, way):
                return way
    return None


def way_to_a_clear_shot(
    state: State, actor: Combatant, foe: Combatant, may_move: bool
) -> Action | None:
    """A step, or else a short move, to where nobody gives the foe cover and no foe is at hand."""
    if (
        state.turn.moved
        or is_granted(actor, "shoots-past-cover")
        or not has_cover(state, actor, foe, True)
    ):
        return None
    foes = [each for each in state.combatants if each.side != actor.side and can_act(each)]
    there = actor.copy()
    for radius in (1, 2, 3) if may_move else (1,):
        for x, y in ring(actor.x, actor.y, radius):
            there.x, there.y = x, y
            if any(distance(state, there, each) <= natural_reach(each) for each in foes):
                continue
            if has_cover(state, there, foe, True) or crosses_hazard(state, actor, [(x, y)]):
                continue
            way = Action("step" if radius == 1 else "move", to=(x, y))
            if is_legal(state, actor, way):
                return way
    return None
