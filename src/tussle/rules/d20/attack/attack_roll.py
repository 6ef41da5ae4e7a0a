"""One attack, from the roll to what follows a hit."""

from dataclasses import replace
from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.driver import step
from tussle.engine.edition import ALLOWED
from tussle.engine.questions import FAILURE, SUCCESS, THREAT
from tussle.engine.register import OWN_SIDE, Note, Roll, Seen
from tussle.engine.state import State
from tussle.engine.steps import NO_FLAGS, Step, StepName
from tussle.engine.table import Table
from tussle.engine.tally import Tally
from tussle.model.action import Action
from tussle.model.attacks import Attack
from tussle.rules.d20.attack.armor_class import armor_class
from tussle.rules.d20.attack.attack_bonus import ATTACK, attack_bonus
from tussle.rules.d20.attack.feints import spend_feint
from tussle.rules.d20.attack.mirror_images import past_images, roll_to_hit
from tussle.rules.d20.attack.sheltering import roll_past_shelter
from tussle.rules.d20.attack.straying import struck_in_a_rush
from tussle.rules.d20.attack.weapon_damage import (
    CRITICAL,
    NO_CRITICAL,
    deal_weapon_damage,
    is_immune_to_criticals,
    sneak_dice,
)
from tussle.rules.d20.body.conditions import (
    CONFUSED,
    NO_ATTACKS,
    PRONE,
    can_act,
    first_of,
    is_conscious,
    is_there,
)
from tussle.rules.d20.body.reminders import remind_of_hit
from tussle.rules.d20.body.stances import add_aid, spend_aid
from tussle.rules.d20.body.weapons import at_hand, is_held
from tussle.rules.d20.feature_rule import add_bonuses, handlers_of, is_granted
from tussle.rules.d20.feature_triggers import push_after_hit, push_warding_off
from tussle.rules.d20.harm.damage import UNREDUCED
from tussle.rules.d20.harm.lasting import end_invisibility
from tussle.rules.d20.hooks import edition
from tussle.rules.d20.space.grid import in_reach
from tussle.rules.d20.space.sight import CONCEALMENT, TOTAL_CONCEALMENT, miss_chance, walled_off

ATTACK_ROLL: Final = Roll(ATTACK, "attack", naturals=True)
CONFIRM: Final = Roll(CRITICAL, "confirm", naturals=True)
MISS_CHANCE: Final = Roll(CONCEALMENT, "miss-chance")
SECOND_CHANCE: Final = Roll("feature.blind-fight", "blind-fight")
HIT: Final = Note(ATTACK, "hit", seen=OWN_SIDE)
MISS: Final = Note(ATTACK, "miss", seen=Seen())
SWARMS: Final = Note(ATTACK, "swarms-over", seen=Seen())
FOILED: Final = Note(ATTACK, "foiled", seen=Seen())

# Flags of a strike, beside the options of its action.
BORROWED: Final = "borrowed"  # the weapon is not in the attacker's own hand
ON_A_HIT: Final = "free"  # of a manoeuvre that comes free with a hit
# Added for what follows a hit.
FELLED: Final = "felled"
CRITICAL_HIT: Final = "critical"
SNEAK_HIT: Final = "sneak-attack"
STOPPED_SHORT: Final = "no-damage"
OF_ONE_HIT: Final = frozenset([FELLED, CRITICAL_HIT, SNEAK_HIT, STOPPED_SHORT])

MANOEUVRE_STEP: Final = StepName("manoeuvre")
STRIKE_STEP: Final = StepName("strike")


def needs_to_stand(attacker: Combatant, attack: Attack) -> bool:
    """Only a crossbow shoots from the ground."""
    return attack.range > 0 and PRONE in attacker.conditions and "crossbow" not in attack.name


def can_still_strike(
    state: State, attacker: Combatant, target: Combatant, attack: Attack, step: Step
) -> bool:
    if not can_act(attacker) or not is_there(target):
        return False
    if ALLOWED in step.flags:
        return True
    if not at_hand(attacker, attack) and BORROWED not in step.flags:
        return False
    if attacker.conditions and (first_of(attacker, NO_ATTACKS) or needs_to_stand(attacker, attack)):
        return False
    if state.holds:
        if not edition(state).can_strike(state, attacker, target, attack, step):
            return False
        if state.hold_between(attacker, target) is not None:
            return True
    if state.scene.walls and walled_off(state, attacker, target):
        return False
    return attack.range > 0 or in_reach(state, attacker, target, attack)


def attack_and_defence(
    table: Table, state: State, attacker: Combatant, target: Combatant, attack: Attack, step: Step
) -> tuple[Tally, Tally]:
    """The two sides of an attack roll that is about to be made; it uses up any aid."""
    bonus = attack_bonus(state, attacker, target, attack, step, table.listening)
    defence = armor_class(state, target, attacker, attack, step.flags, table.listening)
    if attacker.stance or target.stance:
        add_aid(bonus, defence, attacker, target)
        spend_aid(attacker, target)
    return bonus, defence


def is_concealed(
    table: Table, state: State, attacker: Combatant, target: Combatant, ranged: bool = False
) -> bool:
    """Roll the miss chance, if there is one."""
    percent = miss_chance(state, attacker, target)
    for owner in state.combatants:
        if owner.marks:
            for handler in handlers_of(owner).all:
                percent = max(
                    percent, handler.rule.conceals(state, owner, attacker, target, ranged)
                )
    if ranged and percent < TOTAL_CONCEALMENT and is_granted(attacker, "shoots-past-cover"):
        return False
    if not percent or not table.chance(MISS_CHANCE, attacker, percent, target):
        return False
    if ranged or "blind-fight" not in attacker.creature.feats:
        return True
    return table.chance(SECOND_CHANCE, attacker, percent, target)


def touches(
    table: Table,
    state: State,
    attacker: Combatant,
    target: Combatant,
    attack: Attack,
    step: Step,
    roll: Roll,
) -> bool:
    """An attack roll that deals no damage of its own, concealment included."""
    return touch_outcome(table, state, attacker, target, attack, step, roll, False) != FAILURE


def touch_outcome(
    table: Table,
    state: State,
    attacker: Combatant,
    target: Combatant,
    attack: Attack,
    step: Step,
    roll: Roll,
    may_be_critical: bool,
) -> int:
    """FAILURE, SUCCESS, or THREAT for a critical hit that has been confirmed."""
    bonus, defence = attack_and_defence(table, state, attacker, target, attack, step)
    outcome = roll_to_hit(
        table, state, roll, attacker, target, bonus, defence, 20 if may_be_critical else 0
    )
    if not attack.range:
        spend_feint(attacker, target)
    if outcome == FAILURE or is_concealed(table, state, attacker, target, attack.range > 0):
        return FAILURE
    critical = outcome == THREAT and _confirms(table, state, attacker, target, bonus, defence)
    return THREAT if critical else SUCCESS


@step(STRIKE_STEP)
def _strike(table: Table, state: State, step: Step) -> None:
    attacker, target, attack = state.get(step.actor), state.get(step.target), step.attack
    assert attack is not None
    if not can_still_strike(state, attacker, target, attack, step):
        if can_act(attacker) and is_there(target):
            table.note(FOILED, attacker, target)
        return
    bonus, defence = attack_and_defence(table, state, attacker, target, attack, step)
    strays_first = bool(state.holds) and edition(state).shot_strays_first(state)
    if strays_first:
        aimed, target = target, edition(state).struck(table, state, attacker, target, attack)
        if target is not aimed:
            defence = armor_class(state, target, attacker, attack, step.flags, table.listening)
    if CONFUSED in target.conditions:
        target.set_counter(f"attacked by {attacker.name}", 1)
    outcome: int = SUCCESS
    if attack.automatic:
        table.note(SWARMS, attacker, target)
    elif state.holds and (shield := edition(state).shelter_of(table, state, target, attacker)):
        target, defence, outcome = roll_past_shelter(table, state, ATTACK_ROLL, step, bonus, shield)
        if outcome != FAILURE and is_concealed(table, state, attacker, target, attack.range > 0):
            outcome = FAILURE
    else:
        outcome = _roll(table, state, attacker, target, attack, bonus, defence)
        if outcome != FAILURE and state.holds and not strays_first:
            target = edition(state).struck(table, state, attacker, target, attack)
        if outcome != FAILURE and "opportunity" in step.flags:
            target = struck_in_a_rush(table, state, attacker, target, step.flags)
        if outcome != FAILURE and is_concealed(table, state, attacker, target, attack.range > 0):
            outcome = FAILURE
    if attack.thrown and BORROWED not in step.flags:
        attacker.wielding = tuple([held for held in attacker.wielding if held != attack.name])
    if outcome == FAILURE:
        table.note(MISS, attacker, target)
        if not attack.range and handlers_of(target).all:
            edition(state).after_miss(state, attacker, target)
    elif not (attack.range and push_warding_off(state, attacker, target, attack)):
        critical = outcome == THREAT and _confirms(table, state, attacker, target, bonus, defence)
        _hit(table, state, attacker, target, attack, step, critical)
    if not attack.range:
        spend_feint(attacker, target)
    if attacker.effects:
        end_invisibility(table, state, attacker)


def _roll(
    table: Table,
    state: State,
    attacker: Combatant,
    target: Combatant,
    attack: Attack,
    bonus: Tally,
    defence: Tally,
) -> int:
    for handler in handlers_of(attacker).all:
        if handler.rule.rolls_attack(attacker, target, attack):
            strike = Step(STRIKE_STEP, attacker.name, target.name, attack=attack)
            outcome = handler.rule.roll_attack(table, state, strike, bonus, defence)
            return past_images(table, state, attacker, target, outcome)
    return roll_to_hit(table, state, ATTACK_ROLL, attacker, target, bonus, defence, attack.threat)


def _confirms(
    table: Table, state: State, attacker: Combatant, target: Combatant, bonus: Tally, defence: Tally
) -> bool:
    if is_immune_to_criticals(state, target):
        table.note(NO_CRITICAL, attacker, target)
        return False
    if edition(state).critical_is_maximum():
        return 20 + bonus.total >= defence.total
    add_bonuses(bonus, attacker, "confirm-critical")
    edition(state).adjust_confirmation(bonus, target)
    return bool(table.check(CONFIRM, attacker, bonus, defence, target))


def _hit(
    table: Table,
    state: State,
    attacker: Combatant,
    target: Combatant,
    attack: Attack,
    step: Step,
    critical: bool,
) -> None:
    table.note(HIT, attacker, target, weapon=attack.name, critical=critical)
    for handler in handlers_of(target).all:
        landed = Step(step.name, step.actor, target.name, step.flags, attack)
        if handler.rule.foils_hit(table, state, handler.feature, landed):
            return
    was_standing = is_conscious(target)
    sneak = (
        None
        if attack.automatic or target.name != step.target
        else sneak_dice(table, state, attacker, target, attack, step.flags)
    )
    if attack.touch and not is_held(attack):  # damage reduction does not stop a touch
        attack = replace(attack, qualities=attack.qualities | {UNREDUCED})
    taken = deal_weapon_damage(table, state, attacker, target, attack, step.flags, critical, sneak)
    remind_of_hit(table, attacker, target, attack)
    if attacker.name == state.turn.actor:
        state.turn.hits = (*state.turn.hits, (target.name, attack.name))
    if attack.trips and is_conscious(target):
        trip = Action("trip", target.name, attack.name)
        state.push(
            Step(MANOEUVRE_STEP, attacker.name, target.name, step.flags | {ON_A_HIT}, attack, trip)
        )
    flags = step.flags
    if was_standing and not is_conscious(target):
        flags = flags | {FELLED}
    if critical:
        flags = flags | {CRITICAL_HIT}
    if sneak is not None:
        flags = flags | {SNEAK_HIT}
    if not taken:
        flags = flags | {STOPPED_SHORT}
    if flags is not step.flags or target.name != step.target:
        step = Step(step.name, step.actor, target.name, flags, attack, penalty=step.penalty)
    depth = len(state.pending)
    edition(state).after_hit(table, state, attacker, target, step)
    push_after_hit(state, attacker, target, step, depth)


def follow_hold_damage(state: State, step: Step, taken: int) -> None:
    """Push what rides on a limb, such as its poison, where a hold has dealt that limb's damage."""
    attacker, target = state.get(step.actor), state.get(step.target)
    flags = NO_FLAGS if taken else frozenset([STOPPED_SHORT])
    dealt = Step(step.name, step.actor, step.target, flags, step.attack)
    push_after_hit(state, attacker, target, dealt, len(state.pending))
