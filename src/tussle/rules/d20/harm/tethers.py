"""core.bonds: a bond that runs back to its source, as a strand or a tongue does."""

from typing import Final

from tussle.engine.active_effects import ActiveEffect
from tussle.engine.combatant import Combatant
from tussle.engine.state import State
from tussle.engine.table import Table
from tussle.model.scene import Square
from tussle.rules.d20.body.bonds import bond_named, bond_of, bonds_on
from tussle.rules.d20.body.conditions import can_act, is_conscious, is_there
from tussle.rules.d20.body.holding_gear import NET
from tussle.rules.d20.harm.binding import UNBOUND, unbind
from tussle.rules.d20.space.grid import distance, distance_from

NET_ROPE: Final = 10  # feet: as far as a net is thrown
ROPE_IN_HAND: Final = "has the rope of "  # a mark, followed by the name of the netted


def bound_by(state: State, source: Combatant, name: str) -> list[Combatant]:
    """Those whom its bond of that name holds."""
    found = [(victim, bond_named(victim, name)) for victim in state.combatants if victim.effects]
    return [v for v, active in found if active and active.source == source.name and is_there(v)]


def _lines_on(state: State, victim: Combatant) -> list[ActiveEffect]:
    return [a for a in bonds_on(victim) if bond_of(a).tether and a.source in state.named]


def is_reined_in(state: State, mover: Combatant, square: Square) -> bool:
    """Whether that square is past the end of a line that holds it."""
    net = bond_named(mover, NET)
    holder = None if net is None else state.named.get(net.source)
    if holder is not None and can_act(holder) and ROPE_IN_HAND + mover.name in holder.marks:
        away = distance_from(state, square[0], square[1], mover, holder)
        if away > max(NET_ROPE, distance(state, mover, holder)):
            return True
    return any(
        distance_from(state, square[0], square[1], mover, state.get(active.source))
        > bond_of(active).tether
        for active in _lines_on(state, mover)
    )


def set_loose(table: Table, state: State, victim: Combatant, name: str) -> None:
    table.note(UNBOUND, victim, effect=name)
    unbind(table, state, victim, name)


def review_lines(table: Table, state: State, victim: Combatant) -> None:
    """End those whose source has fallen, or is now too far away."""
    for each in victim.effects:
        if each.effect.bond is not None:
            break
    else:
        return
    for active in _lines_on(state, victim):
        source = state.get(active.source)
        stands = source.present and is_conscious(source)
        if not stands or distance(state, source, victim) > bond_of(active).tether:
            set_loose(table, state, victim, active.effect.name)
