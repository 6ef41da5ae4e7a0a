"""Who threatens whom, and flanking."""

from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.register import rule
from tussle.engine.state import State
from tussle.model.attacks import Attack
from tussle.model.scene import Square
from tussle.rules.d20.body.conditions import CHARMED, DAZED, NO_ATTACKS, WHIRLING, can_act, first_of
from tussle.rules.d20.body.flat_footed import hive_of
from tussle.rules.d20.body.immunities import is_immune
from tussle.rules.d20.body.weapons import fights_unarmed, is_armed_with, unarmed_strike
from tussle.rules.d20.feature_rule import has_feature
from tussle.rules.d20.hooks import edition
from tussle.rules.d20.space.geometry import on_opposite_sides
from tussle.rules.d20.space.grid import could_reach, distance, in_reach, natural_reach, square_of
from tussle.rules.d20.space.sight import walled_off

FLANKING: Final = rule("core.flanking")


def threatening_attack(state: State, who: Combatant, target: Combatant) -> Attack | None:
    """The first of its melee attacks that could strike the target where it stands."""
    if state.grid and not could_reach(who, target):
        return None
    attack = _attack_in_reach(state, who, target)
    if attack is None or not can_act(who) or first_of(who, NO_ATTACKS) or DAZED in who.conditions:
        return None
    if CHARMED in who.conditions:
        return None
    if WHIRLING in who.conditions or WHIRLING in target.conditions:
        return None
    if who.surprised and not edition(state).surprised_threaten:
        return None
    if state.holds and not edition(state).can_threaten(state, who):
        return None
    return None if walled_off(state, who, target) else attack


def _threatens_with(state: State, who: Combatant, target: Combatant, attack: Attack) -> bool:
    if attack.reach_weapon and attack.name.endswith("whip"):  # it threatens only for a master
        near = distance(state, who, target) <= natural_reach(who) + 5
        if not (near and has_feature(who, "improved whip mastery") and is_armed_with(who, attack)):
            return False
    elif not in_reach(state, who, target, attack) or not is_armed_with(who, attack):
        return False
    return not state.holds or edition(state).can_use(state, who, attack)


def _attack_in_reach(state: State, who: Combatant, target: Combatant) -> Attack | None:
    creature = who.creature
    for attack in creature.attacks:
        if _threatens_with(state, who, target, attack):
            return attack
    for routine in creature.routines:
        for attack in routine:
            if _threatens_with(state, who, target, attack):
                return attack
    if creature.feats and fights_unarmed(creature):
        unarmed = unarmed_strike(creature)
        return unarmed if in_reach(state, who, target, unarmed) else None
    return None


def flanks(state: State, attacker: Combatant, target: Combatant, flags: frozenset[str]) -> bool:
    """On the map by position; anywhere, by the game master's word in `flags`."""
    if "flanking" in flags:
        return _can_be_flanked(state, attacker, target)
    return flanks_from(state, square_of(attacker), attacker, target)


def flanks_from(state: State, square: Square, attacker: Combatant, target: Combatant) -> bool:
    if not state.grid:
        return False
    for ally in state.combatants:
        if ally.side != attacker.side or ally is attacker or not could_reach(ally, target):
            continue
        if not _faces(square, attacker, ally, target):
            continue
        if natural_reach(ally) and threatening_attack(state, ally, target) is not None:
            hive = hive_of(state, target)
            if not all(_is_between_foes(state, each) for each in hive):
                return False
            return _can_be_flanked(state, attacker, target)
    return False


def _is_between_foes(state: State, who: Combatant) -> bool:
    foes = [
        foe
        for foe in state.combatants
        if foe.side != who.side and threatening_attack(state, foe, who) is not None
    ]
    return any(_faces(square_of(one), one, other, who) for one in foes for other in foes)


def _faces(square: Square, attacker: Combatant, ally: Combatant, target: Combatant) -> bool:
    for x in range(square[0], square[0] + attacker.span):
        for y in range(square[1], square[1] + attacker.span):
            for far_x in range(ally.x, ally.x + ally.span):
                for far_y in range(ally.y, ally.y + ally.span):
                    if on_opposite_sides((x, y), (far_x, far_y), target):
                        return True
    return False


def _can_be_flanked(state: State, attacker: Combatant, target: Combatant) -> bool:
    if state.holds and not edition(state).can_threaten(state, attacker):
        return False
    creature = target.creature
    if creature.type in ("ooze", "elemental") or not creature.subtypes.isdisjoint(
        ["swarm", "elemental"]
    ):
        return False
    if "all-around vision" in creature.traits or is_immune(state, target, "flanking"):
        return False
    if "improved uncanny dodge" in creature.traits:
        rogue = attacker.creature
        return rogue.sneak_attack is not None and rogue.hit_dice >= creature.hit_dice + 4
    return True
