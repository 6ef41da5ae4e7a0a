"""Whether and how a creature struggles against a web, a net or the like."""

from tussle.engine.combatant import Combatant
from tussle.engine.state import State
from tussle.model.action import Action
from tussle.model.effects import Bond
from tussle.rules.d20.actions.break_free import BY_SKILL, blades_for, bonus_for, dc_of
from tussle.rules.d20.body.bonds import bond_of, bonds_on
from tussle.rules.d20.body.holdable import moves_freely


def _by_check(state: State, actor: Combatant, bond: Bond, way: Action) -> float:
    dc = dc_of(bond, way)
    if moves_freely(actor):
        return 1.0
    return min(1.0, (21 + bonus_for(state, actor, way, False).total - dc) / 20) if dc else 0.0


def _by_blade(actor: Combatant, bond: Bond, hp: int) -> float:
    """The share of its hit points that one blow can expect to take."""
    blades = blades_for(actor, bond)
    if not bond.hp or not blades:
        return 0.0
    hits = min(0.95, (19 + blades[0].bonus - bond.ac) / 20) if bond.ac else 1.0
    return max(0.0, hits) * min(1.0, (blades[0].damage.average() - bond.hardness) / hp)


def ways_out(state: State, actor: Combatant, least: float) -> list[Action]:
    """Those whose chance is above `least`, the likeliest first."""
    ranked: list[tuple[float, Action]] = []
    for active in bonds_on(actor):
        bond, name = bond_of(active), active.effect.name
        burst, slip = Action("break-free", name=name), Action("break-free", "", name, BY_SKILL)
        ranked += [(_by_check(state, actor, bond, way), way) for way in (burst, slip)]
        cut = _by_blade(actor, bond, max(1, bond.hp - active.damage))
        ranked.append((cut, Action("cut-free", name=name)))
    ranked.sort(key=lambda entry: -entry[0])
    return [way for chance, way in ranked if chance > least]
