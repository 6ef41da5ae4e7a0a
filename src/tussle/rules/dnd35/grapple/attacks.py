"""Attack rolls in a grapple: which weapons serve, how often, and at what penalty."""

from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.edition import Refusal
from tussle.engine.register import rule
from tussle.engine.state import State
from tussle.engine.steps import Step
from tussle.engine.table import Table
from tussle.engine.tally import Tally
from tussle.model.action import Action
from tussle.model.attacks import LIGHT, NATURAL, UNARMED, UNARMED_STRIKE, Attack
from tussle.rules.d20.actions import attack, full_attack
from tussle.rules.d20.attack.attack_roll import BORROWED, MANOEUVRE_STEP, STRIKE_STEP
from tussle.rules.d20.attack.routine import REPLACED, next_swing
from tussle.rules.d20.attack.targeting import reach_refusal, weapon_of
from tussle.rules.d20.body.stances import fight_defensively
from tussle.rules.d20.body.weapons import all_attacks, at_hand, find_attack, is_held
from tussle.rules.dnd35.grapple.check import LIMB_HOLD
from tussle.rules.dnd35.grapple.hold_damage import LIMB_DAMAGE, LIMB_USED
from tussle.rules.dnd35.grapple.holds import (
    are_fellows,
    grapple_of,
    gullet_around,
    is_grappling,
    pin_by,
    pins_on,
)
from tussle.rules.dnd35.grapple.iteratives import (
    ESCAPED,
    GRABBED,
    MID_ROUTINE,
    count_refusal,
    has_natural_weapons,
    spend_action,
)
from tussle.rules.dnd35.grapple.pins import PINNING
from tussle.rules.dnd35.grapple.rakes import RAKE_FLAG, push_rakes_after_routine

GRAPPLE_ATTACK: Final = rule("grapple.attack")
MANOEUVRE: Final = rule("grapple.manoeuvre")
NATURAL_WEAPON: Final = rule("grab.natural-weapon")

_AFTER_GRAB: Final = "natural-attacks-after-grab"
_REPEATS: Final = "natural-weapon-repeats"
_SPENDS: Final = "grab-damage-spends-weapon"
_FOUGHT_WITH: Final = "fought with "  # marks the turn, followed by the weapon's name
_PENALISED: Final = (STRIKE_STEP, MANOEUVRE_STEP)


def serves_in_grapple(attack: Attack) -> bool:
    return not attack.range and attack.grip in (LIGHT, NATURAL, UNARMED)


def _limbs_named(combatant: Combatant, name: str) -> int:
    routines = combatant.creature.routines
    return max([1, *[[swing.name for swing in swings].count(name) for swings in routines]])


def _limbs_holding(state: State, combatant: Combatant, name: str, before: int) -> int:
    """Those that took hold before that turn."""
    grab = combatant.creature.grab
    holds = [
        hold
        for hold in state.holds
        if hold.holder == combatant.name and hold.limb_only and hold.limb == name
    ]
    return len([hold for hold in holds if hold.since < before]) * (grab.hits if grab else 1)


def is_limb_free(state: State, combatant: Combatant, attack: Attack) -> bool:
    busy = _limbs_holding(state, combatant, attack.name, state.turn_number + 1)
    return not busy or busy < _limbs_named(combatant, attack.name)


def _busy_limb_refusal(state: State, actor: Combatant, weapon: Attack) -> Refusal | None:
    """A limb that took hold in this turn is among the attacks made already."""
    busy = _limbs_holding(state, actor, weapon.name, state.turn_number)
    used = busy + state.turn.made.count(weapon.name)
    if is_limb_free(state, actor, weapon) and (not busy or used < _limbs_named(actor, weapon.name)):
        return None
    return Refusal(LIMB_HOLD, "limb-is-holding", actor=actor.name, weapon=weapon.name)


def _weapon_refusal(
    state: State, actor: Combatant, target: Combatant, weapon: Attack, because: str
) -> Refusal | None:
    """For one who is grappling."""
    if not serves_in_grapple(weapon):
        return Refusal(because, "too-big-for-grapple", weapon=weapon.name)
    if not at_hand(actor, weapon):
        return reach_refusal(state, actor, target, weapon)
    return None


def can_strike(
    state: State, attacker: Combatant, target: Combatant, attack: Attack, step: Step
) -> bool:
    gullet = gullet_around(state, target)
    if gullet is not None or not is_limb_free(state, attacker, attack):
        return False
    if not is_grappling(state, attacker):
        return True
    if pins_on(state, attacker) or not are_fellows(state, attacker, target):
        return False
    bare = BORROWED in step.flags or (step.name == MANOEUVRE_STEP and not is_held(attack))
    return serves_in_grapple(attack) and (bare or pin_by(state, attacker) is None)


def add_grapple_penalty(tally: Tally, state: State, attacker: Combatant, step: Step) -> None:
    penalised = step.name in _PENALISED and RAKE_FLAG not in step.flags
    if penalised and (BORROWED in step.flags or is_grappling(state, attacker)):
        tally.add("in a grapple", -4, GRAPPLE_ATTACK, _setting_behind(state, step.attack))


def _setting_behind(state: State, weapon: Attack | None) -> str:
    """The one without which this natural weapon could not be striking now."""
    if weapon is None or weapon.grip != NATURAL:
        return ""
    if GRABBED in state.turn.marks:
        return _AFTER_GRAB
    if LIMB_USED in state.turn.marks:
        return _SPENDS
    return _REPEATS if state.turn.made.count(weapon.name) > 1 else ""


def _continues_routine(state: State, weapon: Attack) -> bool:
    grabbed = weapon.grip == NATURAL and GRABBED in state.turn.marks
    return grabbed and state.settings[_AFTER_GRAB] == "continue"


def _ended_by_grab(state: State, weapon: Attack) -> bool:
    """The routine does not take up again when the victim falls; after an escape it may."""
    marks = state.turn.marks
    grabbed = weapon.grip == NATURAL and GRABBED in marks and ESCAPED not in marks
    return grabbed and state.settings[_AFTER_GRAB] == "none"


def _natural_refusal(state: State, actor: Combatant, weapon: Attack) -> Refusal | None:
    turn, settings = state.turn, state.settings
    if GRABBED in turn.marks:
        return Refusal(MID_ROUTINE, "grab-ends-routine", _AFTER_GRAB, actor=actor.name)
    if LIMB_USED in turn.marks and settings[_SPENDS] == "yes":
        return Refusal(LIMB_DAMAGE, "limb-was-the-weapon", _SPENDS, actor=actor.name)
    for name in turn.made:
        earlier = find_attack(actor.creature, name)
        repeats = name == weapon.name and settings[_REPEATS] == "each-iterative"
        if earlier is not None and earlier.grip == NATURAL and not repeats:
            return Refusal(NATURAL_WEAPON, "one-natural-weapon", _REPEATS, actor=actor.name)
    return None


def attack_refusal(
    state: State, actor: Combatant, target: Combatant, weapon: Attack
) -> Refusal | None:
    """For one who is grappling."""
    if pin_by(state, actor) is not None:
        return Refusal(PINNING, "busy-pinning", actor=actor.name)
    refused = _weapon_refusal(state, actor, target, weapon, GRAPPLE_ATTACK)
    refused = refused or _busy_limb_refusal(state, actor, weapon)
    if refused is not None:
        return refused
    if _continues_routine(state, weapon) and next_swing(state, actor, weapon.name, False):
        return None
    if weapon.grip == NATURAL:
        refused = _natural_refusal(state, actor, weapon)
    marks = state.turn.marks - {_FOUGHT_WITH + weapon.name}
    if refused is None and any(mark.startswith(_FOUGHT_WITH) for mark in marks):
        return Refusal(GRAPPLE_ATTACK, "no-two-weapons")
    return refused or count_refusal(state, actor)


class AttackAction(attack.AttackAction):
    """In a grapple the printed routine gives way to the series of grapple actions."""

    def candidates(self, state: State, actor: Combatant) -> list[Action]:
        found = super().candidates(state, actor)
        if is_grappling(state, actor) and not has_natural_weapons(actor.creature):
            for other in grapple_of(state, actor)[1:]:
                punch = Action(self.kind, other.name, UNARMED_STRIKE)
                if other.side != actor.side and punch not in found:
                    found.append(punch)
        return found

    def refusal(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        if not state.holds and GRABBED not in state.turn.marks:
            return super().refusal(state, actor, action)
        weapon = weapon_of(actor, action)
        assert weapon is not None
        if is_grappling(state, actor):
            return attack_refusal(state, actor, state.get(action.target), weapon)
        if _ended_by_grab(state, weapon):
            return Refusal(MID_ROUTINE, "grab-ends-routine", _AFTER_GRAB, actor=actor.name)
        return _busy_limb_refusal(state, actor, weapon) or super().refusal(state, actor, action)

    def perform(self, table: Table, state: State, actor: Combatant, action: Action) -> None:
        weapon = weapon_of(actor, action) if is_grappling(state, actor) else None
        if weapon is None or _continues_routine(state, weapon):
            super().perform(table, state, actor, action)
            return
        state.turn.mark(_FOUGHT_WITH + weapon.name)
        penalty = spend_action(state, actor, weapon.name if weapon.grip == NATURAL else REPLACED)
        if "defensively" in action.options:
            fight_defensively(table, actor)
        flags = action.options
        state.push(Step(STRIKE_STEP, actor.name, action.target, flags, weapon, penalty=penalty))


class FullAttackAction(full_attack.FullAttackAction):
    """In a grapple: every attack of the routine that is allowed there, and then the rakes."""

    def refusal(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        if not state.holds or not state.holds_of(actor):
            return super().refusal(state, actor, action)
        target, grappling = state.get(action.target), is_grappling(state, actor)
        refusals = [
            attack_refusal(state, actor, target, swing)
            if grappling
            else _busy_limb_refusal(state, actor, swing)
            or reach_refusal(state, actor, target, swing)
            for swing in actor.creature.routines[action.amount]
        ]
        return refusals[0] if refusals and all(refusals) else None

    def perform(self, table: Table, state: State, actor: Combatant, action: Action) -> None:
        if actor.creature.rakes:
            push_rakes_after_routine(state, actor, action)
        super().perform(table, state, actor, action)


def close_weapon(state: State, actor: Combatant) -> str:
    """Name a weapon that serves for a manoeuvre in its grapple, if it is in one."""
    if not is_grappling(state, actor):
        return ""
    light = [a.name for a in all_attacks(actor.creature) if a.grip == LIGHT and at_hand(actor, a)]
    return light[0] if light and pin_by(state, actor) is None else UNARMED_STRIKE


def manoeuvre_refusal(
    state: State, actor: Combatant, action: Action, weapon: Attack
) -> Refusal | None:
    if not is_grappling(state, actor):
        return _busy_limb_refusal(state, actor, weapon)
    if pin_by(state, actor) is not None and is_held(weapon):
        return Refusal(PINNING, "busy-pinning", actor=actor.name)
    target = state.get(action.target)
    return _weapon_refusal(state, actor, target, weapon, MANOEUVRE) or count_refusal(state, actor)
