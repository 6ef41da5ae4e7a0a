"""The bull rush, and the push that follows, square by square. Each edition rolls it its own way."""

from dataclasses import replace
from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.driver import ACT, step
from tussle.engine.register import Choice, Note, Seen, rule
from tussle.engine.state import State
from tussle.engine.steps import NO_FLAGS, Step, StepName
from tussle.engine.table import Table
from tussle.model.action import Action
from tussle.model.scene import Square
from tussle.rules.d20.actions.rushing import Rush, heading
from tussle.rules.d20.attack.opportunity import provoke, threateners
from tussle.rules.d20.body.conditions import PRONE, add_condition, can_act
from tussle.rules.d20.body.speed import speed_of
from tussle.rules.d20.feature_triggers import push_auras
from tussle.rules.d20.harm.hazards import entering_hazards, hazards_under
from tussle.rules.d20.hooks import edition
from tussle.rules.d20.space.geometry import squares_of
from tussle.rules.d20.space.grid import can_stand, crowds, distance_from, make_room, put
from tussle.rules.d20.turns.costs import MOVE, pay

BULL_RUSH: Final = rule("core.bull-rush")

FOLLOW: Final = Choice(BULL_RUSH, "follow-push")
PUSHES: Final = Note(BULL_RUSH, "pushes", seen=Seen("feet"))
PUSH_ENDS: Final = Note(BULL_RUSH, "push-ends", seen=Seen("to"))

BY_FORCE: Final = "by force"  # another: a spell pushes, and only the one
SLAMMED: Final = "slammed"  # and another: a wall that stops it knocks it down
_MOVING: Final = frozenset(["moving"])

PUSH_STEP: Final = StepName("push")


def feet_won(margin: int) -> int:
    return 5 + max(0, margin) // 5 * 5


class BullRush(Rush):
    kind: str = "bull-rush"
    rule: str = BULL_RUSH
    goal: str = PUSHES.type

    def set_out(self, table: Table, state: State, actor: Combatant, action: Action) -> None:
        may_move = state.turn.move and not state.turn.stepped
        self.attempt(state, actor, replace(action, amount=speed_of(state, actor) * may_move), 0)

    def agrees_to_follow(self, table: Table, state: State, attempt: Step) -> bool:
        """Going along takes its move action, unless it is charging."""
        assert attempt.action is not None
        actor = state.get(attempt.actor)
        if attempt.action.amount < 5 or not _is_free_to_walk(state, actor):
            return False
        if not table.agrees(FOLLOW, actor, state.get(attempt.target)):
            return False
        if "charge" not in attempt.flags:
            pay(state, actor, MOVE)
        state.turn.moved = True
        return True

    def push(self, table: Table, state: State, attempt: Step, feet: int, follows: int) -> None:
        """`follows` is for how many of those feet the pusher goes along."""
        actor, target = state.get(attempt.actor), state.get(attempt.target)
        table.note(PUSHES, actor, target, feet=feet)
        if state.grid:
            line = Action(
                self.kind, to=heading(actor, target), amount=follows, targets=(target.name,)
            )
            flags = attempt.flags & {"charge", BY_FORCE, SLAMMED}
            state.push(Step(PUSH_STEP, actor.name, target.name, flags, action=line, feet=feet))
        else:
            part_pushed(table, state, target)

    def exposes(self, actor: Combatant, foe: Combatant) -> bool:
        """Whether the one who is pushed provokes this foe of its own."""
        raise NotImplementedError

    def stray_flags(self, other: Combatant) -> frozenset[str]:
        """For an attack of opportunity on one of the two, that might hit the other."""
        return NO_FLAGS

    def feet_with(self, table: Table, state: State, push: Step, other: Combatant) -> int:
        """How far it can push one more creature that stands in the way."""
        return 0


def part_pushed(table: Table, state: State, target: Combatant) -> None:
    """Without a map, one who is pushed leaves the holds of those who do not go with it."""
    carried = [other.name for other in edition(state).carried(state, target)] if state.holds else []
    for hold in state.holds_of(target):
        other = hold.other(target.name)
        if other != target.name and other not in carried:
            state.push(Step(ACT, target.name, action=Action("end-hold", target.name, other)))


def _is_free_to_walk(state: State, actor: Combatant) -> bool:
    if not can_act(actor) or PRONE in actor.conditions:
        return False
    return not state.holds or edition(state).forbids(state, actor, Action("move")) is None


def _ahead(who: Combatant, way: Square) -> Square:
    return (who.x + way[0], who.y + way[1])


def _in_the_way(state: State, line: list[Combatant], way: Square) -> list[Combatant]:
    return [
        other
        for other in state.combatants
        if all(other is not member for member in line)
        if any(
            crowds(state, member, other)
            and not distance_from(state, member.x + way[0], member.y + way[1], member, other)
            for member in line
        )
    ]


def _meets_a_wall(state: State, line: list[Combatant], way: Square) -> bool:
    riders = [c for one in line for c in edition(state).carried(state, one)] if state.holds else []
    return any(
        not state.scene.walls.isdisjoint(squares_of(one.x + way[0], one.y + way[1], one.span))
        for one in [*line, *riders]
    )


def _provokes(state: State, step: Step, rush: BullRush, follows: bool) -> bool:
    """Push the opportunities that the next square gives, if any are new."""
    actor, target = state.get(step.actor), state.get(step.target)
    on_target = [
        f for f in threateners(state, target, ()) if f is not actor and rush.exposes(actor, f)
    ]
    on_actor = [f for f in threateners(state, actor, ()) if f is not target] if follows else []
    on_target = [foe for foe in on_target if foe.name not in step.provoked]
    on_actor = [foe for foe in on_actor if foe.name not in step.provoked]
    if not on_target and not on_actor:
        return False
    state.push(replace(step, provoked=(*step.provoked, *[f.name for f in on_target + on_actor])))
    provoke(state, actor, on_actor, BULL_RUSH, _MOVING | rush.stray_flags(target))
    provoke(state, target, on_target, BULL_RUSH, _MOVING | rush.stray_flags(actor))
    return True


@step(PUSH_STEP)
def _push(table: Table, state: State, step: Step) -> None:
    """One square. The action has the heading in `to`, and all who are pushed in `targets`."""
    actor, target, order = state.get(step.actor), state.get(step.target), step.action
    assert order is not None and order.to is not None
    rush, way = state.edition.actions[order.kind], order.to
    assert isinstance(rush, BullRush)
    line = [state.get(name) for name in order.targets]
    spent = step.feet < 5 or not can_act(actor)
    if spent or _meets_a_wall(state, line, way):
        if not spent and SLAMMED in step.flags and PRONE not in target.conditions:
            add_condition(table, state, target, PRONE)
        _end_push(table, state, actor, target)
        return
    for other in _in_the_way(state, line, way)[:1]:
        stops = other is actor or BY_FORCE in step.flags
        feet = 0 if stops else min(step.feet, rush.feet_with(table, state, step, other))
        longer = replace(order, targets=(*order.targets, other.name))
        state.push(replace(step, action=longer, feet=feet))
        return
    follows = order.amount >= 5 and _is_free_to_walk(state, actor)
    if _provokes(state, step, rush, follows):
        return
    # Every second diagonal square is 10 ft.
    dear = way[0] and way[1] and len(step.path) % 2 and not edition(state).cheap_diagonals
    cost = 10 if dear else 5
    if cost > step.feet:
        _end_push(table, state, actor, target)
        return
    were_on = hazards_under(state, [actor, *line])
    for member, square in [(member, _ahead(member, way)) for member in line]:
        put(state, member, square)
    if follows and can_stand(state, actor, _ahead(actor, way)):
        put(state, actor, _ahead(actor, way))
    rest = replace(order, amount=order.amount - cost)
    state.push(replace(step, action=rest, feet=step.feet - cost, path=(*step.path, way)))
    state.pending += entering_hazards(state, [actor, *line], were_on)


def _end_push(table: Table, state: State, actor: Combatant, target: Combatant) -> None:
    table.note(PUSH_ENDS, actor, target, to=[target.x, target.y])
    if state.holds:
        edition(state).review_holds(table, state)
    make_room(table, state, target)
    push_auras(state)
