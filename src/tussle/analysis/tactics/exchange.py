"""The damage that two creatures trade in a round, reckoned from the printed figures."""

from tussle.analysis.tactics.prospects import hitting_faces
from tussle.engine.combatant import Combatant
from tussle.engine.state import State
from tussle.model.attacks import Attack
from tussle.rules.d20.body.conditions import can_act
from tussle.rules.d20.body.weapons import all_attacks, unarmed_strike
from tussle.rules.d20.harm.vulnerable import reduction_against
from tussle.rules.d20.space.grid import distance


def harm_of(weapon: Attack, foe: Combatant) -> float:
    return max(0.0, max(1.0, weapon.damage.average()) - reduction_against(weapon, foe))


def blow(weapon: Attack, foe: Combatant, penalty: int = 0) -> float:
    return hitting_faces(weapon, foe, penalty) / 20 * harm_of(weapon, foe)


def striking(who: Combatant, foe: Combatant, penalty: int = 0) -> float:
    """Of its best melee attack or full attack."""
    creature = who.creature
    singles = [(each,) for each in all_attacks(creature) or [unarmed_strike(creature)]]
    return max(
        [
            sum([blow(each, foe, penalty) for each in swings if not each.range], 0.0)
            for swings in [*singles, *creature.routines]
        ]
    )


def raking(who: Combatant, foe: Combatant, penalty: int = 0) -> float:
    return sum([blow(each, foe, penalty) for each in who.creature.rakes], 0.0)


def constricting(who: Combatant) -> float:
    constrict = who.creature.constrict
    return 0.0 if constrict is None else constrict.damage.average()


def has_help(state: State, who: Combatant, foe: Combatant) -> bool:
    """An ally near enough to strike that foe while it is held."""
    return any(
        ally.side == who.side
        and ally.present
        and can_act(ally)
        and distance(state, ally, foe) <= 30
        for ally in state.combatants
        if ally is not who
    )
