"""A few squares worth moving to. The rules then say which moves are legal."""

from tussle.engine.combatant import Combatant
from tussle.engine.state import State
from tussle.model.action import Action
from tussle.model.attacks import Attack
from tussle.model.scene import Square
from tussle.rules.d20.attack.opportunity import threateners
from tussle.rules.d20.body.conditions import can_act
from tussle.rules.d20.body.flying import fly_speed
from tussle.rules.d20.body.speed import speed_of
from tussle.rules.d20.space.geometry import ring
from tussle.rules.d20.space.grid import (
    can_stand,
    distance,
    distance_from,
    in_reach,
    natural_reach,
    reach_of,
    reaches_from,
    square_of,
)
from tussle.rules.d20.space.paths import Field
from tussle.rules.d20.space.threat import flanks_from
from tussle.rules.d20.turns.compulsions import fleeing_from
from tussle.rules.d20.turns.legality import first_legal


def _has_partner(state: State, actor: Combatant, foe: Combatant) -> bool:
    for ally in state.combatants:
        near = ally.side == actor.side and distance(state, ally, foe) <= natural_reach(ally)
        if near and ally is not actor and can_act(ally):
            return True
    return False


def _steps_in_reach(state: State, actor: Combatant, foe: Combatant, weapon: Attack) -> list[Square]:
    return [
        square
        for square in ring(actor.x, actor.y, 1)
        if reaches_from(state, square[0], square[1], actor, foe, weapon)
        and can_stand(state, actor, square)
    ]


def steps_to_flank(state: State, actor: Combatant, foe: Combatant, weapon: Attack) -> list[Action]:
    if not _has_partner(state, actor, foe) or flanks_from(state, square_of(actor), actor, foe):
        return []
    squares = _steps_in_reach(state, actor, foe, weapon)
    return [
        Action("step", to=square) for square in squares if flanks_from(state, square, actor, foe)
    ]


def steps_for_routine(
    state: State, actor: Combatant, foe: Combatant, weapon: Attack
) -> list[Action]:
    """For one whose longest limb alone reaches, as a dragon's bite does."""
    for routine in actor.creature.routines if state.turn.move else ():
        if any(swing.name == weapon.name for swing in routine):
            short = [s for s in routine if not s.range and not in_reach(state, actor, foe, s)]
            squares = _steps_in_reach(state, actor, foe, short[0]) if short else []
            return [Action("step", to=square) for square in squares]
    return []


def steps_to_safety(state: State, actor: Combatant) -> list[Action]:
    foes = [c for c in state.combatants if c.side != actor.side and can_act(c)]
    return [
        Action("step", to=(x, y))
        for x, y in ring(actor.x, actor.y, 1)
        if all(distance_from(state, x, y, actor, foe) > natural_reach(foe) for foe in foes)
    ]


def _runs_a_gauntlet(state: State, actor: Combatant, path: list[Square]) -> bool:
    """Whether it leaves a square within the reach of a foe that is on its guard."""
    return any(
        distance_from(state, x, y, actor, foe) <= natural_reach(foe)
        for foe in state.combatants
        if foe.side != actor.side and can_act(foe) and not foe.flat_footed
        for x, y in [square_of(actor), *path[:-1]]
    )


def way_in(state: State, actor: Combatant, foe: Combatant, weapon: Attack) -> Action | None:
    """The first that is legal of: a step, a move into a flank, a charge, a run, a move."""
    turn, speed = state.turn, speed_of(state, actor)
    if foe.height != actor.height and fly_speed(actor):
        level = actor.height + max(-speed, min(speed // 10 * 5, foe.height - actor.height))
        flight = Action("move", foe.name, options=frozenset(["fly"]), amount=level)
        return first_legal(state, actor, [flight])
    feet = distance(state, actor, foe) - reach_of(actor, weapon)
    fresh = turn.standard and not turn.moved
    ways: list[Action] = []
    # With no blow left to strike in this turn, getting nearer is not worth one in return.
    pinned_down = not turn.standard and bool(threateners(state, actor, ()))
    if feet <= 10 and (fresh or (pinned_down and not turn.moved)):
        steps = _steps_in_reach(state, actor, foe, weapon)
        steps.sort(key=lambda square: not flanks_from(state, square, actor, foe))
        ways = [Action("step", to=square) for square in steps]
    if pinned_down:
        return first_legal(state, actor, ways)
    field = Field(state, actor)
    may_flank = not ways and turn.move and feet <= speed and "pounce" not in actor.creature.traits
    if fresh and may_flank and _has_partner(state, actor, foe):
        for spot in field.spots(foe, weapon):
            if field.as_the_crow_flies(field.start, spot) > speed:
                break
            if field.can_stop(spot) and flanks_from(state, spot, actor, foe):
                route = field.route(spot, speed)
                if route and not _runs_a_gauntlet(state, actor, route):
                    ways.append(Action("move", to=spot))
                    break
    if fresh and 10 <= feet <= 2 * speed:
        ways.append(Action("charge", foe.name, weapon.name))
    chases = bool(foe.conditions) and fleeing_from(state, foe) is not None
    if fresh and feet > (2 if chases else 6) * speed:
        ways.append(Action("run", foe.name))
    chosen = first_legal(state, actor, ways)
    if chosen is not None:
        return chosen
    path = field.approach(foe, weapon, speed)
    return first_legal(state, actor, [Action("move", foe.name, path=tuple(path))]) if path else None
