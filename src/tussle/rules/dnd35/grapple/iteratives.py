"""How many grapple actions a turn holds, around a grab and an escape too."""

from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.edition import Refusal
from tussle.engine.register import Note, Seen, rule
from tussle.engine.state import State
from tussle.engine.table import Table
from tussle.engine.tally import Tally
from tussle.model.attacks import NATURAL
from tussle.model.creature import Creature
from tussle.rules.d20.attack.routine import (
    REPLACED,
    iterative_penalty,
    iteratives,
    iteratives_spent,
    open_routines,
    swings_left,
)
from tussle.rules.d20.turns.costs import ATTACK_COST, can_pay, spend_attack
from tussle.rules.dnd35.grapple.holds import is_grappling

ITERATIVES: Final = rule("grapple.iteratives")
CARRY_OVER: Final = rule("grapple.attacks-carry-over")
MONSTER_ITERATIVES: Final = rule("grab.iteratives")
MID_ROUTINE: Final = rule("grab.mid-routine")
ROUTINE_ENDS: Final = Note(MID_ROUTINE, "routine-ends", "natural-attacks-after-grab", seen=Seen())

# Marks of the turn.
GRABBED: Final = "grabbed"
ESCAPED: Final = "escaped"


def has_natural_weapons(creature: Creature) -> bool:
    return any(attack.grip == NATURAL for attack in creature.attacks)


def record_grab(table: Table, state: State, monster: Combatant) -> None:
    turn = state.turn
    turn.mark(GRABBED)
    turn.mark(f"{GRABBED} with attack {len(turn.made)}")
    ends = state.settings[ROUTINE_ENDS.setting] == "none"
    if table.listening and ends and can_pay(state, monster, ATTACK_COST):
        left = [s for at in open_routines(state, monster) for s in swings_left(state, monster, at)]
        if any(swing.grip == NATURAL for swing in left):
            table.note(ROUTINE_ENDS, monster)


def add_later_attack(tally: Tally, state: State, who: Combatant, penalty: int) -> None:
    """The penalty of a later attack, on a check."""
    if GRABBED in state.turn.marks and who.name == state.turn.actor:
        tally.add("later attack", penalty, MID_ROUTINE, "actions-after-grab")
    else:
        tally.add("later attack", penalty, ITERATIVES)


def _fights_on_with_other_limbs(state: State, actor: Combatant) -> bool:
    """It began the turn with a limb hold, and is still not grappling."""
    old = any(h.holder == actor.name and h.since < state.turn_number for h in state.holds)
    return old and not is_grappling(state, actor)


def _attacks_spent(state: State, actor: Combatant) -> int:
    turn = state.turn
    if _fights_on_with_other_limbs(state, actor):
        return turn.made.count(REPLACED)
    made = len(turn.made)
    if GRABBED in turn.marks and state.settings["actions-after-grab"] == "full":
        for before in range(made + 1):
            if f"{GRABBED} with attack {before}" in turn.marks:
                return made - before
    return made


def next_penalty(state: State, actor: Combatant) -> int:
    return iterative_penalty(state, actor, _attacks_spent(state, actor))


def spend_action(state: State, actor: Combatant, name: str = REPLACED) -> int:
    """Use up the next attack, and return its penalty."""
    penalty = next_penalty(state, actor)
    spend_attack(state, name)
    return penalty


def count_refusal(state: State, actor: Combatant) -> Refusal | None:
    """Why it has no attack left to turn into a grapple action."""
    grabbed = GRABBED in state.turn.marks
    allowed = iteratives(actor)
    if grabbed and state.settings["actions-after-grab"] == "none":
        allowed = -1
    if iteratives_spent(state, actor, _attacks_spent(state, actor)) < allowed:
        return None
    if grabbed:
        return Refusal(MID_ROUTINE, "no-action-after-grab", "actions-after-grab", actor=actor.name)
    because = MONSTER_ITERATIVES if has_natural_weapons(actor.creature) else ITERATIVES
    return Refusal(because, "no-grapple-action-left", actor=actor.name, bab=actor.creature.bab)


def after_escape_refusal(state: State, actor: Combatant) -> Refusal | None:
    if ESCAPED in state.turn.marks and state.settings["attacks-after-escape"] == "lost":
        return Refusal(CARRY_OVER, "attacks-lost", "attacks-after-escape", actor=actor.name)
    return None
