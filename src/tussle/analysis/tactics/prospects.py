"""What an attack promises, reckoned from the printed figures."""

from tussle.analysis.tactics.spell_worth import is_earthbound
from tussle.engine.combatant import Combatant
from tussle.engine.state import State
from tussle.model.action import Action
from tussle.model.attacks import ENERGIES, Attack
from tussle.rules.d20.attack.opportunity import threateners
from tussle.rules.d20.attack.weapon_damage import is_immune_to_criticals
from tussle.rules.d20.body.conditions import can_act, is_conscious, is_helpless
from tussle.rules.d20.body.holding_gear import NET
from tussle.rules.d20.body.weapons import all_attacks, at_hand
from tussle.rules.d20.harm.swarms_and_incorporeal import is_incorporeal, is_swarm
from tussle.rules.d20.harm.vulnerable import can_hurt, reduction_against
from tussle.rules.d20.space.grid import distance
from tussle.rules.d20.turns.compulsions import fleeing_from
from tussle.rules.d20.turns.legality import first_legal


def longest_routine(who: Combatant) -> int:
    return max([len(routine) for routine in who.creature.routines], default=1)


def hitting_faces(weapon: Attack, foe: Combatant, penalty: int = 0) -> int:
    """Of the d20."""
    armor = foe.creature.touch if weapon.touch else foe.creature.ac
    return max(1, min(19, 21 + weapon.bonus - penalty - armor))


def is_hard_to_hurt(foe: Combatant) -> bool:
    """A quick test, without which `can_hurt` need not be asked."""
    creature = foe.creature
    if creature.reductions or (
        creature.immunities and not creature.immunities.isdisjoint(ENERGIES)
    ):
        return True
    return is_swarm(foe) or is_incorporeal(foe)


def _blow_against(actor: Combatant, weapon: Attack, foe: Combatant, hard: bool) -> float:
    damage = weapon.damage.average()
    if hard:
        if not can_hurt(actor, weapon, foe):
            return 0.0
        damage = max(
            0.1 * damage, damage - (0 if weapon.energy else reduction_against(weapon, foe))
        )
    for part in weapon.extra:
        damage += part.dice.average()
    return damage * hitting_faces(weapon, foe) / 20


def blows_against(actor: Combatant, foe: Combatant, full: bool, shots_only: bool = False) -> float:
    """The damage that it can expect of one attack, or of a full attack."""
    best, hard = 0.0, is_hard_to_hurt(foe)
    for attack in actor.creature.attacks:
        if attack.range or not shots_only:
            best = max(best, _blow_against(actor, attack, foe, hard))
    for routine in actor.creature.routines if full else ():
        if len(routine) > 1 and (routine[0].range or not shots_only):
            best = max(
                best, sum([_blow_against(actor, swing, foe, hard) for swing in routine], 0.0)
            )
    return best


def best_against(actor: Combatant, weapons: list[Attack], foe: Combatant) -> list[Attack]:
    """Those that can hurt it, less any that its defences make far worse than another."""
    able = [each for each in weapons if can_hurt(actor, each, foe)] or weapons
    if len(able) < 2 or not foe.creature.reductions:
        return able
    least = max([_blow_against(actor, each, foe, True) for each in able]) / 3
    return [
        each
        for each in able
        if not reduction_against(each, foe) or _blow_against(actor, each, foe, True) >= least
    ]


def is_idle(actor: Combatant, weapon: Attack) -> bool:
    """It is printed only for its bonus, as a caster's ray is."""
    if weapon.damage.maximum() or weapon.extra or not weapon.range or weapon.name == NET:
        return False
    return not any(weapon.name in each.limbs for each in actor.creature.features)


def is_outnumbered(state: State, actor: Combatant) -> bool:
    """Among those within 30 ft that can act."""
    near = [
        each for each in state.combatants if can_act(each) and distance(state, actor, each) <= 30
    ]
    return 2 * len([each for each in near if each.side == actor.side]) < len(near)


def can_hurt_with_any(
    state: State, actor: Combatant, weapons: list[Attack], foe: Combatant
) -> bool:
    vitals = not is_immune_to_criticals(state, foe)
    return any(can_hurt(actor, each, foe, vitals) for each in weapons)


def reluctance(state: State, actor: Combatant, foe: Combatant) -> int:
    """How many feet farther off the foe might as well be, as a target."""
    feet = 0
    if is_hard_to_hurt(foe) and not (actor.creature.spells or actor.creature.breath):
        attacks = all_attacks(actor.creature)
        feet = 500 if attacks and not can_hurt_with_any(state, actor, attacks, foe) else 0
    if foe.height > actor.height + actor.creature.reach and is_earthbound(actor):
        feet += 300
    if foe.conditions:
        if "asleep" in foe.conditions or "fascinated" in foe.conditions:
            feet += 200  # a blow would rouse it
        elif fleeing_from(state, foe) is not None or "cowering" in foe.conditions:
            feet += 60
        elif is_helpless(foe):
            feet += 15
    return feet


def finishing_blow(state: State, actor: Combatant, foe: Combatant) -> Action | None:
    """A coup de grace, where nobody could strike back at it for that."""
    if not is_helpless(foe) or not is_conscious(foe) or threateners(state, actor, ()):
        return None
    blades = [
        each for each in all_attacks(actor.creature) if not each.range and each.damage.maximum()
    ]
    blades.sort(key=lambda each: -each.damage.average() * each.multiplier)
    ways = [Action("coup-de-grace", foe.name, each.name) for each in blades]
    if not any(at_hand(actor, each) for each in blades):
        ways += [Action("draw", name=each.name) for each in blades]
    return first_legal(state, actor, ways)
