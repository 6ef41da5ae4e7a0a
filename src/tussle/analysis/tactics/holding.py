"""When a creature uses a spell or an item that holds, and how it gets out by magic."""

from tussle.analysis.tactics.prospects import blows_against
from tussle.analysis.tactics.spell_worth import harm_to, has_striker
from tussle.engine.combatant import Combatant
from tussle.engine.state import State
from tussle.model.action import Action
from tussle.model.effects import ANCHORING, Effect
from tussle.rules.d20.body.bonds import bond_named
from tussle.rules.d20.body.holdable import moves_freely
from tussle.rules.d20.body.holding_gear import (
    BONDS_OF,
    NET,
    THROWN,
    has_only_unfolded_nets,
    items_left,
)
from tussle.rules.d20.body.immunities import can_affect
from tussle.rules.d20.harm.binding import why_not_bound
from tussle.rules.d20.harm.lasting import is_under
from tussle.rules.d20.harm.pursuit import (
    is_called_by_action,
    needs_concentration,
    pursuits_of,
    quarry_of,
)
from tussle.rules.d20.harm.webs import STRANDS
from tussle.rules.d20.space.grid import distance
from tussle.rules.d20.turns.legality import first_legal
from tussle.rules.d20.turns.rounds import is_standing


def first_of_all(state: State, actor: Combatant, foe: Combatant | None) -> Action | None:
    """What comes before any attack: its telekinesis, a hand with no quarry, a throw, a web."""
    wanted: list[Action] = []
    for active in pursuits_of(actor) if foe is not None else []:
        name = active.effect.name
        quarry = quarry_of(state, actor, name)
        if is_called_by_action(active):
            continue
        if quarry is not None and is_standing(state, quarry):
            pays = needs_concentration(active) and has_striker(state, actor)
            wanted += [Action("direct", quarry.name, name)] if pays else []
        elif needs_concentration(active) and not has_striker(state, actor):
            continue
        elif foe is not None and foe is not quarry:
            wanted.append(Action("direct", foe.name, name))
    if foe is not None and foe.effects and bond_named(foe, NET) is not None:
        wanted.append(Action("hold-rope", foe.name))
    if foe is not None and distance(state, actor, foe) > max(5, foe.creature.reach):
        if actor.effects and is_under(actor, STRANDS):
            wanted.append(Action("wade"))
        near = distance(state, actor, foe) <= 20 and "entangled" not in foe.conditions
        if near and actor.creature.gear and foe.hp > 2 * blows_against(actor, foe, False):
            wanted += [
                Action("throw-gear", foe.name, name)
                for name in items_left(actor, THROWN)
                if not why_not_bound(state, foe, BONDS_OF[name])
                if name != NET or not has_only_unfolded_nets(actor)
            ]
    return first_legal(state, actor, wanted) if wanted else None


def strike_again(state: State, actor: Combatant, foe: Combatant) -> Action | None:
    """With its flaming sphere, or with called lightning where that beats its weapons."""
    wanted: list[Action] = []
    for active in pursuits_of(actor):
        blow, action = active.effect.then, Action("direct", foe.name, active.effect.name)
        if blow is not None and is_called_by_action(active) and can_affect(state, actor, foe, blow):
            slow = state.edition.actions["direct"].cost(state, actor, action) == "standard"
            if harm_to(state, foe, blow) > (blows_against(actor, foe, False) if slow else 0.0):
                wanted.append(action)
    return first_legal(state, actor, wanted) if wanted else None


def way_out_by_magic(state: State, actor: Combatant) -> Action | None:
    """A spell that frees it from another's hold."""
    if not any(hold.victim == actor.name for hold in state.holds):
        return None
    spells = [
        Action("cast", actor.name, spell.name)
        for spell in actor.creature.spells
        if spell.effect is not None and _frees(actor, spell.effect)
    ]
    return first_legal(state, actor, spells)


def _frees(actor: Combatant, effect: Effect) -> bool:
    if effect.teleport:
        return not any(ANCHORING in active.effect.tags for active in actor.effects)
    return "freedom of movement" in effect.conditions and not moves_freely(actor)
