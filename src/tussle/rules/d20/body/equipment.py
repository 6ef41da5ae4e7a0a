"""The hardness and hit points of weapons, shields and armour, and what damage does to them.

A stat block names an item and no more, so the books' row for it is picked by its name and grip.
"""

from dataclasses import replace
from typing import Final

from tussle.engine.combatant import Combatant
from tussle.model.action import Action
from tussle.model.attacks import LIGHT, ONE_HANDED, TWO_HANDED, Attack
from tussle.model.creature import Creature
from tussle.model.effects import Modifier
from tussle.rules.d20.body.spellbook import spell_of
from tussle.rules.d20.body.weapons import find_attack

SHIELD: Final = "shield"
ARMOR: Final = "armor"
POUCH: Final = "component-pouch"
SYMBOL: Final = "holy-symbol"
# Their hardness and hit points: thin leather, and half an inch of wood.
CARRIED: Final = {POUCH: (2, 1), SYMBOL: (5, 5)}
_BY_THE_SYMBOL: Final = ("channel", "turn undead", "rebuke undead", "command undead")
METAL: Final = "metal"

_BLADES: Final = (
    *("sword", "dagger", "knife", "rapier", "scimitar", "falchion", "kukri", "blade"),
    *("katana", "cutlass", "sai", "chain"),
)
_METAL_HAFTED: Final = ("mace",)
_WITHOUT_METAL: Final = ("club", "staff", "bow", "sling", "sap", "whip", "net", "nunchaku", "rock")
_SOFT_ARMOR: Final = ("padded", "leather", "hide")
_BY_GRIP: Final = {LIGHT: 2, ONE_HANDED: 5, TWO_HANDED: 10}  # hit points
# A word of its name, its hardness and its hit points when light and when heavy.
_SHIELDS: Final = [
    ("buckler", 10, 5, 5),
    ("tower", 5, 20, 20),
    ("wood", 5, 7, 15),
    ("", 10, 10, 20),
]
_MOST_FOR_LEATHER: Final = 3  # of an armour bonus


def worn(creature: Creature, kind: str) -> Modifier | None:
    """The part of its AC that a real shield, or suit of armour, gives."""
    for part in creature.ac_parts:
        if part.type == kind and part.amount > 0 and not _is_conjured(part.source):
            return part
    return None


def carries(owner: Combatant, item: str) -> bool:
    """A pouch, if it has a spell that needs one; a symbol, if it channels or turns."""
    creature = owner.creature
    if owner.counter(f"lost {item}"):
        return False
    if item == POUCH:
        eschews = "eschew materials" in creature.feats
        return not eschews and any("M" in each.components for each in creature.spells)
    return any(
        each.kind.startswith(_BY_THE_SYMBOL) and each.kind != "channel resistance"
        for each in creature.features
    )


def gear_lacking(owner: Combatant, action: Action) -> str:
    """What the action needs that has been destroyed, if anything."""
    if owner.counter(f"lost {SYMBOL}") and action.kind.replace("-", " ").startswith(_BY_THE_SYMBOL):
        return SYMBOL
    spell = spell_of(owner, action) if action.kind == "cast" else None
    needed = spell is not None and "M" in spell.components
    return POUCH if needed and owner.counter(f"lost {POUCH}") else ""


def _is_conjured(source: str) -> bool:
    return "spell" in source or "mage armor" in source or "bracers" in source


def _weapon_figures(weapon: Attack) -> tuple[int, int]:
    if weapon.range and not weapon.thrown:
        hardness, hp = 5, 5
    elif weapon.name.endswith(_METAL_HAFTED):
        hardness, hp = 10, 10 if weapon.grip == LIGHT else 20
    else:
        hardness, hp = 10 if weapon.name.endswith(_BLADES) else 5, _BY_GRIP.get(weapon.grip, 5)
    if "adamantine" in weapon.qualities:
        hardness, hp = 20, hp + hp // 3
    return hardness, hp


def figures_of(owner: Combatant, item: str) -> tuple[int, int]:
    """Its hardness, and its hit points when whole. A magic weapon counts as +1."""
    if item in CARRIED:
        return CARRIED[item]
    creature = owner.creature
    weapon, part = find_attack(creature, item), worn(creature, item)
    if part is None:
        assert weapon is not None
        hardness, hp = _weapon_figures(weapon)
    else:
        bonus = owner.counter(f"whole {item}") or part.amount
        if item == ARMOR:
            hardness, hp = 2 if bonus <= _MOST_FOR_LEATHER else 10, 5 * bonus
        else:
            _, hardness, light, heavy = next(row for row in _SHIELDS if row[0] in part.source)
            hp = light if bonus == 1 else heavy
    hp = hp << owner.size if owner.size >= 0 else max(1, hp >> -owner.size)
    if weapon is not None and "magic" in weapon.qualities:
        return hardness + 2, hp + 10
    return hardness, hp


def makings_of(owner: Combatant, item: str) -> frozenset[str]:
    """Whether it is METAL, and whether "magic"."""
    weapon, part = find_attack(owner.creature, item), worn(owner.creature, item)
    if part is not None:
        soft = any(word in part.source for word in ("wood", "tower", *_SOFT_ARMOR))
        metal = not soft and (item == SHIELD or part.amount > _MOST_FOR_LEATHER)
        magic = "+" in part.source
    else:
        metal = weapon is not None and not weapon.name.endswith(_WITHOUT_METAL)
        magic = weapon is not None and "magic" in weapon.qualities
    return frozenset([word for word, holds in ((METAL, metal), ("magic", magic)) if holds])


def _without_ac(creature: Creature, part: Modifier, lost: int) -> Creature:
    parts = [replace(p, amount=p.amount - lost) if p is part else p for p in creature.ac_parts]
    return replace(
        creature,
        ac=creature.ac - lost,
        flat_footed=creature.flat_footed - lost,
        ac_parts=tuple([each for each in parts if each.amount]),
    )


def _swings_after(swings: tuple[Attack, ...], item: str, destroyed: bool) -> tuple[Attack, ...]:
    kept = []
    for swing in swings:
        if swing.name != item:
            kept.append(swing)
        elif not destroyed:
            damage = swing.damage.plus(-2)
            kept.append(
                replace(swing, bonus=swing.bonus - 2, damage=damage, threat=20, multiplier=2)
            )
    return tuple(kept)


def spoil(owner: Combatant, item: str, destroyed: bool) -> None:
    """Take a destroyed item out of its owner's figures, or give a broken one its penalties."""
    if item in CARRIED:
        owner.set_counter(f"lost {item}", int(destroyed))
        return
    creature = owner.creature
    part = worn(creature, item)
    if part is not None:
        owner.set_counter(f"whole {item}", owner.counter(f"whole {item}") or part.amount)
        lost = part.amount if destroyed else part.amount - part.amount // 2
        owner.creature = _without_ac(creature, part, lost)
        return
    routines = [_swings_after(routine, item, destroyed) for routine in creature.routines]
    attacks = _swings_after(creature.attacks, item, destroyed)
    owner.creature = replace(creature, attacks=attacks, routines=tuple([r for r in routines if r]))
    if destroyed:
        owner.wielding = tuple([held for held in owner.wielding if held != item])
