"""The bonus on an attack roll."""

from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.register import rule
from tussle.engine.state import State
from tussle.engine.steps import Step, StepName
from tussle.engine.tally import Tally
from tussle.model.attacks import NO_INCREMENTS, Attack
from tussle.model.sizes import size_modifier
from tussle.rules.d20.body.conditions import can_act
from tussle.rules.d20.body.modifiers import (
    add_ability_shift,
    add_modifiers,
    add_size_shift,
    modifiers_on,
)
from tussle.rules.d20.feature_rule import handlers_of, is_granted
from tussle.rules.d20.harm.health import NONLETHAL
from tussle.rules.d20.hooks import edition
from tussle.rules.d20.space.grid import distance
from tussle.rules.d20.space.sight import INVISIBILITY, is_unseen
from tussle.rules.d20.space.threat import FLANKING, flanks

ATTACK: Final = rule("core.attack")
FULL_ATTACK: Final = rule("core.full-attack")
RANGED: Final = rule("core.ranged")
CHARGE: Final = rule("core.charge")

# Describes a roll that is made at once, and is never pushed.
BARE_ROLL: Final = StepName("roll")


def range_increment(attacker: Combatant, attack: Attack) -> int:
    feet = attack.range
    for handler in handlers_of(attacker).all:
        feet = handler.rule.range_increment(attack, feet)
    return feet


def longest_range(attacker: Combatant, attack: Attack) -> int:
    if NO_INCREMENTS in attack.qualities:
        return attack.range
    return range_increment(attacker, attack) * (5 if attack.thrown else 10)


def is_nonlethal(attack: Attack, flags: frozenset[str]) -> bool:
    return "nonlethal" in flags or (attack.nonlethal and "lethal" not in flags)


def attack_bonus(
    state: State, attacker: Combatant, target: Combatant, attack: Attack, step: Step, itemised: bool
) -> Tally:
    """For the strike or manoeuvre that `step` describes, by its flags and penalty."""
    if edition(state).replaces_attack_figures:
        return edition(state).own_attack_bonus(state, attacker, target, attack, step, itemised)
    creature = attacker.creature
    ability = "dex" if attack.range or attack.finesse else "str"
    tally = Tally(attack.name, attack.bonus, itemised)
    if itemised:
        tally.explain("base attack", creature.bab)
        tally.explain(ability, creature.modifier(ability))
        tally.explain("size", size_modifier(creature.size))
    add_ability_shift(tally, state, attacker, ability)
    add_size_shift(tally, attacker)
    add_circumstances(tally, state, attacker, target, attack, step)
    return tally


def add_circumstances(
    tally: Tally, state: State, attacker: Combatant, target: Combatant, attack: Attack, step: Step
) -> None:
    """Everything but the creature's own figures, so it serves for a manoeuvre too."""
    flags = step.flags
    tally.add("later attack", step.penalty, FULL_ATTACK)
    add_modifiers(
        tally, modifiers_on(state, attacker), "attack", "" if attack.range else "melee-attack"
    )
    if attack.range:
        increments = max(0, distance(state, attacker, target) - 1) // range_increment(
            attacker, attack
        )
        tally.add("range", -2 * increments, RANGED)
    elif flanks(state, attacker, target, flags):
        tally.add("flanking", 2, FLANKING)
    for handler in handlers_of(attacker).all:
        handler.rule.adjust_attack(tally, state, attacker, target, attack)
    if attack.range and not is_granted(attacker, "shoots-into-melee"):
        sizes = [target.size] if "into-melee" in flags else _friends_near(state, attacker, target)
        if sizes:
            penalty = edition(state).into_melee_penalty(target.size - max(sizes))
            tally.add("into melee", -penalty, RANGED)
    if flags:
        if "charge" in flags:
            tally.add("charge", 2, CHARGE)
        free_choice = attack.name == "unarmed strike" and not attack.nonlethal
        if is_nonlethal(attack, flags) != attack.nonlethal and not free_choice:
            tally.add("lethal" if attack.nonlethal else "nonlethal", -4, NONLETHAL)
    if "invisible" in attacker.conditions and is_unseen(state, target, attacker):
        parried = not attack.range and "blind-fight" in target.creature.feats
        tally.add("invisible", 0 if parried else 2, INVISIBILITY)
    edition(state).adjust_attack(tally, state, attacker, target, step)


def _friends_near(state: State, shooter: Combatant, target: Combatant) -> list[int]:
    """The sizes of the shooter's friends who fight less than 10 ft from the target."""
    return [
        ally.size
        for ally in state.combatants
        if state.grid and ally.side == shooter.side and distance(state, ally, target) <= 5
        if ally is not shooter and ally is not target and can_act(ally)
    ]
