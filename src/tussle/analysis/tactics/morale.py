"""What a creature does once it is down to the share of hit points that it was set to stand."""

from tussle.analysis.tactics.compelled import ways_out
from tussle.engine.combatant import Combatant
from tussle.engine.state import State
from tussle.model.action import Action
from tussle.rules.d20.actions.giving_up import pursuers
from tussle.rules.d20.space.grid import distance
from tussle.rules.d20.turns.compulsions import can_flee
from tussle.rules.d20.turns.legality import END_TURN, first_legal


def _is_down_to(actor: Combatant, percent: int) -> bool:
    return percent > 0 and 100 * (actor.hp - actor.nonlethal) <= percent * actor.creature.hp


def broken(state: State, actor: Combatant) -> Action | None:
    """None for one that fights on: it is hale enough, or cornered."""
    if _is_down_to(actor, actor.entry.yields_at):
        return first_legal(state, actor, [Action("yield")])
    foes = pursuers(state, actor)
    if not _is_down_to(actor, actor.entry.flees_at):
        return None
    away = first_legal(state, actor, [Action("get-away")])
    if away is not None or not foes:
        return away
    nearest = min(foes, key=lambda foe: distance(state, actor, foe))
    if not can_flee(state, actor, nearest):
        return None
    return first_legal(state, actor, ways_out(state, actor, nearest)) or END_TURN
