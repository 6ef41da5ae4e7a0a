"""What the grapple adds to a hit, to a charge, and to the start and the end of a turn."""

from tussle.engine.combatant import Combatant
from tussle.engine.state import State
from tussle.engine.steps import Step
from tussle.engine.table import Table
from tussle.model.action import Action
from tussle.rules.d20.holds.age import age_holds
from tussle.rules.dnd35.grapple.attaching import push_attach, push_feeding
from tussle.rules.dnd35.grapple.grabbing import push_grab
from tussle.rules.dnd35.grapple.pins import expire_pin
from tussle.rules.dnd35.grapple.starting import ChargeIntoGrapple, attempt
from tussle.rules.dnd35.grapple.swallowing import push_digestion


def after_hit(state: State, attacker: Combatant, target: Combatant, hit: Step) -> None:
    creature = attacker.creature
    if creature.grab is not None:
        push_grab(state, attacker, target, hit)
    if creature.attach is not None:
        push_attach(state, attacker, target, hit)


def end_charge(table: Table, state: State, actor: Combatant, action: Action) -> bool:
    if isinstance(state.edition.actions[action.kind], ChargeIntoGrapple):
        attempt(table, state, actor, action)
        return True
    return False


def loosen_holds(table: Table, state: State, actor: Combatant) -> None:
    expire_pin(table, state, actor, "start-of-next-turn")


def begin_turn(state: State, actor: Combatant) -> None:
    push_digestion(state, actor)
    push_feeding(state, actor)


def end_turn(table: Table, state: State, actor: Combatant) -> None:
    expire_pin(table, state, actor, "end-of-next-turn")
    age_holds(state, actor)
