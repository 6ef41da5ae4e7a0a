"""What a bull rush and an overrun share: the limit of size, and the charge that may lead in."""

from dataclasses import replace
from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.edition import Cost, Refusal
from tussle.engine.state import State
from tussle.engine.steps import Step
from tussle.engine.table import Table
from tussle.model.action import Action
from tussle.model.attacks import UNARMED_STRIKE
from tussle.model.scene import Square
from tussle.rules.d20.actions.charge import Charge
from tussle.rules.d20.actions.manoeuvre import StandardManoeuvre
from tussle.rules.d20.attack.targeting import reach_refusal, targets_for
from tussle.rules.d20.body.conditions import is_conscious
from tussle.rules.d20.body.holdable import cannot_be_held
from tussle.rules.d20.body.speed import speed_of
from tussle.rules.d20.space.geometry import gap
from tussle.rules.d20.space.grid import distance, natural_reach
from tussle.rules.d20.space.paths import Field
from tussle.rules.d20.turns.legality import may_finish, refusal

CHARGING: Final = frozenset(["charge"])


def heading(actor: Combatant, target: Combatant) -> Square:
    """One square's step, straight from the actor through the target."""
    across = int(target.x >= actor.x + actor.span) - int(target.x + target.span <= actor.x)
    along = int(target.y >= actor.y + actor.span) - int(target.y + target.span <= actor.y)
    wide = gap(actor.x, actor.span, target.x, target.span)
    long = gap(actor.y, actor.span, target.y, target.span)
    across, along = (0 if long > 2 * wide else across), (0 if wide > 2 * long else along)
    return (across, along) if across or along else (1, 0)


def can_be_rushed(actor: Combatant, target: Combatant, kind: str) -> bool:
    printed = target.creature.cmd_against.get(kind.replace("-", " "), 0)
    bodiless = cannot_be_held(actor) or cannot_be_held(target)
    return target.size - actor.size <= 1 and not bodiless and printed is not None


def _charge_at(action: Action) -> Action:
    return Action("charge", action.target, UNARMED_STRIKE, threats=action.threats)


def charge_path(state: State, actor: Combatant, action: Action) -> tuple[list[Square], int]:
    """The way of its charge, and the feet that it has left at the end."""
    charge = state.edition.actions["charge"]
    assert isinstance(charge, Charge)
    budget = charge.allowance(state, actor)
    if not state.grid:
        return [], budget - 10
    field = Field(state, actor)
    path = charge.path(field, _charge_at(action), budget)
    return path, budget - max(0, field.cost(path))


class Rush(StandardManoeuvre):
    """With "charge" it ends a charge. The attempt's `action.amount` is the movement left."""

    accepts: tuple[str, ...] = ("charge", "flanking")

    def candidates(self, state: State, actor: Combatant) -> list[Action]:
        found = []
        for foe in targets_for(state, actor):
            feet = distance(state, actor, foe)
            if is_conscious(foe) and feet <= self.listed_within(state, actor):
                found.append(Action(self.kind, foe.name))
            far = natural_reach(actor) + 5 < feet <= 2 * speed_of(state, actor)
            if far and is_conscious(foe) and "charge" in self.accepts:
                found.append(Action(self.kind, foe.name, options=CHARGING))
        return found

    def listed_within(self, state: State, actor: Combatant) -> int:
        return max(5, natural_reach(actor))

    def cost(self, state: State, actor: Combatant, action: Action) -> Cost:
        if "charge" in action.options:
            return state.edition.actions["charge"].cost(state, actor, action)
        return self.costs

    def target_refusal(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        target = state.get(action.target)
        if not can_be_rushed(actor, target, self.kind):
            return Refusal(self.rule, "cannot-be-rushed", actor=actor.name, target=target.name)
        if "charge" in action.options:
            return refusal(state, actor, _charge_at(action))
        return self.approach_refusal(state, actor, action)

    def approach_refusal(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        """Where it does not charge."""
        return reach_refusal(state, actor, state.get(action.target), self.weapon(actor, action))

    def perform(self, table: Table, state: State, actor: Combatant, action: Action) -> None:
        if "charge" not in action.options:
            self.set_out(table, state, actor, action)
            return
        self.attempt(state, actor, replace(action, amount=charge_path(state, actor, action)[1]), 0)
        charge = state.edition.actions["charge"]
        assert isinstance(charge, Charge)
        charge.run_up(table, state, actor, _charge_at(action))

    def set_out(self, table: Table, state: State, actor: Combatant, action: Action) -> None:
        """Push the attempt, and any walk that leads to it, where it does not charge."""
        raise NotImplementedError

    def goes_ahead(self, table: Table, state: State, attempt: Step) -> bool:
        assert attempt.action is not None
        return may_finish(table, state, state.get(attempt.actor), attempt.action)
