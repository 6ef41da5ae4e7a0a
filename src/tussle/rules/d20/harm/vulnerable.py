"""Whether a weapon could do anything at all to a foe, reckoned from the printed figures."""

from typing import Final

from tussle.engine.combatant import Combatant
from tussle.model.attacks import Attack
from tussle.model.effects import INJURY
from tussle.model.features import ON_HIT
from tussle.rules.d20.feature_rule import handlers_of, has_feature
from tussle.rules.d20.harm.swarms_and_incorporeal import is_incorporeal, swarm_halves

_MOST_HELP: Final = 20  # damage that one of these may add, beyond what is printed
_ADDING_DAMAGE: Final = frozenset(
    [
        *("arcane strike", "deadly aim", "favoured enemy", "penetrating strike", "rage"),
        *("smite evil", "smite good", "vital strike"),
    ]
)


def reduction_against(weapon: Attack, foe: Combatant) -> int:
    holding = [
        each
        for each in foe.creature.reductions
        if not any(needed <= weapon.qualities for needed in each.bypass)
    ]
    return max([each.amount for each in holding], default=0)


def can_hurt(actor: Combatant, weapon: Attack, foe: Combatant, vitals: bool = True) -> bool:
    """Whether even its best hit could do anything. `vitals` counts criticals and sneak attack."""
    own, theirs = actor.creature, foe.creature
    ghostly = is_incorporeal(foe) and not is_incorporeal(actor)
    if ghostly and weapon.qualities.isdisjoint(["magic", "ghost touch"]):
        return bool(weapon.energy and weapon.touch) or _is_enchanted(actor)
    if any(part.energy not in theirs.immunities for part in weapon.extra):
        return True
    if not swarm_halves(foe, weapon):
        return False
    if not weapon.damage.maximum() or own.grab is not None or _delivers(actor, weapon):
        return True
    if weapon.energy:
        return weapon.energy not in theirs.immunities
    most = weapon.damage.maximum() + _help(actor)
    most += 2 * max(2, own.bab) if has_feature(actor, "power attack") else 0
    most = max(1, most)
    if vitals:
        most *= weapon.multiplier
        most += 0 if own.sneak_attack is None else own.sneak_attack.maximum()
    return most > reduction_against(weapon, foe)


def _help(actor: Combatant) -> int:
    """The most damage that its features and the effects on it could add."""
    most = 0 if _ADDING_DAMAGE.isdisjoint(handlers_of(actor).kinds) else _MOST_HELP
    for active in actor.effects:
        for each in active.effect.modifiers:
            if each.amount > 0 and each.stat == "size":
                most += _MOST_HELP
            elif each.amount > 0 and (each.stat == "str" or "damage" in each.stat):
                most += each.amount
    return most


def _is_enchanted(actor: Combatant) -> bool:
    bonuses = [each for active in actor.effects for each in active.effect.modifiers]
    magic = any(each.stat == "damage" and each.type == "enhancement" for each in bonuses)
    return magic or has_feature(actor, "arcane strike")


def _delivers(actor: Combatant, weapon: Attack) -> bool:
    """Something that needs no wound, such as paralysis."""
    return any(
        each.trigger == ON_HIT and (weapon.name in each.limbs or not each.limbs)
        for each in actor.creature.features
        if each.effect is not None and INJURY not in each.effect.tags
    )
