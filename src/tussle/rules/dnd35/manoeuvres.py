"""Trip and disarm as 3.5 rolls them."""

from dataclasses import replace
from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.register import Choice, Note, Roll, Seen
from tussle.engine.state import State
from tussle.engine.steps import Step
from tussle.engine.table import Table
from tussle.engine.tally import Tally
from tussle.model.action import Action
from tussle.model.attacks import LIGHT, TWO_HANDED, UNARMED, Attack
from tussle.model.sizes import size_modifier
from tussle.rules.d20.actions import disarm, trip
from tussle.rules.d20.actions.disarm import DISARM
from tussle.rules.d20.actions.manoeuvre import Contest
from tussle.rules.d20.actions.trip import TRIP, is_tripping_weapon
from tussle.rules.d20.attack.attack_bonus import BARE_ROLL, attack_bonus
from tussle.rules.d20.attack.attack_roll import (
    MANOEUVRE_STEP,
    ON_A_HIT,
    STRIKE_STEP,
    touches,
)
from tussle.rules.d20.attack.targeting import weapon_of
from tussle.rules.d20.body.checks import ability_bonus
from tussle.rules.d20.body.conditions import PRONE, can_act
from tussle.rules.d20.body.modifiers import current_modifier
from tussle.rules.d20.body.weapons import drop, find_attack, is_held, unarmed_strike
from tussle.rules.d20.feature_rule import add_bonuses

TRIP_TOUCH: Final = Roll(TRIP, "trip-touch", naturals=True)
TRIP_ROLL: Final = Roll(TRIP, "trip")
DISARM_ROLL: Final = Roll(DISARM, "disarm")
COUNTER_TRIP: Final = Choice(TRIP, "counter-trip", reaction=True)
LET_GO: Final = Choice(TRIP, "drop-weapon")
COUNTER_DISARM: Final = Choice(DISARM, "counter-disarm", reaction=True)
SPOILT: Final = Note(DISARM, "disarm-spoilt", seen=Seen())


class Trip(trip.Trip):
    """Made unarmed, which provokes, unless the weapon is one that trips."""

    def weapon(self, actor: Combatant, action: Action) -> Attack:
        weapon = super().weapon(actor, action)
        return weapon if is_tripping_weapon(weapon) else unarmed_strike(actor.creature)

    def provokes(self, actor: Combatant, weapon: Attack) -> bool:
        return not is_tripping_weapon(weapon) and super().provokes(actor, weapon)

    def contest(self, table: Table, state: State, attempt: Step, damage: int) -> Contest:
        actor, target, weapon = state.get(attempt.actor), state.get(attempt.target), attempt.attack
        assert weapon is not None
        if ON_A_HIT not in attempt.flags:
            touch = touch_attack(actor, "touch")
            if is_tripping_weapon(weapon):
                touch = Attack(weapon.name, weapon.bonus, touch=True)
            if not touches(table, state, actor, target, touch, attempt, TRIP_TOUCH):
                return Contest(False, touched=False)
        return Contest(wins_trip(table, state, actor, target))

    def succeed(self, table: Table, state: State, attempt: Step, contest: Contest) -> None:
        actor, flags = state.get(attempt.actor), attempt.flags
        weapon = weapon_of(actor, Action("attack"))
        follows_up = "improved trip" in actor.creature.feats and ON_A_HIT not in flags
        if follows_up and weapon is not None and not weapon.range:
            state.push(
                Step(
                    STRIKE_STEP, actor.name, attempt.target, flags, weapon, penalty=attempt.penalty
                )
            )
        super().succeed(table, state, attempt, contest)

    def fail(self, table: Table, state: State, attempt: Step, contest: Contest) -> None:
        """The defender may try to trip it in return."""
        actor, target, weapon = state.get(attempt.actor), state.get(attempt.target), attempt.attack
        assert weapon is not None
        if not contest.touched or ON_A_HIT in attempt.flags or PRONE in actor.conditions:
            return
        if not can_act(target) or trip.cannot_be_tripped(target, actor):
            return
        if not table.agrees(COUNTER_TRIP, target, actor) or not wins_trip(
            table, state, target, actor
        ):
            return
        if (
            is_tripping_weapon(weapon)
            and table.choose(LET_GO, actor, ["no", "yes"], target) == "yes"
        ):
            drop(table, state, actor, weapon.name)
        else:
            trip.knock_down(table, state, target, actor)


def touch_attack(combatant: Combatant, name: str) -> Attack:
    """A melee touch attack with bare hands."""
    creature = combatant.creature
    bonus = creature.bab + creature.modifier("str") + size_modifier(creature.size)
    return Attack(name, bonus, touch=True)


def wins_trip(
    table: Table, state: State, actor: Combatant, target: Combatant, roll: Roll = TRIP_ROLL
) -> bool:
    """Strength against the better of Strength and Dexterity."""
    attack = ability_bonus(state, actor, "str", table.listening)
    attack.add("size", 4 * actor.size, TRIP)
    add_bonuses(attack, actor, "trip")
    nimble = current_modifier(state, target, "dex") > current_modifier(state, target, "str")
    defence = ability_bonus(state, target, "dex" if nimble else "str", table.listening)
    defence.add("size", 4 * target.size, TRIP)
    if target.creature.quadruped or "stability" in target.creature.traits:
        defence.add("stability", 4, TRIP)
    return table.opposed(roll, actor, attack, target, defence)


def disarm_bonus(
    table: Table, state: State, who: Combatant, foe: Combatant, weapon: Attack, step: Step
) -> Tally:
    # Holding on to a bow is no shot, so nothing about shooting bears on it.
    gripped = replace(weapon, range=0, finesse=True) if weapon.range else weapon
    bonus = attack_bonus(state, who, foe, gripped, step, table.listening)
    if weapon.grip == TWO_HANDED and not weapon.range:
        bonus.add("two-handed weapon", 4, DISARM)
    elif weapon.grip in (LIGHT, UNARMED) or weapon.range:
        bonus.add("not a melee weapon" if weapon.range else "light weapon", -4, DISARM)
    bonus.add("size", 4 * max(0, who.size - foe.size), DISARM)
    return bonus


def _wins_disarm(
    table: Table, state: State, actor: Combatant, target: Combatant, step: Step
) -> bool:
    assert step.attack is not None
    attack = disarm_bonus(table, state, actor, target, step.attack, step)
    add_bonuses(attack, actor, "disarm")
    held = find_attack(target.creature, target.wielding[0]) or unarmed_strike(target.creature)
    defence = disarm_bonus(table, state, target, actor, held, Step(BARE_ROLL, attack=held))
    return table.opposed(DISARM_ROLL, actor, attack, target, defence)


class Disarm(disarm.Disarm):
    def contest(self, table: Table, state: State, attempt: Step, damage: int) -> Contest:
        actor, target = state.get(attempt.actor), state.get(attempt.target)
        if damage:
            table.note(SPOILT, actor, target)
            return Contest(False, touched=False)
        return Contest(_wins_disarm(table, state, actor, target, attempt))

    def fail(self, table: Table, state: State, attempt: Step, contest: Contest) -> None:
        """The defender may try to disarm it in return."""
        actor, target, weapon = state.get(attempt.actor), state.get(attempt.target), attempt.attack
        assert weapon is not None
        exposed = (
            contest.touched and is_held(weapon) and "improved disarm" not in actor.creature.feats
        )
        if exposed and can_act(target) and table.agrees(COUNTER_DISARM, target, actor):
            theirs = find_attack(target.creature, target.wielding[0]) or unarmed_strike(
                target.creature
            )
            if _wins_disarm(table, state, target, actor, Step(MANOEUVRE_STEP, attack=theirs)):
                disarm.knock_away(table, state, target, actor, weapon.name, False)
