"""What a creature has in hand, and drawing, dropping and picking up."""

from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.register import Note, Seen, rule
from tussle.engine.state import LooseItem, State
from tussle.engine.table import Table
from tussle.model.attacks import NATURAL, TWO_HANDED, UNARMED, UNARMED_STRIKE, Attack
from tussle.model.creature import Creature
from tussle.model.sizes import size_modifier, unarmed_dice

WEAPONS: Final = rule("core.weapons")
DRAWS: Final = Note(WEAPONS, "draws", seen=Seen("weapon"))
DROPS: Final = Note(WEAPONS, "drops", seen=Seen("weapon"))

# Marks a turn in which a move has been made, and no weapon drawn as part of it.
DRAW_ON_THE_MOVE: Final = "draw-on-the-move"
SHIELD_SLUNG: Final = "shield slung"  # a counter: its shield takes no hand
_WORN: Final = frozenset(["armor spikes", "spiked gauntlet"])


def is_held(attack: Attack) -> bool:
    """Whether the attack needs a weapon in hand."""
    return attack.grip != NATURAL and attack.grip != UNARMED and attack.name not in _WORN


def at_hand(combatant: Combatant, attack: Attack) -> bool:
    return not is_held(attack) or attack.name in combatant.wielding


def has_spare_weapon(combatant: Combatant) -> bool:
    creature = combatant.creature
    for routine in (creature.attacks, *creature.routines):
        for attack in routine:
            if not at_hand(combatant, attack):
                return True
    return False


def all_attacks(creature: Creature) -> list[Attack]:
    """Each of its attacks once, at its best bonus, the single attacks first."""
    found: dict[tuple[str, bool], Attack] = {}
    for routine in (creature.attacks, *creature.routines):
        for attack in routine:
            found.setdefault((attack.name, attack.range > 0), attack)
    return list(found.values())


def find_attack(creature: Creature, name: str, ranged: bool = False) -> Attack | None:
    """By name. `ranged` picks between a weapon's two uses, where it has both."""
    for attack in creature.attacks:
        if attack.name == name and (attack.range > 0) == ranged:
            return attack
    named = [attack for attack in all_attacks(creature) if attack.name == name]
    if named:
        return next((attack for attack in named if (attack.range > 0) == ranged), named[0])
    return unarmed_strike(creature) if name == UNARMED_STRIKE else None


def unarmed_strike(creature: Creature) -> Attack:
    """The printed one, or the one that its figures give."""
    for attack in all_attacks(creature):
        if attack.grip == UNARMED:
            return attack
    strength = creature.modifier("str")
    return Attack(
        UNARMED_STRIKE,
        creature.bab + strength + size_modifier(creature.size),
        unarmed_dice(creature.size).plus(strength),
        UNARMED,
        nonlethal=not fights_unarmed(creature),
        qualities=frozenset(["bludgeoning"]),
    )


def fights_unarmed(creature: Creature) -> bool:
    return "improved unarmed strike" in creature.feats or "monk" in creature.traits


def is_armed_with(combatant: Combatant, attack: Attack) -> bool:
    """Whether it is a melee attack at hand that threatens."""
    if attack.range or attack.automatic or not at_hand(combatant, attack):
        return False
    return attack.grip != UNARMED or fights_unarmed(combatant.creature)


def is_unarmed(combatant: Combatant) -> bool:
    """With nothing in hand, and no limb that counts as a weapon."""
    if combatant.wielding or fights_unarmed(combatant.creature):
        return False
    return not any(is_armed_with(combatant, each) for each in all_attacks(combatant.creature))


def held_weapons(creature: Creature) -> list[str]:
    """The names of all that it may hold."""
    return list(dict.fromkeys([attack.name for attack in all_attacks(creature) if is_held(attack)]))


def first_weapons(creature: Creature) -> tuple[str, ...]:
    """What it holds unless told otherwise: the weapons of its first attack."""
    for first in (creature.attacks or all_attacks(creature))[:1]:
        routine = next((r for r in creature.routines if r and r[0].name == first.name), (first,))
        return tuple(dict.fromkeys([attack.name for attack in routine if is_held(attack)]))
    return ()


def hands_for(combatant: Combatant, name: str) -> int:
    attack = find_attack(combatant.creature, name)
    return 2 if attack is not None and attack.grip == TWO_HANDED else 1


def free_hands(combatant: Combatant) -> int:
    return max(0, 2 - sum([hands_for(combatant, name) for name in combatant.wielding]))


def has_shield(combatant: Combatant) -> bool:
    """One that takes a hand, as a buckler or a spell does not."""
    return not combatant.counter(SHIELD_SLUNG) and any(
        part.type == "shield" and "buckler" not in part.source and "spell" not in part.source
        for part in combatant.creature.ac_parts
    )


def lost_item(state: State, owner: Combatant, name: str) -> LooseItem | None:
    for item in state.items:
        if item.owner == owner.name and item.name == name:
            return item
    return None


def lose(state: State, owner: Combatant, name: str, to: Combatant | None = None) -> None:
    """It falls in its owner's square, or ends in the hands of `to`."""
    owner.wielding = tuple([held for held in owner.wielding if held != name])
    item = LooseItem(name, owner.name, (owner.x, owner.y), "" if to is None else to.name)
    state.items = (*state.items, item)


def drop(table: Table, state: State, combatant: Combatant, name: str) -> None:
    lose(state, combatant, name)
    table.note(DROPS, combatant, weapon=name)


def take_in_hand(table: Table, state: State, combatant: Combatant, name: str) -> None:
    """Drops, which is free, whatever is in the way."""
    while combatant.wielding and free_hands(combatant) < hands_for(combatant, name):
        drop(table, state, combatant, combatant.wielding[0])
    combatant.wielding = (*combatant.wielding, name)
    table.note(DRAWS, combatant, weapon=name)
