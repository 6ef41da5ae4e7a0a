"""Roughly what a spell is worth against a creature or for it, in hit points."""

from typing import Final

from tussle.engine.combatant import DYING, Combatant
from tussle.engine.memo import Memo
from tussle.engine.state import State
from tussle.model.creature import Creature
from tussle.model.effects import ARCS, BANISHES, ENDS_ON_ATTACK, HALVED, SLAYS, Bond, Effect, Spell
from tussle.model.terrain import TERRAINS
from tussle.rules.d20.actions.spell_release import passes_through
from tussle.rules.d20.body.conditions import can_act, is_conscious
from tussle.rules.d20.body.flying import fly_speed
from tussle.rules.d20.body.immunities import can_affect, is_immune, is_immune_to
from tussle.rules.d20.body.spellbook import caster_level, granted, harms
from tussle.rules.d20.body.variants import variant_for
from tussle.rules.d20.body.wards import alignments_of
from tussle.rules.d20.feature_rule import is_granted
from tussle.rules.d20.harm.control import is_at_peace, resistance_to
from tussle.rules.d20.harm.dispelling import ailments, spells_on
from tussle.rules.d20.harm.lasting import is_under
from tussle.rules.d20.hooks import edition
from tussle.rules.d20.turns.compulsions import fleeing_from
from tussle.rules.d20.turns.rounds import is_standing

_HITS: Final = 0.6  # how often a weapon or a ray is taken to hit
_ROUNDS_AHEAD: Final = 3.0
_PATIENT_FOR: Final = 8  # rounds, after which a power at will is used only for its damage
# The share of a creature's turns that a condition takes from it.
_HINDRANCE: Final = {
    **dict.fromkeys(["paralysed", "petrified", "asleep", "unconscious", "helpless"], 1.3),
    **dict.fromkeys(["stunned", "dazed", "nauseated", "panicked", "cowering"], 1.0),
    "dominated": 2.0,
    "charmed": 1.0,
    **dict.fromkeys(["frightened", "confused", "repelled"], 0.8),
    **dict.fromkeys(["blinded", "slowed", "staggered"], 0.5),
    **dict.fromkeys(["exhausted", "entangled", "prone"], 0.25),
    **dict.fromkeys(["shaken", "sickened", "fatigued"], 0.12),
}
# The share of its bearer's worth that a point of a modifier adds.
_PER_POINT: Final = {
    "attack": 0.08,
    "damage": 0.06,
    "ac": 0.06,
    "saves": 0.02,
    "str": 0.06,
    "dex": 0.02,
    "con": 0.02,
    "extra-attack": 0.4,
    "concealment": 0.012,
    "damage-reduction": 0.06,
}
# The strikes that a spell is good for, less the actions that they cost.
_STRIKES: Final = {"free": 3.0, "move": 2.5, "standard": 1.5}
_WEAPON_WORTH: Final[Memo[float]] = Memo()
_FOR_WEAPONS: Final = frozenset(["attack", "damage", "str", "extra-attack"])


def weapon_worth(creature: Creature, full: bool = True) -> float:
    """Of one round of its attacks."""
    known = _WEAPON_WORTH.get(creature, int(full))
    if known is not None:
        return known
    best = 0.0
    for attack in creature.attacks:
        best = max(best, attack.damage.average())
    for routine in creature.routines if full else ():
        total = 0.0
        for attack in routine:
            total += attack.damage.average()
        best = max(best, total)
    return _WEAPON_WORTH.keep(creature, int(full), _HITS * best)


def menace(creature: Creature) -> float:
    """What a round of its actions is worth."""
    return max(weapon_worth(creature), 2.0 * creature.caster_level if creature.spells else 1.0)


def leans_on_spells(creature: Creature) -> bool:
    return menace(creature) > weapon_worth(creature)


def worth_on(state: State, caster: Combatant, spell: Spell, target: Combatant) -> float:
    """To the caster's side: below 0 where it harms an ally or helps a foe."""
    assert spell.effect is not None
    effect = variant_for(caster, target, spell.effect)
    ally = target.side == caster.side
    if not harms(effect):
        help_given = _help(state, target, effect) + _ward(state, target, effect)
        if not help_given or not can_affect(state, caster, target, effect):
            return 0.0
        return help_given if ally else -help_given
    if not can_affect(state, caster, target, effect):
        return 0.0
    if not ally and (not is_conscious(target) or passes_through(spell, target)):
        return 0.0
    if not ally and target.conditions and not is_standing(state, target):
        # It is out of the fight already, and a wound would bring the charmed back into it.
        rouses = bool(effect.damage) and is_at_peace(state, target)
        return -_ROUNDS_AHEAD * menace(target.creature) if rouses else 0.0
    if target.effects and 0 < granted(target, "spell-levels-barred") >= spell.level > 0:
        return 0.0
    if effect.pursuit is not None and is_under(caster, effect):
        return 0.0
    if effect.name in target.creature.immunities:
        return 0.0
    patience = 1.0 if ally else _patience(state, caster, spell, effect)
    harm = _harm(state, target, effect, spell.rays, patience)
    if not harm or (spell.resistible and is_immune(state, target, "magic")):
        return 0.0
    if spell.touch == "ranged" and state.holds and may_hit_an_ally(state, caster, target):
        return 0.0
    if spell.touch:
        harm *= _HITS + 0.15
    if spell.resistible and target.creature.spell_resistance:
        harm *= _chance(caster_level(caster, spell), target.creature.spell_resistance)
    return -harm if ally else harm


def may_hit_an_ally(state: State, actor: Combatant, foe: Combatant) -> bool:
    """With a shot into the foe's grapple."""
    if not edition(state).shots_stray_in_grapples or is_granted(actor, "shoots-past-cover"):
        return False
    names = [name for hold in state.holds_of(foe) for name in (hold.holder, hold.victim)]
    return actor.name not in names and any(state.get(name).side == actor.side for name in names)


def _chance(bonus: int, needed: int) -> float:
    return max(0.0, min(1.0, (21 + bonus - needed) / 20))


def can_fight(state: State, who: Combatant) -> bool:
    return can_act(who) and not (who.conditions and is_at_peace(state, who))


def has_striker(state: State, actor: Combatant) -> bool:
    """An ally that can make use of a foe's being held up."""
    allies = [each for each in state.combatants if each.side == actor.side and each is not actor]
    return any(can_fight(state, each) for each in allies)


def _patience(state: State, caster: Combatant, spell: Spell, effect: Effect) -> float:
    """The share of its worth that holding a foe up still has. By itself that wins no fight."""
    turn_for_turn = effect.pursuit is not None and effect.pursuit.concentration
    if turn_for_turn and not has_striker(state, caster):
        return 0.0
    return max(0.0, min(1.0, (_PATIENT_FOR - state.round) / 6)) if spell.frequency else 1.0


def chance_to_fail(target: Combatant, effect: Effect) -> float:
    save = effect.save
    if save is None:
        return 1.0
    bonus = target.creature.saves.get(save.kind, 0) + resistance_to(target, effect)
    return 1.0 - max(0.05, min(0.95, _chance(bonus, save.dc)))


def takes_out(effect: Effect) -> bool:
    """Of the fight, for good or for long."""
    worst = max([_HINDRANCE.get(name, 0.0) for name in effect.conditions], default=0.0)
    return SLAYS in effect.tags or (worst >= 1 and _rounds(effect) >= _ROUNDS_AHEAD)


def harm_to(state: State, target: Combatant, effect: Effect) -> float:
    """Whoever brings it."""
    return _harm(state, target, effect, 1, 1.0)


def _harm(state: State, target: Combatant, effect: Effect, rays: int, patience: float) -> float:
    creature, save, fails = target.creature, effect.save, chance_to_fail(target, effect)
    damage = 0.0
    for part in effect.damage:
        if part.energy not in creature.immunities:
            damage += max(0.0, part.dice.average() - creature.resistances.get(part.energy, 0))
    damage *= rays * (0.5 if HALVED in effect.tags else 1.0)
    damage *= (1.0 + fails) / 2 if save is not None and save.half else fails
    if effect.pursuit is not None and effect.pursuit.strikes:
        damage *= _STRIKES[effect.pursuit.strikes] * (_HITS if effect.pursuit.weapon else 1.0)
    left = float(max(1, target.hp))
    worth = min(damage, left + 5.0)
    if damage >= left and can_act(target):  # it loses its next turn with the rest
        worth += menace(creature)
    if SLAYS in effect.tags or BANISHES in effect.tags:
        worth += fails * (left + 5.0)
    elif can_act(target) and not is_under(target, effect):
        share = _hindrance(state, target, effect) * patience
        if share:
            worth += fails * share * _rounds(effect) * (menace(creature) + left / 8)
    if effect.then is not None and ARCS not in effect.tags:
        worth += fails * _harm(state, target, effect.then, 1, patience)
    if effect.dispel is not None:
        boons = [each for each in spells_on(target) if not harms(each.effect)]
        worth += sum([_boon(target, each.effect) for each in boons], 0.0) / 2
    return worth


def _rounds(effect: Effect) -> float:
    rounds = effect.rounds or _ROUNDS_AHEAD
    if effect.duration is not None:
        return min(_ROUNDS_AHEAD, effect.duration.average())
    return min(2.0 if effect.save_ends else _ROUNDS_AHEAD, float(rounds))


def _chance_to_hold(creature: Creature, bond: Bond) -> float:
    """Counted high, as a bond that grapples also hinders those who get out of it."""
    if bond.check is None:
        return 1.0
    needed = 11 + (creature.grapple or 0) if creature.cmd is None else creature.cmd
    return min(1.0, 1.5 * _chance(bond.check, needed))


def _hindrance(state: State, target: Combatant, effect: Effect) -> float:
    share = 0.0 if effect.bond is None else 0.7 * _chance_to_hold(target.creature, effect.bond)
    if effect.pursuit is not None and effect.pursuit.push is not None:
        share = max(share, 0.4)
    for name in effect.conditions:
        if name not in target.conditions and not is_immune_to(state, target, name):
            share = max(share, _HINDRANCE.get(name, 0.0))
    for modifier in effect.modifiers:
        share -= modifier.amount * _PER_POINT.get(modifier.stat, 0.0)
    for loss in effect.ability_loss:
        share += loss.dice.average() * _PER_POINT.get(loss.ability, 0.0)
    if effect.negative_levels is not None:
        share += 0.15 * effect.negative_levels.average()
    return share


def is_badly_hurt(who: Combatant) -> bool:
    return who.health == DYING or 3 * who.hp <= who.creature.hp


def _help(state: State, target: Combatant, effect: Effect) -> float:
    worth, full = 0.0, target.creature.hp
    if effect.healing is not None and is_badly_hurt(target):
        healed = min(effect.healing.average(), float(full - target.hp))
        back_up = target.hp <= 0 < target.hp + healed
        worth += healed + (2 * menace(target.creature) if back_up else 0.0)
    if effect.removes:
        names = [n for each in ailments(target, effect.removes) for n in each.effect.conditions]
        share = max([_HINDRANCE.get(name, 0.0) for name in names], default=0.0)
        worth += share * _ROUNDS_AHEAD * menace(target.creature)
    if can_fight(state, target) and not is_under(target, effect):
        boon = _boon(target, effect)
        worth += boon * _fight_left(state, target.side) if boon else 0.0
    return worth


def is_plain_boon(effect: Effect) -> bool:
    """All its worth is in what lasts of it, against any foe."""
    if harms(effect) or effect.healing is not None or effect.removes or effect.instead:
        return False
    return effect.summons is None and effect.zone is None and not _is_ward(effect)


def most_of_boon(state: State, caster: Combatant, spell: Spell, effect: Effect) -> float:
    """The most that a plain boon could be worth, whoever is in range and can take it."""
    several = effect.radius > 0 or spell.targets > 1
    most = 0.0
    for ally in state.combatants:
        if ally.side == caster.side and (several or not spell.personal or ally is caster):
            boon = _boon(ally, effect) if can_act(ally) else 0.0
            most = most + boon if several else max(most, boon)
    return most


def _is_ward(effect: Effect) -> bool:
    stat = effect.modifiers[0].stat if effect.modifiers else ""
    return stat.startswith("ac-against-") or stat in ("spell-levels-barred", "fly-speed")


def _fight_left(state: State, side: str) -> float:
    """Below 1 where the side can expect to fell all who still face it within a round."""
    theirs, ours = 0, 0.0
    for each in state.combatants:
        if each.side == side:
            ours += menace(each.creature) if can_act(each) else 0.0
        elif each.hp > 0 and (each.present or each.expected):
            gone = each.conditions and (fleeing_from(state, each) or not is_standing(state, each))
            theirs += 0 if gone else each.hp
    return min(1.0, theirs / max(1.0, ours))


def _ward(state: State, target: Combatant, effect: Effect) -> float:
    """Of a defence that counts only against some foes, by the share of them that there are."""
    if not _is_ward(effect) or not can_act(target) or is_under(target, effect):
        return 0.0
    stat, amount = effect.modifiers[0].stat, effect.modifiers[0].amount
    foes = [each for each in state.combatants if each.side != target.side and can_act(each)]
    if stat == "spell-levels-barred":
        guard, foiled = 0.6, [each for each in foes if leans_on_spells(each.creature)]
    elif stat == "fly-speed":
        able = (
            leans_on_spells(target.creature) and is_under_the_sky(state) and not fly_speed(target)
        )
        guard, foiled = 0.8 * able, [each for each in foes if is_earthbound(each)]
    else:
        alignment = stat.removeprefix("ac-against-")
        guard = amount * (_PER_POINT["ac"] + _PER_POINT["saves"])
        foiled = [each for each in foes if alignment in alignments_of(each)]
    share = len(foiled) / max(1, len(foes))
    share *= _fight_left(state, target.side)
    return _ROUNDS_AHEAD * 0.6 * guard * share * menace(target.creature)


def is_under_the_sky(state: State) -> bool:
    terrain = state.scene.terrain
    return (
        state.grid and terrain in TERRAINS and not (terrain.endswith("water") or state.scene.walls)
    )


def is_earthbound(who: Combatant) -> bool:
    """It can do nothing to one who is out of its reach overhead."""
    creature = who.creature
    shoots = any(each.range for each in creature.attacks) or creature.breath is not None
    return not (shoots or creature.spells or fly_speed(who))


def _boon(target: Combatant, effect: Effect) -> float:
    """Of what lasts."""
    if not (effect.modifiers or effect.conditions or effect.images is not None):
        return 0.0
    if ENDS_ON_ATTACK in effect.tags:
        return 0.0
    creature = target.creature
    arms, guard = 0.0, 0.0
    for modifier in effect.modifiers:
        amount = modifier.amount
        if modifier.stat == "ac":
            amount -= sum([p.amount for p in creature.ac_parts if p.type == modifier.type])
        gain = max(0, amount) * _PER_POINT.get(modifier.stat, 0.0)
        if modifier.stat in _FOR_WEAPONS:
            arms += gain
        else:
            guard += gain
    if effect.images is not None or "invisible" in effect.conditions:
        guard += 0.0 if "invisible" in target.conditions else 0.7
    if not (arms or guard):
        return 0.0
    # A defence counts only in the rounds in which its bearer is the one attacked.
    return _rounds(effect) * (arms * weapon_worth(creature) + 0.6 * guard * menace(creature))
