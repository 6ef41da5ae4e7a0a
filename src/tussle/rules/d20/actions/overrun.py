"""The overrun: a move through a foe's space. Each edition rolls it its own way."""

from dataclasses import replace
from typing import Final

from tussle.engine.action_tags import Tag, tagged
from tussle.engine.combatant import Combatant
from tussle.engine.driver import step
from tussle.engine.edition import Cost, Refusal
from tussle.engine.register import Choice, Note, Seen, rule
from tussle.engine.state import State
from tussle.engine.steps import NO_FLAGS, Step, StepName
from tussle.engine.table import Table
from tussle.model.action import Action
from tussle.model.attacks import Attack
from tussle.model.scene import Square
from tussle.rules.d20.actions.manoeuvre import Contest
from tussle.rules.d20.actions.move import hindrance_refusal
from tussle.rules.d20.actions.rushing import Rush, charge_path, heading
from tussle.rules.d20.actions.walking import MOVEMENT, push_walk
from tussle.rules.d20.attack.opportunity import moved_past, provoke, threateners
from tussle.rules.d20.body.conditions import PRONE, can_act, is_there
from tussle.rules.d20.body.speed import speed_of
from tussle.rules.d20.feature_rule import has_feature
from tussle.rules.d20.harm.hazards import entering_hazards, hazards_under
from tussle.rules.d20.space.grid import can_stand, distance, natural_reach, put, square_of
from tussle.rules.d20.space.paths import Field
from tussle.rules.d20.space.sight import walled_off
from tussle.rules.d20.turns.costs import FULL_ROUND
from tussle.rules.d20.turns.legality import may_finish

OVERRUN: Final = rule("core.overrun")

STAND_OR_AVOID: Final = Choice(OVERRUN, "meet-overrun")
AVOIDS: Final = Note(OVERRUN, "avoids-overrun", seen=Seen())
OVERRUNS: Final = Note(OVERRUN, "overruns", seen=Seen())
PASSES: Final = Note(OVERRUN, "passes-through", seen=Seen("to"))

_CONTACT: Final = Attack("overrun", 0, reach=5)
_TRIED: Final = "overran"  # marks the turn

PASS_STEP: Final = StepName("pass-through")


def _beyond(actor: Combatant, target: Combatant) -> Square:
    """The first square on the far side of the target."""
    across, along = heading(actor, target)
    x = {1: target.x + target.span, -1: target.x - actor.span, 0: actor.x}[across]
    y = {1: target.y + target.span, -1: target.y - actor.span, 0: actor.y}[along]
    return (x, y)


def _approach(state: State, actor: Combatant, action: Action) -> tuple[list[Square], int]:
    """Its way up to the target, and the feet that it has left there."""
    if "charge" in action.options:
        return charge_path(state, actor, action)
    speed, target = speed_of(state, actor), state.get(action.target)
    if distance(state, actor, target) <= 5:
        return [], speed
    field = Field(state, actor)
    path = field.approach(target, _CONTACT, speed)
    return path, speed - max(0, field.cost(path))


def _feet_through(state: State, actor: Combatant, target: Combatant) -> int:
    return Field(state, actor).as_the_crow_flies(square_of(actor), _beyond(actor, target))


class Overrun(Rush):
    """It walks up to `target` and through, and on to `to` if that is given."""

    kind: str = "overrun"
    rule: str = OVERRUN
    costs: Cost = FULL_ROUND  # the move, and the standard action that is taken during it
    goal: str = OVERRUNS.type
    tags: frozenset[Tag] = tagged("hostile", "moves")

    def listed_within(self, state: State, actor: Combatant) -> int:
        return max(5, speed_of(state, actor) - 5)

    def approach_refusal(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        if state.turn.stepped:
            return Refusal(MOVEMENT, "already-stepped", actor=actor.name)
        if not speed_of(state, actor):
            return Refusal(MOVEMENT, "no-speed", actor=actor.name)
        return hindrance_refusal(actor, frozenset([PRONE]))

    def target_refusal(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        if _TRIED in state.turn.marks:
            return Refusal(OVERRUN, "one-overrun", actor=actor.name)
        refused = super().target_refusal(state, actor, action)
        if refused is None and state.grid and not _has_a_way(state, actor, action):
            return Refusal(OVERRUN, "no-way-through", actor=actor.name, target=action.target)
        return refused

    def set_out(self, table: Table, state: State, actor: Combatant, action: Action) -> None:
        path, left = _approach(state, actor, action)
        state.turn.moved = True
        self.attempt(state, actor, replace(action, amount=left), 0)
        if path:
            walk = Action("move", action.target, path=tuple(path))
            state.edition.actions["move"].perform(table, state, actor, walk)

    def is_still_possible(self, state: State, attempt: Step) -> bool:
        actor, target = state.get(attempt.actor), state.get(attempt.target)
        near = distance(state, actor, target) <= max(5, natural_reach(actor))
        return near and is_there(target) and PRONE not in actor.conditions

    def goes_ahead(self, table: Table, state: State, attempt: Step) -> bool:
        """Unless the target lets it by."""
        if not super().goes_ahead(table, state, attempt):
            return False
        actor, target = state.get(attempt.actor), state.get(attempt.target)
        state.turn.mark(_TRIED)
        may_avoid = can_act(target) and not has_feature(actor, "improved overrun")
        if (
            not may_avoid
            or table.choose(STAND_OR_AVOID, target, ["block", "avoid"], actor) == "block"
        ):
            return True
        table.note(AVOIDS, target, actor)
        self.avoided(state)
        pass_through(state, attempt)
        return False

    def avoided(self, state: State) -> None:
        pass

    def succeed(self, table: Table, state: State, attempt: Step, contest: Contest) -> None:
        table.note(OVERRUNS, state.get(attempt.actor), state.get(attempt.target))
        pass_through(state, attempt)


def _has_a_way(state: State, actor: Combatant, action: Action) -> bool:
    path, left = _approach(state, actor, action)
    later = state.copy()
    mover, target = later.get(actor.name), later.get(action.target)
    if path:
        put(later, mover, path[-1])
    left -= _feet_through(later, mover, target)
    near = distance(later, mover, target) <= max(5, natural_reach(mover))
    far_side = _beyond(mover, target)
    if left < 0 or not near or walled_off(later, mover, target):
        return False
    if not can_stand(later, mover, far_side):
        return False
    put(later, mover, far_side)
    if action.to is None or action.to == far_side:
        return True
    field = Field(later, mover)
    return bool(field.route(action.to, left)) and field.can_stop(action.to)


def pass_through(state: State, attempt: Step) -> None:
    """Leaving its square provokes from others than the target, as any move does."""
    assert attempt.action is not None
    actor = state.get(attempt.actor)
    state.push(Step(PASS_STEP, actor.name, attempt.target, action=attempt.action))
    others = [
        f for f in threateners(state, actor, attempt.action.threats) if f.name != attempt.target
    ]
    provoke(state, actor, others, OVERRUN, frozenset(["moving"]))


@step(PASS_STEP)
def _pass(table: Table, state: State, step: Step) -> None:
    actor, target, action = state.get(step.actor), state.get(step.target), step.action
    assert action is not None
    if not state.grid or PRONE in actor.conditions or not may_finish(table, state, actor, action):
        return
    far_side, left = _beyond(actor, target), action.amount - _feet_through(state, actor, target)
    if not can_stand(state, actor, far_side):
        return
    were_on = hazards_under(state, [actor])
    put(state, actor, far_side)
    table.note(PASSES, actor, target, to=list(far_side))
    state.turn.mark(moved_past(actor, target))
    onward = [] if action.to is None else Field(state, actor).route(action.to, left)
    push_walk(state, actor, Action("move"), onward, NO_FLAGS)
    state.pending += entering_hazards(state, [actor], were_on)
