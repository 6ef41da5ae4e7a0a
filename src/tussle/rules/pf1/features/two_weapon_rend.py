"""Two-Weapon Rend: extra damage, once a turn, when both its weapons have hit one foe."""

from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.state import State
from tussle.engine.steps import NO_FLAGS, Step
from tussle.engine.table import Table
from tussle.model.attacks import Attack
from tussle.model.dice import Dice
from tussle.model.features import Feature
from tussle.rules.d20.attack.attack_roll import STRIKE_STEP
from tussle.rules.d20.attack.routine import iteratives
from tussle.rules.d20.attack.weapon_damage import deal_weapon_damage
from tussle.rules.d20.body.conditions import can_act, is_there
from tussle.rules.d20.body.weapons import is_held
from tussle.rules.d20.feature_rule import FeatureRule, register
from tussle.rules.d20.features.rend import RENDS
from tussle.rules.pf1 import NAME

TWO_WEAPON_REND: Final = "feature.two-weapon-rend"


def _pair(state: State, owner: Combatant) -> list[str]:
    """The weapons of the routine in hand, if it has one in each hand."""
    routines, index = owner.creature.routines, state.turn.routine
    swings = routines[index] if 0 <= index < len(routines) else ()
    held = [swing.name for swing in swings if is_held(swing) and not swing.range]
    return held if len(held) > iteratives(owner) else []


class TwoWeaponRend(FeatureRule):
    kind: str = "two-weapon rend"
    counts_hits: bool = True

    def follows_hit(self, state: State, feature: Feature, hit: Step) -> bool:
        if hit.name != STRIKE_STEP or hit.actor != state.turn.actor:
            return False
        if self.kind in state.turn.marks:
            return False
        pair = _pair(state, state.get(hit.actor))
        landed = [name for foe, name in state.turn.hits if foe == hit.target and name in pair]
        return len(landed) > 1 and len(set(landed)) == len(set(pair))

    def resolve(self, table: Table, state: State, feature: Feature, step: Step) -> None:
        owner, target = state.get(step.actor), state.get(step.target)
        assert step.attack is not None
        state.turn.marks = state.turn.marks | {self.kind}
        if can_act(owner) and is_there(target):
            dice = Dice(1, 10, max(0, 3 * owner.creature.modifier("str") // 2))
            # As a touch, it takes nothing from Power Attack.
            tear = Attack("rend", 0, dice, touch=True, strength=3, qualities=step.attack.qualities)
            table.note(RENDS, owner, target, rule=TWO_WEAPON_REND)
            deal_weapon_damage(table, state, owner, target, tear, NO_FLAGS, because=TWO_WEAPON_REND)


register(TwoWeaponRend(), NAME)
