"""The damage of a weapon or a limb, with critical hits and sneak attack."""

from dataclasses import replace
from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.register import Note, Roll, Seen, rule
from tussle.engine.state import State
from tussle.engine.steps import Step
from tussle.engine.table import Table
from tussle.engine.tally import Tally
from tussle.model.attacks import Attack
from tussle.model.dice import Dice
from tussle.model.features import Feature
from tussle.rules.d20.attack.armor_class import why_denied_against
from tussle.rules.d20.attack.attack_bonus import is_nonlethal
from tussle.rules.d20.body.modifiers import (
    PRINTED_FIGURES,
    ability_shift,
    add_modifiers,
    modifiers_on,
)
from tussle.rules.d20.body.restraints import GASEOUS, reductions_of
from tussle.rules.d20.body.special_holds import wrapped_in
from tussle.rules.d20.feature_rule import FEATURE_STEP, Blow, handlers_of
from tussle.rules.d20.harm.damage import DAMAGE_ROLL, hurt, roll_part, wound
from tussle.rules.d20.harm.health import settle_health
from tussle.rules.d20.harm.swarms_and_incorporeal import (
    UNHARMED,
    WHOLE,
    halves_of_attack,
    swarm_halves,
)
from tussle.rules.d20.hooks import edition
from tussle.rules.d20.space.grid import distance
from tussle.rules.d20.space.sight import miss_chance
from tussle.rules.d20.space.threat import flanks

CRITICAL: Final = rule("core.critical")
SNEAK_ATTACK: Final = rule("core.sneak-attack")
DOUBLED: Final = "doubled"  # a flag of a blow
IN_ITS_HOLD: Final = "in-its-hold"  # a flag of what follows its energy damage

SNEAK_ROLL: Final = Roll(SNEAK_ATTACK, "sneak-attack")
NO_SNEAK: Final = Note(SNEAK_ATTACK, "no-sneak-attack", seen=Seen("why"))
NO_CRITICAL: Final = Note(CRITICAL, "immune-to-criticals", seen=Seen())

# Each weapon die, and what it becomes one size up.
_LARGER: Final = {
    (1, 1): (1, 2),
    (1, 2): (1, 3),
    (1, 3): (1, 4),
    (1, 4): (1, 6),
    (1, 6): (1, 8),
    (1, 8): (2, 6),
    (1, 10): (2, 8),
    (2, 6): (3, 6),
    (2, 8): (3, 8),
    (3, 6): (4, 6),
}
_SMALLER: Final = {larger: smaller for smaller, larger in _LARGER.items()}
_SAME_AS: Final = {(1, 12): (2, 6), (2, 4): (1, 8)}


def _is_of(combatant: Combatant, kinds: frozenset[str]) -> bool:
    creature = combatant.creature
    if (
        "critical hits" in creature.immunities
        or "critical hits" in handlers_of(combatant).immunities
        or GASEOUS in combatant.conditions
    ):
        return True
    return creature.type in kinds or not kinds.isdisjoint(creature.subtypes)


def is_immune_to_criticals(state: State, target: Combatant) -> bool:
    return _is_of(target, edition(state).free_from_criticals)


def sneak_dice(
    table: Table,
    state: State,
    attacker: Combatant,
    target: Combatant,
    attack: Attack,
    flags: frozenset[str],
) -> Dice | None:
    dice = attacker.creature.sneak_attack
    if dice is None:
        return None
    flanked = not attack.range and flanks(state, attacker, target, flags)
    if not flanked and why_denied_against(state, target, attacker, attack) is None:
        return None
    if _is_of(target, edition(state).free_from_sneak_attack):
        why = "immune"
    elif miss_chance(state, attacker, target):
        why = "concealed"
    elif attack.range and distance(state, attacker, target) > 30:
        why = "too-far"
    else:
        return dice
    table.note(NO_SNEAK, attacker, target, why=why)
    return None


def _resized(dice: Dice, steps: int) -> Dice:
    shape = _SAME_AS.get((dice.count, dice.sides), (dice.count, dice.sides))
    for _ in range(abs(steps)):
        shape = (_LARGER if steps > 0 else _SMALLER).get(shape, shape)
    return Dice(shape[0], shape[1], dice.bonus)


def _damage_bonus(
    state: State, attacker: Combatant, target: Combatant, attack: Attack, itemised: bool
) -> Tally:
    tally = Tally(attack.name, attack.damage.bonus, itemised)
    modifiers = modifiers_on(state, attacker)
    if modifiers:
        printed = attacker.creature.modifier("str")
        now = printed + ability_shift(state, attacker, "str")
        change = _strength_share(now, attack) - _strength_share(printed, attack)
        tally.add("str change", change, PRINTED_FIGURES)
        add_modifiers(tally, modifiers, "damage")
    for handler in handlers_of(attacker).all:
        handler.rule.adjust_damage(tally, state, attacker, target, attack)
    for handler in handlers_of(target).all:
        handler.rule.adjust_wound(tally, target, attacker)
    return tally


def _strength_share(modifier: int, attack: Attack) -> int:
    """A penalty is never halved or multiplied."""
    return modifier if modifier < 0 and attack.strength else max(0, modifier) * attack.strength // 2


def _pierced(target: Combatant, qualities: frozenset[str], most: int) -> int:
    """The points of its damage reduction that a blow ignores. One with no bypass holds."""
    holding = [
        each
        for each in reductions_of(target)
        if not any(needed <= qualities for needed in each.bypass)
    ]
    whole = max([each.amount for each in holding], default=0)
    left = [max(0, each.amount - most) if each.bypass else each.amount for each in holding]
    return whole - max(left, default=0)


def roll_weapon_damage(
    table: Table, state: State, attacker: Combatant, target: Combatant, attack: Attack
) -> int:
    """For a blow on something that the target has, and not on the target."""
    dice = attack.damage
    if attacker.size != attacker.creature.size:
        dice = _resized(dice, attacker.size - attacker.creature.size)
    bonus = _damage_bonus(state, attacker, target, attack, table.listening)
    return max(1, table.damage(DAMAGE_ROLL, attacker, dice, bonus, None))


def _after_energy(
    state: State, owner: Combatant, target: Combatant, feature: Feature, dealt: int
) -> Step:
    """It notes the hold now, since a grab that follows the blow is played before it."""
    hold = state.hold_between(owner, target)
    flags = frozenset([IN_ITS_HOLD] if hold is not None and hold.holder == owner.name else [])
    return Step(FEATURE_STEP, owner.name, target.name, flags, feature=feature, amounts=(dealt,))


def deal_weapon_damage(
    table: Table,
    state: State,
    attacker: Combatant,
    target: Combatant,
    attack: Attack,
    flags: frozenset[str],
    critical: bool = False,
    sneak: Dice | None = None,
    because: str = "",
) -> int:
    """Roll and apply an attack's damage, and return what got through."""
    dice = attack.damage
    taken = 0
    halves = own_halves = WHOLE
    extra_rolls = extra_bonuses = pierces = 0
    handlers = handlers_of(attacker).all
    if handlers:
        blow = Blow(attack, flags)
        for handler in handlers:
            handler.rule.adjust_blow(blow, state, attacker, target)
        extra_rolls, pierces = blow.extra_rolls, blow.pierces
        extra_bonuses = extra_rolls if blow.repeats_bonus else 0
        attack = blow.attack
        if blow.qualities is not attack.qualities:
            attack = replace(attack, qualities=blow.qualities)
    if target.creature.subtypes and (dice.count or dice.bonus or attack.extra):
        halves = halves_of_attack(table, state, attacker, target, attack)
        if not halves:
            return 0
        own_halves = halves * swarm_halves(target, attack) // WHOLE
    if not own_halves:
        table.note(UNHARMED, attacker, target, why="swarm")
    elif dice.count or dice.bonus:
        if attacker.size != attacker.creature.size:
            dice = _resized(dice, attacker.size - attacker.creature.size)
        bonus = _damage_bonus(state, attacker, target, attack, table.listening)
        extra_dice, extra_bonus = extra_rolls * dice.count, extra_bonuses * bonus.total
        if critical and edition(state).critical_is_maximum():
            bonus.add("critical", dice.count * dice.sides, CRITICAL)
            dice = Dice(0, 0)
        elif critical:
            bonus.add("critical", bonus.total * (attack.multiplier - 1), CRITICAL)
            dice = Dice(dice.count * attack.multiplier, dice.sides)
        if extra_bonus:
            bonus.add("deadly stroke", extra_bonus, "feature.deadly-stroke")
        if extra_dice:
            dice = Dice(dice.count + extra_dice, dice.sides)
        amount = table.damage(DAMAGE_ROLL, attacker, dice, bonus, target)
        if DOUBLED in flags:
            amount *= 2
        nonlethal = is_nonlethal(attack, flags)
        if amount < 1:
            amount = 1
            nonlethal = nonlethal or edition(state).least_damage_is_nonlethal
        if sneak is not None:
            extra = table.tally("sneak attack", sneak.bonus)
            amount += table.damage(SNEAK_ROLL, attacker, sneak, extra, target)
        energy, qualities = attack.energy, attack.qualities
        if pierces and not energy:
            amount += _pierced(target, qualities, pierces)
        wrapped = wrapped_in(state, target) if state.holds else None
        if wrapped is not None and wrapped is not attacker:
            share = amount // 2
            amount -= share
            hurt(
                table, state, attacker, wrapped, share, energy, qualities, nonlethal, "feature.wrap"
            )
        taken = wound(
            table,
            state,
            attacker,
            target,
            amount,
            energy,
            qualities,
            nonlethal,
            because,
            own_halves,
        )
    for part in attack.extra:
        amount = roll_part(table, attacker, target, part)
        dealt = wound(
            table, state, attacker, target, amount, part.energy, because=because, halves=halves
        )
        taken += dealt
        for handler in handlers:
            if dealt and handler.rule.follows_energy(handler.feature, part.energy):
                state.push(_after_energy(state, attacker, target, handler.feature, dealt))
    settle_health(table, state, target)
    return taken
