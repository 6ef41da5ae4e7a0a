"""Keeping out of the areas that spells leave on the map, and getting out of them."""

from typing import Final

from tussle.analysis.tactics.footing import crosses_hazard
from tussle.analysis.tactics.spell_worth import harm_to, menace
from tussle.engine.active_effects import ActiveZone
from tussle.engine.combatant import Combatant
from tussle.engine.state import State
from tussle.engine.steps import NO_FLAGS
from tussle.model.action import Action
from tussle.model.scene import Square
from tussle.rules.d20.actions.move import Move
from tussle.rules.d20.attack.opportunity import threateners
from tussle.rules.d20.body.bonds import bonds_on
from tussle.rules.d20.body.immunities import can_affect
from tussle.rules.d20.body.speed import speed_of
from tussle.rules.d20.body.variants import variant_for
from tussle.rules.d20.body.weapons import unarmed_strike
from tussle.rules.d20.harm.binding import why_not_bound
from tussle.rules.d20.space.geometry import ring, squares_of
from tussle.rules.d20.space.grid import distance_from
from tussle.rules.d20.space.paths import Field
from tussle.rules.d20.space.zones import is_inside
from tussle.rules.d20.turns.legality import first_legal

_LONGEST_DETOUR: Final = 150  # feet
_SOON: Final = 2  # rounds
_GRAVE: Final = 0.5  # of what a round of its own actions is worth


def harm_in(state: State, who: Combatant, zone: ActiveZone) -> float:
    """What going into it would cost, in hit points."""
    source, kind = state.named.get(zone.timer.source), zone.timer.effect.zone
    effect = variant_for(source, who, zone.timer.effect)
    if kind is None or (kind.once and not kind.web) or not can_affect(state, source, who, effect):
        return 0.0
    if effect.bond is not None and why_not_bound(state, who, effect):
        return 0.0
    if who.effects:  # it would suffer again what it is under already
        who = who.copy()
        who.effects, who.conditions = (), NO_FLAGS
    return harm_to(state, who, effect)


def _is_grave(state: State, who: Combatant, zone: ActiveZone) -> bool:
    """Worse than losing a turn. What merely clings to the feet is not."""
    bond = zone.timer.effect.bond
    if bond is not None and bond.check is None:
        return False
    return harm_in(state, who, zone) > _GRAVE * menace(who.creature)


def _is_clear(who: Combatant, square: Square, avoided: set[Square]) -> bool:
    return avoided.isdisjoint(squares_of(square[0], square[1], who.span))


def is_stuck_beyond(state: State, actor: Combatant, foe: Combatant) -> bool:
    """Held fast in an area that the actor keeps out of, too deep for a blow from outside."""
    if not foe.effects or not bonds_on(foe) or actor.height:
        return False
    for zone in state.zones:
        if is_inside(foe, zone) and not is_inside(actor, zone) and _is_grave(state, actor, zone):
            spots = Field(state, actor).spots(foe, unarmed_strike(actor.creature))
            return not any(_is_clear(actor, spot, set(zone.squares)) for spot in spots)
    return False


def on_safe_ground(state: State, actor: Combatant, steps: list[Action]) -> list[Action]:
    """Those that take it into no hazard, and into no harmful area that it is not in already."""
    if not (state.zones or state.scene.hazards or state.scene.traps):
        return steps
    ahead = [zone for zone in state.zones if not actor.height and not is_inside(actor, zone)]
    avoided = {at for zone in ahead if harm_in(state, actor, zone) > 0 for at in zone.squares}
    return [
        step
        for step in steps
        if step.to is not None and _is_clear(actor, step.to, avoided)
        if not crosses_hazard(state, actor, [step.to])
    ]


def keeping_clear(
    state: State, actor: Combatant, foe: Combatant, action: Action | None
) -> Action | None:
    """The action, or a way out of an area or round it. None waits outside."""
    if actor.height or not state.grid:
        return action
    zones = [zone for zone in state.zones if harm_in(state, actor, zone) > 0]
    around = [zone for zone in zones if is_inside(actor, zone)]
    move = None if action is None else state.edition.actions[action.kind]
    if action is None or not isinstance(move, Move):
        grave = [zone for zone in around if _is_grave(state, actor, zone)]
        return (_way_out(state, actor, foe, grave, action) if grave else None) or action
    ahead = [zone for zone in zones if zone not in around]
    avoided = {square for zone in ahead for square in zone.squares}
    if not avoided:
        return action
    _, path = move.way(state, actor, action, move.budget(state, actor, action))
    crossed = [zone for zone in ahead if _crosses(actor, path, zone)]
    if not crossed:
        return action
    detour = _way_round(state, actor, foe, avoided)
    if detour is not None:
        return detour
    if any(_is_worth_waiting_for(state, actor, foe, zone) for zone in crossed):
        return first_legal(state, actor, [Action("total-defence")])
    return action


def _crosses(who: Combatant, path: list[Square], zone: ActiveZone) -> bool:
    return any(not zone.squares.isdisjoint(squares_of(x, y, who.span)) for x, y in path)


def _is_worth_waiting_for(state: State, actor: Combatant, foe: Combatant, zone: ActiveZone) -> bool:
    """It will soon be gone, or the foe cannot stay in it either."""
    if not _is_grave(state, actor, zone):
        return False
    timer = zone.timer
    repeats = timer.effect.zone is not None and timer.effect.zone.repeats != ""
    left = (timer.rounds_left or 0) if repeats else timer.due - state.round
    return left <= _SOON or (is_inside(foe, zone) and harm_in(state, foe, zone) > 0)


def _way_round(
    state: State, actor: Combatant, foe: Combatant, avoided: set[Square]
) -> Action | None:
    field = Field(state, actor)
    field.barred |= avoided
    spots = [
        spot
        for spot in field.spots(foe, unarmed_strike(actor.creature))
        if _is_clear(actor, spot, avoided) and field.can_stop(spot)
    ]
    route = field.route(spots[0], _LONGEST_DETOUR) if spots else []
    path = field.within(route, speed_of(state, actor))
    return first_legal(state, actor, [Action("move", foe.name, path=tuple(path))]) if path else None


def _way_out(
    state: State, actor: Combatant, foe: Combatant, zones: list[ActiveZone], action: Action | None
) -> Action | None:
    """The shortest. One that is trading blows there stays, unless it has nothing to do."""
    busy = action is not None and (not state.turn.move or bool(threateners(state, actor, ())))
    if busy or state.turn.stepped:
        return None
    avoided = {square for zone in zones for square in zone.squares}
    for radius in range(1, speed_of(state, actor) // 5 + 1):
        clear = [at for at in ring(actor.x, actor.y, radius) if _is_clear(actor, at, avoided)]
        clear.sort(key=lambda at: distance_from(state, at[0], at[1], actor, foe))
        kinds = ["step", "move"] if radius == 1 else ["move"]
        way = first_legal(state, actor, [Action(kind, to=at) for kind in kinds for at in clear[:4]])
        if way is not None:
            return way
    return None if action is not None else _towards_the_edge(state, actor, avoided)


def _towards_the_edge(state: State, actor: Combatant, avoided: set[Square]) -> Action | None:
    """For one that is too deep in to get out by one move."""
    field, speed = Field(state, actor), speed_of(state, actor)
    may_move = state.turn.move or state.turn.standard
    for radius in range(1, _LONGEST_DETOUR // 10) if speed and may_move else range(0):
        clear = [at for at in ring(actor.x, actor.y, radius) if _is_clear(actor, at, avoided)]
        clear.sort(key=lambda at: field.as_the_crow_flies(field.start, at))
        for at in clear[:2]:
            path = field.within(field.route(at, _LONGEST_DETOUR), speed)
            if path:
                return first_legal(state, actor, [Action("move", path=tuple(path))])
    return None
