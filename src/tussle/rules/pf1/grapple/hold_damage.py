"""The damage that a hold deals with no attack roll: by a weapon, and by constrict."""

from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.driver import step
from tussle.engine.register import Note, Seen, rule
from tussle.engine.state import State
from tussle.engine.steps import NO_FLAGS, Step, StepName
from tussle.engine.table import Table
from tussle.model.attacks import Attack
from tussle.rules.d20.attack.attack_roll import follow_hold_damage
from tussle.rules.d20.attack.weapon_damage import deal_weapon_damage
from tussle.rules.d20.body.conditions import can_act, is_there
from tussle.rules.d20.body.hold_triggers import push_on_squeeze
from tussle.rules.d20.body.reminders import remind_of_hit
from tussle.rules.d20.body.special_holds import (
    is_enfolded,
)

DAMAGE: Final = rule("pf.damage")
CONSTRICT: Final = rule("pf.constrict")
SWALLOW_WHOLE: Final = rule("pf.swallow-whole")
HURTS: Final = Note(DAMAGE, "pf-hurts", seen=Seen("weapon"))
CONSTRICTS: Final = Note(CONSTRICT, "constricts", seen=Seen())
_BLUNT: Final = frozenset(["bludgeoning"])

HOLD_DAMAGE_STEP: Final = StepName("pf-hurt")


def push_hold_damage(
    state: State,
    actor: Combatant,
    target: Combatant,
    weapon: Attack,
    because: str,
    flags: frozenset[str] = NO_FLAGS,
    setting: str = "",
) -> None:
    if weapon.damage.count or weapon.damage.bonus or weapon.extra:
        state.push(
            Step(
                HOLD_DAMAGE_STEP,
                actor.name,
                target.name,
                flags,
                weapon,
                rule=because,
                setting=setting,
            )
        )


def push_constrict(state: State, actor: Combatant, target: Combatant) -> None:
    if is_enfolded(state, actor, target):
        return
    push_on_squeeze(state, actor, target)
    constrict = actor.creature.constrict
    if constrict is not None and (constrict.max_size is None or target.size <= constrict.max_size):
        # As a touch, so that Power Attack adds nothing to it.
        coils = Attack(
            "constrict", 0, constrict.damage, extra=constrict.extra, touch=True, qualities=_BLUNT
        )
        push_hold_damage(state, actor, target, coils, CONSTRICT)


@step(HOLD_DAMAGE_STEP)
def _hurt(table: Table, state: State, step: Step) -> None:
    actor, target, weapon = state.get(step.actor), state.get(step.target), step.attack
    assert weapon is not None
    if not can_act(actor) or not is_there(target):
        return
    because, setting = step.rule, step.setting
    if because == CONSTRICT:
        table.note(CONSTRICTS, actor, target)
    else:
        table.note(HURTS, actor, target, weapon=weapon.name, rule=because, setting=setting)
    taken = deal_weapon_damage(table, state, actor, target, weapon, step.flags, because=because)
    if because != CONSTRICT:
        remind_of_hit(table, actor, target, weapon)
        follow_hold_damage(state, step, taken)
