"""The figures that a stat block or a creature file may leave out."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any, Final

from tussle.model.attacks import IMPROVISED, NATURAL, ONE_HANDED, TWO_HANDED, UNARMED, Attack
from tussle.model.creature import Creature
from tussle.model.dice import Dice
from tussle.model.sizes import size_modifier, usual_reach, usual_space
from tussle.readers.weapons import WEAPONS, find_weapon
from tussle.rules.dnd35.formulas import grapple_bonus
from tussle.rules.pf1.formulas import base_cmb, base_cmd, manoeuvre_ability

WORN: Final = frozenset(["armor", "shield", "natural"])  # what a touch attack ignores
_ALIGNMENTS: Final = frozenset(["good", "evil", "lawful", "chaotic"])


def cannot_grapple(creature: Creature) -> bool:
    return bool(creature.subtypes & {"swarm", "incorporeal"})


def touch(creature: Creature) -> int:
    if creature.ac_parts:
        return creature.ac - sum(part.amount for part in creature.ac_parts if part.type in WORN)
    return min(creature.ac, 10 + creature.modifier("dex") + size_modifier(creature.size))


def flat_footed(creature: Creature) -> int:
    if creature.ac_parts:
        lost = (part.amount for part in creature.ac_parts if part.type in ("dex", "dodge"))
        return creature.ac - sum(amount for amount in lost if amount > 0)
    return creature.ac - max(creature.modifier("dex"), 0)


def initiative(creature: Creature) -> int:
    return creature.modifier("dex") + (4 if "improved initiative" in creature.feats else 0)


def grapple(creature: Creature) -> int | None:
    """With Improved Grapple, as a stat block prints it."""
    if cannot_grapple(creature):
        return None
    improved = "improved grapple" in creature.feats
    return grapple_bonus(creature.bab, creature.modifier("str"), creature.size, improved)


def cmb(creature: Creature) -> int | None:
    """The base figure, without grab's or the feats' bonuses to a grapple."""
    if "swarm" in creature.subtypes:
        return None
    agile = "agile maneuvers" in creature.feats or "incorporeal" in creature.subtypes
    ability = manoeuvre_ability(creature.size, agile)
    return base_cmb(creature.bab, creature.modifier(ability), creature.size)


def cmd(creature: Creature) -> int | None:
    if "swarm" in creature.subtypes:
        return None
    counted = WORN | {"dex", "size"}
    other = sum(part.amount for part in creature.ac_parts if part.type not in counted)
    trained = "defensive combat training" in creature.feats
    bab = creature.hit_dice if trained else creature.bab
    return base_cmd(bab, creature.modifier("str"), creature.modifier("dex"), creature.size, other)


def space(creature: Creature) -> int:
    return 10 if "swarm" in creature.subtypes else usual_space(creature.size)


def reach(creature: Creature) -> int:
    return 0 if "swarm" in creature.subtypes else usual_reach(creature.size, creature.quadruped)


FORMULAS: Final = {
    formula.__name__: formula
    for formula in (touch, flat_footed, initiative, grapple, cmb, cmd, space, reach)
}


def derive(creature: Creature, figures: Iterable[str]) -> Creature:
    """The creature with the named fields, any of `FORMULAS`, worked out from its others."""
    values: dict[str, Any] = {figure: FORMULAS[figure](creature) for figure in figures}
    return replace(creature, **values)


def single_attacks(routines: Iterable[Iterable[Attack]]) -> tuple[Attack, ...]:
    """The best swing of each weapon in the routines, in the printed order."""
    best: dict[tuple[str, bool], Attack] = {}
    for routine in routines:
        for swing in routine:
            key = (swing.name, bool(swing.range))
            if key not in best or swing.bonus > best[key].bonus:
                best[key] = swing
    return tuple(best.values())


def rake(bonus: int, damage: Dice, count: int = 2) -> tuple[Attack, ...]:
    return (Attack("rake", bonus, damage, qualities=WEAPONS["rake"].wounds),) * count


def default_rakes(creature: Creature) -> tuple[Attack, ...]:
    """grab.rake without figures: the primary bonus less Weapon Focus, and half Strength."""
    natural = [attack for attack in creature.attacks if attack.grip == NATURAL and not attack.range]
    if not natural:
        return ()
    primary = natural[0]
    claw = next((attack for attack in natural if attack.name in ("claw", "talon")), primary)
    focused = any(feat.startswith(f"weapon focus ({primary.name}") for feat in creature.feats)
    damage = replace(claw.damage, bonus=_share(creature.modifier("str"), 1))
    return rake(primary.bonus - focused, damage)


def fit_attacks(creature: Creature) -> Creature:
    """Fill in what each attack owes to its owner: finesse, Strength's share, and qualities."""

    def fit(swings: tuple[Attack, ...]) -> tuple[Attack, ...]:
        fitted = {swing: _fitted(swing, creature) for swing in set(swings)}
        return tuple(fitted[swing] for swing in swings)

    return replace(
        creature,
        attacks=fit(creature.attacks),
        routines=tuple(fit(routine) for routine in creature.routines),
        rakes=fit(creature.rakes),
    )


def _fitted(attack: Attack, creature: Creature) -> Attack:
    qualities = attack.qualities | (creature.subtypes & _ALIGNMENTS)
    if attack.grip == NATURAL:  # natural weapons pierce the reduction that their owner has
        needed = {q for each in creature.reductions for way in each.bypass for q in way}
        qualities |= needed & {"magic", "epic"} | ({"magic"} if "epic" in needed else set())
    found = find_weapon(attack.name)
    # A tray or a pan, which a block names as it would a limb.
    odd = found is None and creature.type == "humanoid" and attack.grip != UNARMED
    if "catch off-guard" in creature.feats and (odd or IMPROVISED in attack.name):
        qualities |= {IMPROVISED}
    nimble = found[0].finesse if found else attack.grip == NATURAL
    trained = any(feat.startswith("weapon finesse") for feat in creature.feats)
    finesse = "incorporeal" in creature.subtypes or (
        nimble and trained and creature.modifier("dex") > creature.modifier("str")
    )
    shortened = creature.rules == "pf1" and attack.name.endswith("spiked chain")
    return replace(
        attack,
        qualities=qualities,
        reach_weapon=attack.reach_weapon and not shortened,
        touch=attack.touch or attack.name == "net",
        finesse=attack.finesse or (finesse and not attack.range),
        strength=_strength_halves(attack, creature),
    )


def _strength_halves(attack: Attack, creature: Creature) -> int:
    if attack.automatic or attack.energy or not attack.damage.maximum():
        return 0
    if attack.range:
        return 2 if attack.thrown or attack.name == "sling" else 0
    usual = 3 if attack.grip == TWO_HANDED else 2
    if "magic" in attack.qualities:  # the enhancement hides the share
        return usual
    options: tuple[int, ...] = (usual, 2, 1, 3, 0) if attack.grip == NATURAL else (usual, 1)
    # A one-handed weapon may be in both hands, unless the other has a shield.
    if attack.grip == ONE_HANDED and all(part.type != "shield" for part in creature.ac_parts):
        options += (3,)
    modifier = creature.modifier("str")
    return next((each for each in options if _share(modifier, each) == attack.damage.bonus), usual)


def _share(modifier: int, halves: int) -> int:
    """A penalty is never scaled."""
    return modifier if modifier < 0 and halves else modifier * halves // 2
