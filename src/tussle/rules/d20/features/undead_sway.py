"""What turning, rebuking and channelling share: who is reached, and how well they resist."""

from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.register import Note, Seen
from tussle.engine.state import State
from tussle.engine.table import Table
from tussle.model.action import Action
from tussle.model.effects import RULED, Effect
from tussle.rules.d20.body.conditions import is_there
from tussle.rules.d20.body.holdable import is_swallowed
from tussle.rules.d20.feature_rule import feature_of_kind
from tussle.rules.d20.harm.lasting import is_under
from tussle.rules.d20.space.grid import distance
from tussle.rules.d20.space.sight import walled_off

TURNING: Final = "feature.turn-undead"
COMMANDED: Final = Note(TURNING, "commanded", seen=Seen())

# Neither is fear, so the undead have no immunity.
TURNED: Final = Effect("turned", conditions=("panicked",), rounds=10, tags=frozenset([RULED]))
REBUKED: Final = Effect("rebuked", conditions=("cowering",), rounds=10, tags=frozenset([RULED]))


def is_undead(combatant: Combatant) -> bool:
    return combatant.creature.type == "undead"


def reached(state: State, actor: Combatant, feet: int, action: Action) -> list[Combatant]:
    """The nearest first, itself included. The action's `targets` stand in for the map."""
    if action.targets:
        return [state.get(name) for name in action.targets if is_there(state.get(name))]
    near = [
        other
        for other in state.combatants
        if is_there(other) and not is_swallowed(state, other)
        if distance(state, actor, other) <= feet and not walled_off(state, actor, other)
    ]
    return sorted(near, key=lambda other: distance(state, actor, other))


def undead_foes(state: State, actor: Combatant, feet: int, action: Action) -> list[Combatant]:
    """Those that are not yet turned or rebuked."""
    return [
        other
        for other in reached(state, actor, feet, action)
        if is_undead(other) and other.side != actor.side
        if not is_under(other, TURNED) and not is_under(other, REBUKED)
    ]


def resistance(undead: Combatant) -> int:
    feature = feature_of_kind(undead, "turn resistance") or feature_of_kind(
        undead, "channel resistance"
    )
    return 0 if feature is None else feature.amount


def command(table: Table, actor: Combatant, undead: Combatant, level: int) -> bool:
    """Bring it over to the actor's side, unless that is more Hit Dice than the actor can hold."""
    held = actor.counter("commanded hit dice") + undead.creature.hit_dice
    if held > level:
        return False
    actor.set_counter("commanded hit dice", held)
    table.note(COMMANDED, actor, undead)
    undead.side = actor.side
    return True
