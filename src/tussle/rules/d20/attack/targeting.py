"""Whom an attack can be aimed at, with which weapon, and what it provokes."""

from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.edition import Refusal
from tussle.engine.state import State
from tussle.engine.steps import Step
from tussle.model.action import Action
from tussle.model.attacks import UNARMED, UNARMED_STRIKE, Attack
from tussle.rules.d20.attack.attack_bonus import RANGED, longest_range
from tussle.rules.d20.attack.attack_roll import STRIKE_STEP, needs_to_stand
from tussle.rules.d20.attack.opportunity import provoke, threateners
from tussle.rules.d20.awareness.noticing import known_foes
from tussle.rules.d20.body.conditions import CONDITIONS, PRONE, is_there
from tussle.rules.d20.body.weapons import WEAPONS, all_attacks, at_hand, fights_unarmed, find_attack
from tussle.rules.d20.harm.swarms_and_incorporeal import is_swarm
from tussle.rules.d20.space.grid import GRID, distance, in_reach, sharing_with
from tussle.rules.d20.space.sight import COVER, walled_off

# What the game master states where there is no map.
STATED: Final = ("flanking", "cover", "into-melee")
THROW: Final = frozenset(["ranged"])


def targets_for(state: State, actor: Combatant) -> list[Combatant]:
    return [foe for foe in known_foes(state, actor) if is_there(foe)]


def weapon_of(actor: Combatant, action: Action) -> Attack | None:
    """The attack that an action names; or, where it names none, the first at hand."""
    ranged = "ranged" in action.options
    if action.name:
        return find_attack(actor.creature, action.name, ranged)
    usable = [attack for attack in all_attacks(actor.creature) if at_hand(actor, attack)]
    usable.sort(key=lambda attack: (attack.range > 0) != ranged)
    return usable[0] if usable else find_attack(actor.creature, UNARMED_STRIKE)


def weapons_named(actor: Combatant, action: Action) -> list[Attack]:
    weapon = weapon_of(actor, action)
    return [] if weapon is None else [weapon]


def no_such_weapon(actor: Combatant, action: Action) -> Refusal | None:
    if weapon_of(actor, action) is None:
        names = list(
            dict.fromkeys([*[a.name for a in all_attacks(actor.creature)], UNARMED_STRIKE])
        )
        return Refusal(WEAPONS, "no-such-attack", actor=actor.name, weapon=action.name, names=names)
    return None


def reach_refusal(
    state: State, actor: Combatant, target: Combatant, attack: Attack
) -> Refusal | None:
    """Why this attack cannot be made on this target from where they stand."""
    if not at_hand(actor, attack):
        return Refusal(WEAPONS, "not-in-hand", actor=actor.name, weapon=attack.name)
    if state.holds and state.hold_between(actor, target) is not None:
        return None
    if attack.range:
        if distance(state, actor, target) > longest_range(actor, attack):
            return Refusal(RANGED, "out-of-range", target=target.name, weapon=attack.name)
        if needs_to_stand(actor, attack):
            return Refusal(CONDITIONS, "barred-by", actor=actor.name, condition=PRONE)
    elif not in_reach(state, actor, target, attack):
        feet = distance(state, actor, target)
        return Refusal(GRID, "out-of-reach", target=target.name, weapon=attack.name, feet=feet)
    if walled_off(state, actor, target):
        return Refusal(COVER, "total-cover", target=target.name)
    return None


def push_strike(state: State, actor: Combatant, action: Action, strike: Step) -> None:
    """Push a strike, and on top of it whatever it provokes."""
    assert strike.attack is not None
    if strike.attack.automatic and state.grid:
        for other in sharing_with(state, actor):
            if other.name != strike.target and not is_swarm(other):
                state.push(Step(STRIKE_STEP, actor.name, other.name, attack=strike.attack))
    state.push(strike)
    if strike.attack.range:
        provoke(state, actor, threateners(state, actor, action.threats), RANGED)
    elif strike.attack.grip == UNARMED and not fights_unarmed(actor.creature):
        provoke(state, actor, [state.get(strike.target)])
