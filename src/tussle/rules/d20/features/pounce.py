"""Pounce: a charge ends in a full attack, and then in the rakes."""

from tussle.engine.combatant import Combatant
from tussle.engine.register import Note
from tussle.engine.state import State
from tussle.engine.steps import Step, StepName
from tussle.engine.table import Table
from tussle.model.action import Action
from tussle.model.features import Feature
from tussle.rules.d20.actions.full_attack import push_routine
from tussle.rules.d20.attack.targeting import weapon_of
from tussle.rules.d20.feature_rule import FeatureRule


def _routine_with(owner: Combatant, charge: Action) -> int | None:
    """The first full attack that has the weapon of the charge."""
    weapon = weapon_of(owner, charge)
    for index, routine in enumerate(owner.creature.routines if weapon is not None else ()):
        if any(weapon and swing.name == weapon.name and not swing.range for swing in routine):
            return index
    return None


class Pounce(FeatureRule):
    """Each edition registers one, with its own event and its own rakes."""

    kind: str = "pounce"

    def __init__(self, pounces: Note, rakes: StepName) -> None:
        self.pounces = pounces
        self.rakes = rakes

    def ends_charge(self, state: State, feature: Feature, owner: Combatant, charge: Action) -> bool:
        return _routine_with(owner, charge) is not None

    def resolve(self, table: Table, state: State, feature: Feature, step: Step) -> None:
        owner, charge = state.get(step.actor), step.action
        routine = None if charge is None else _routine_with(owner, charge)
        if charge is not None and routine is not None:
            table.note(self.pounces, owner, state.get(step.target))
            state.push(Step(self.rakes, owner.name, step.target, charge.options | {"charge"}))
            push_routine(state, owner, charge, routine)
