"""What a creature does before it has a foe within reach: lie in wait, search, open doors."""

from tussle.engine.combatant import Combatant
from tussle.engine.state import State
from tussle.model.action import Action
from tussle.rules.d20.awareness.guises import keeps_still
from tussle.rules.d20.awareness.noticing import unnoticed_foes
from tussle.rules.d20.body.speed import speed_of
from tussle.rules.d20.body.weapons import unarmed_strike
from tussle.rules.d20.opening import sighting
from tussle.rules.d20.opening.ambush import WAIT_CHOICE
from tussle.rules.d20.space import doors
from tussle.rules.d20.space.geometry import ring
from tussle.rules.d20.space.paths import Field
from tussle.rules.d20.space.sight import walled_off
from tussle.rules.d20.turns.legality import first_legal, is_legal
from tussle.rules.d20.turns.rounds import is_standing

_SHORTEST_CHARGE = 15  # feet between the two, for 10 of movement
_LONGEST_DETOUR = 500


def decide(state: State, purpose: str, who: Combatant, options: list[str]) -> str:
    if purpose == WAIT_CHOICE.purpose and _lies_in_wait(state, who):
        return "yes"
    return options[0]


def _lies_in_wait(state: State, who: Combatant) -> bool:
    """One that hides and fights hand to hand lets its prey come within a single charge.

    One that keeps still waits until the prey is within its reach.
    """
    attacks = who.creature.attacks
    shoots = who.entry.tactic == "ranged" or (bool(attacks) and attacks[0].range > 0)
    if not who.entry.hiding or shoots:
        return False
    feet = sighting.gap(state)
    if keeps_still(state, who):
        return feet > who.creature.reach
    too_far = feet > speed_of(state, who) + who.creature.reach
    return too_far and feet - sighting.pace(state) >= _SHORTEST_CHARGE


def chore(state: State, actor: Combatant, foe: Combatant | None) -> Action | None:
    """A legal action that must come before any attack on the foe, if it knows of one."""
    if foe is None:
        lurking = any(is_standing(state, other) for other in unnoticed_foes(state, actor))
        return first_legal(state, actor, [Action("search")]) if lurking else None
    if actor.entry.tactic == "passive" or not walled_off(state, actor, foe):
        return None
    return _through_a_door(state, actor, foe)


def _through_a_door(state: State, actor: Combatant, foe: Combatant) -> Action | None:
    closed = [door for door in state.scene.doors if doors.is_closed(state, door)]
    if not closed:
        return None
    field = Field(state, actor)
    spots = [
        spot for spot in field.spots(foe, unarmed_strike(actor.creature)) if field.can_stop(spot)
    ]
    if spots and field.route(spots[0], _LONGEST_DETOUR):
        return None
    closed.sort(key=lambda door: doors.squares_from(actor, door) + doors.squares_from(foe, door))
    for door in closed:
        if doors.squares_from(actor, door) <= 1:
            return first_legal(state, actor, [Action("open-door", name=door.name)])
        x, y = door.squares[0]
        beside = [square for radius in range(actor.span) for square in ring(x, y, radius + 1)]
        beside.sort(key=lambda square: field.as_the_crow_flies(field.start, square))
        for square in [square for square in beside if field.can_stop(square)][:4]:
            path = field.within(field.route(square, _LONGEST_DETOUR), speed_of(state, actor))
            walk = Action("move", path=tuple(path))
            if path and is_legal(state, actor, walk):
                return walk
    return None
