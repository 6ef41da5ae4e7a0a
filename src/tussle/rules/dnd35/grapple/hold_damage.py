"""The damage that a won check deals: unarmed, through the grabbing limb, and by constrict."""

from dataclasses import replace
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
from tussle.rules.d20.body.conditions import is_there
from tussle.rules.d20.body.hold_triggers import push_on_squeeze
from tussle.rules.d20.body.reminders import remind_of_hit
from tussle.rules.d20.body.special_holds import (
    is_enfolded,
)
from tussle.rules.d20.body.weapons import find_attack
from tussle.rules.d20.holds.age import is_from_earlier_round

LIMB_DAMAGE: Final = rule("grab.damage")
CONSTRICT: Final = rule("grab.constrict")
CONSTRICTS: Final = Note(CONSTRICT, "constricts", seen=Seen())
LIMB_HURTS: Final = Note(LIMB_DAMAGE, "limb-damage", seen=Seen("weapon"))

TRIGGER: Final = "grapple-check-trigger"
LIMB_USED: Final = "limb-used"  # marks the turn
_CRUSHING: Final = frozenset(["bludgeoning"])
_EDGES: Final = frozenset(["piercing", "slashing"])

HOLD_DAMAGE_STEP: Final = StepName("grapple-blow")


def holding_limb(state: State, holder: Combatant, victim: Combatant) -> Attack | None:
    hold = state.hold_between(holder, victim)
    if hold is None or hold.holder != holder.name or not hold.limb:
        return None
    return find_attack(holder.creature, hold.limb)


def push_hold_damage(
    state: State,
    actor: Combatant,
    target: Combatant,
    attack: Attack,
    because: str,
    flags: frozenset[str] = NO_FLAGS,
    setting: str = "",
) -> None:
    """An attack's damage with no attack roll, and so with nothing from Power Attack."""
    automatic = replace(attack, touch=True)
    state.push(
        Step(
            HOLD_DAMAGE_STEP,
            actor.name,
            target.name,
            flags,
            automatic,
            rule=because,
            setting=setting,
        )
    )


def push_constrict(state: State, actor: Combatant, target: Combatant, setting: str = "") -> None:
    if is_enfolded(state, actor, target):
        return
    push_on_squeeze(state, actor, target)
    creature = actor.creature
    constrict = creature.constrict
    if constrict is None or (constrict.max_size is not None and target.size > constrict.max_size):
        return
    # What makes its limbs magic or aligned makes its coils so too.
    nature = creature.attacks[0].qualities - _EDGES if creature.attacks else NO_FLAGS
    crush = Attack(
        "constrict", 0, constrict.damage, extra=constrict.extra, qualities=nature | _CRUSHING
    )
    push_hold_damage(state, actor, target, crush, CONSTRICT, setting=setting)


def push_limb_damage(
    state: State, actor: Combatant, target: Combatant, limb: Attack, setting: str = ""
) -> None:
    state.turn.mark(LIMB_USED)
    push_hold_damage(state, actor, target, limb, LIMB_DAMAGE, setting=setting)


def after_other_check(state: State, actor: Combatant, target: Combatant) -> None:
    """A check of its own that was not the damage action has been won."""
    if state.settings[TRIGGER] == "any-own-check":
        push_constrict(state, actor, target, TRIGGER)
        limb, hold = holding_limb(state, actor, target), state.hold_between(actor, target)
        if limb is not None and hold is not None and is_from_earlier_round(state, hold):
            push_limb_damage(state, actor, target, limb, TRIGGER)


@step(HOLD_DAMAGE_STEP)
def _blow(table: Table, state: State, step: Step) -> None:
    actor, target, attack = state.get(step.actor), state.get(step.target), step.attack
    assert attack is not None
    if not is_there(target):
        return
    because, setting = step.rule, step.setting
    if because == CONSTRICT:
        table.note(CONSTRICTS, actor, target, setting=setting)
    elif because == LIMB_DAMAGE:
        table.note(LIMB_HURTS, actor, target, weapon=attack.name, setting=setting)
    taken = deal_weapon_damage(table, state, actor, target, attack, step.flags, because=because)
    if attack.riders:
        remind_of_hit(table, actor, target, attack)

    if because != CONSTRICT:
        follow_hold_damage(state, step, taken)
