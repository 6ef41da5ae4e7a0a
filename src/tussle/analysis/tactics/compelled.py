"""What a creature does that is not its own master: it flees, babbles or stands by."""

from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.state import State
from tussle.model.action import Action
from tussle.rules.d20.attack.opportunity import threateners
from tussle.rules.d20.body.conditions import PRONE
from tussle.rules.d20.body.speed import speed_of
from tussle.rules.d20.harm.control import is_at_peace
from tussle.rules.d20.space.grid import distance
from tussle.rules.d20.space.sight import walled_off
from tussle.rules.d20.turns.compulsions import can_flee, fleeing_from, is_babbling, way_of_flight
from tussle.rules.d20.turns.legality import END_TURN, first_legal

_FAR_ENOUGH: Final = 300  # feet; it waits there for its fear to pass


def compelled_action(state: State, actor: Combatant) -> Action | None:
    """None for one that is free, or that is cornered and so fights."""
    if is_babbling(actor) or is_at_peace(state, actor):
        return END_TURN
    cause = fleeing_from(state, actor)
    if cause is None:
        return None
    if walled_off(state, actor, cause) or distance(state, actor, cause) >= _FAR_ENOUGH:
        return END_TURN
    if not can_flee(state, actor, cause):
        return None
    return first_legal(state, actor, ways_out(state, actor, cause)) or END_TURN


def ways_out(state: State, actor: Combatant, cause: Combatant) -> list[Action]:
    if PRONE in actor.conditions:
        return [Action("stand-up")]
    if not state.grid:
        return [Action("withdraw")]
    paces = [("withdraw", 2), ("withdraw", 1), ("move", 1)]
    if not threateners(state, actor, ()):
        paces = [("run", 4), ("move", 1)]
    speed = speed_of(state, actor)
    paths = [(kind, way_of_flight(state, actor, cause, times * speed)) for kind, times in paces]
    return [Action(kind, path=tuple(path)) for kind, path in paths if path]
