"""Rend: extra damage when enough hits of one limb land on one foe in a turn."""

from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.driver import step
from tussle.engine.register import Note
from tussle.engine.state import State
from tussle.engine.steps import NO_FLAGS, Step
from tussle.engine.table import Table
from tussle.model.attacks import Attack
from tussle.rules.d20.attack.weapon_damage import deal_weapon_damage
from tussle.rules.d20.body.conditions import can_act, is_there

RENDS: Final = Note("", "rends")


def push_rend(state: State, attacker: Combatant, target: Combatant, hit: Step, rule: str) -> None:
    """After a hit. `rule` is the id that the edition gives it."""
    rend, limb = attacker.creature.rend, hit.attack
    if rend is None or limb is None or limb.name != rend.limb or attacker.name != state.turn.actor:
        return
    if state.turn.hits.count((target.name, rend.limb)) == rend.hits:
        # As a touch, it takes nothing from Power Attack.
        tear = Attack("rend", 0, rend.damage, touch=True, strength=3, qualities=limb.qualities)
        state.push(Step("rend", attacker.name, target.name, attack=tear, others=(rule,)))


@step("rend")
def _rend(table: Table, state: State, step: Step) -> None:
    attacker, target = state.get(step.actor), state.get(step.target)
    assert step.attack is not None
    if can_act(attacker) and is_there(target):
        table.note(RENDS, attacker, target, rule=step.others[0])
        deal_weapon_damage(
            table, state, attacker, target, step.attack, NO_FLAGS, because=step.others[0]
        )
