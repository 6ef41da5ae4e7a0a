"""Moving in a grapple: by a check against everyone, or freely with a victim light enough."""

from typing import Final

from tussle.engine.action_tags import Tag, tagged
from tussle.engine.combatant import Combatant
from tussle.engine.edition import ALLOWED, Cost, Refusal
from tussle.engine.register import Choice, Note, Roll, Seen, rule
from tussle.engine.state import State
from tussle.engine.table import Table
from tussle.engine.tally import Tally
from tussle.model.action import Action
from tussle.model.scene import Square
from tussle.rules.d20.actions import move
from tussle.rules.d20.actions.walking import MOVEMENT, push_walk
from tussle.rules.d20.body.carrying import drag_limit, light_load, weight_of
from tussle.rules.d20.body.holdable import keeps_grip
from tussle.rules.d20.body.speed import speed_of
from tussle.rules.d20.body.weapons import unarmed_strike
from tussle.rules.d20.space.forced_paths import feet_along, forced_path
from tussle.rules.d20.space.geometry import ring
from tussle.rules.d20.space.grid import GRID
from tussle.rules.d20.space.paths import BLOCKED, Field
from tussle.rules.d20.turns.costs import STANDARD
from tussle.rules.dnd35.grapple.check import add_limb_penalty, check_bonus
from tussle.rules.dnd35.grapple.hold_action import HoldAction
from tussle.rules.dnd35.grapple.hold_damage import after_other_check
from tussle.rules.dnd35.grapple.holds import (
    GRAPPLE,
    engages,
    is_grappling,
    linked,
    opponents,
    pin_by,
)
from tussle.rules.dnd35.grapple.squares import fits
from tussle.rules.dnd35.grapple.throws import weight_refusal

NO_MOVE: Final = rule("grapple.no-move")
GRAPPLE_MOVE: Final = rule("grapple.move")
CARRY: Final = rule("grab.carry")

RESIST: Final = Choice(GRAPPLE_MOVE, "resist-move")
MOVE_CHECK: Final = Roll(GRAPPLE_MOVE, "grapple-move")
DRAGS: Final = Note(GRAPPLE_MOVE, "drags", seen=Seen("feet", "to"))

_CARRY_SETTING: Final = "grab-carry"


def move_refusal(state: State, actor: Combatant, action: Action) -> Refusal | None:
    """Why it cannot move in the ordinary way, with whomever it holds."""
    names = [member.name for member in linked(state, actor)]
    weight = 0
    for hold in state.holds:
        if hold.holder not in names or (hold.kind != GRAPPLE and not engages(hold, actor.name)):
            continue
        if hold.kind != GRAPPLE or hold.holder != actor.name or not hold.limb:
            return Refusal(NO_MOVE, "held-in-place", actor=actor.name)
        if not hold.limb_only and state.settings[_CARRY_SETTING] == "limb-hold-only":
            return Refusal(CARRY, "carries-by-limb-only", _CARRY_SETTING, actor=actor.name)
        weight += weight_of(state.get(hold.victim))
    if not weight:
        return None
    flies = (action.amount if "fly" in action.options else actor.height) > 0
    limit = light_load(state, actor) if flies else drag_limit(state, actor)
    return weight_refusal(CARRY, actor, weight, limit)


class Move(move.Move):
    def candidates(self, state: State, actor: Combatant) -> list[Action]:
        """One who is held in place is told so, even with nowhere in particular to go."""
        found = super().candidates(state, actor)
        if not found and state.holds and move_refusal(state, actor, Action(self.kind)):
            return [Action(self.kind)]
        return found


def _half_speed(state: State, actor: Combatant) -> int:
    speed = speed_of(state, actor)
    return min(speed, max(5, speed // 10 * 5))


def _path(state: State, actor: Combatant, action: Action) -> list[Square]:
    """Empty where there is no way that leaves room for the whole grapple."""
    field, budget = Field(state, actor), _half_speed(state, actor)
    if action.path:
        paths = [list(action.path)]
    elif action.to is not None:
        paths = [field.route(action.to, budget)]
    elif action.target:
        paths = [field.approach(state.get(action.target), unarmed_strike(actor.creature), budget)]
    else:
        paths = [[square] for square in ring(actor.x, actor.y, 1)]
    group = linked(state, actor)
    for path in paths:
        cost = field.cost(path)
        if cost != BLOCKED and cost <= budget and fits(state, group, path[-1]):
            return path
    return forced_path(field, action)


def _strength_in_pile(table: Table, state: State, who: Combatant) -> Tally:
    bonus = check_bonus(state, who, table.listening)
    if not is_grappling(state, who):
        add_limb_penalty(bonus, who)
    return bonus


class GrappleMove(HoldAction):
    """To the square `to`, along `path` or towards `target`; with none of them, one square."""

    kind: str = "grapple-move"
    rule: str = GRAPPLE_MOVE
    costs: Cost = STANDARD
    needs_target: bool = False
    trigger: str = "moves"
    goal: str = DRAGS.type
    tags: frozenset[Tag] = tagged("in-hold")

    def candidates(self, state: State, actor: Combatant) -> list[Action]:
        return [Action(self.kind)] if opponents(state, actor) else []

    def impossible(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        if not opponents(state, actor):
            return Refusal(GRAPPLE_MOVE, "not-grappling", actor=actor.name)
        return None

    def lacks(self, state: State, actor: Combatant, action: Action) -> str:
        return "square" if state.grid else ""

    def obstacle(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        if not speed_of(state, actor):
            return Refusal(MOVEMENT, "no-speed", actor=actor.name)
        if state.grid and not _path(state, actor, action):
            return Refusal(GRID, "no-way-there", actor=actor.name, feet=_half_speed(state, actor))
        return None

    def resolve(
        self, table: Table, state: State, actor: Combatant, action: Action, penalty: int
    ) -> None:
        others = [other for other in linked(state, actor)[1:] if opponents(state, other)]
        rivals = [
            (other, _strength_in_pile(table, state, other))
            for other in others
            if keeps_grip(other) and table.agrees(RESIST, other, actor)
        ]
        bonus = _strength_in_pile(table, state, actor)
        if len(others) == 1 and pin_by(state, actor) is not None:
            bonus.add("pinned foe", 4, GRAPPLE_MOVE)
        if not table.beats_all(MOVE_CHECK, actor, bonus, rivals):
            return
        path = _path(state, actor, action) if state.grid else []
        feet = feet_along(Field(state, actor), path) if path else _half_speed(state, actor)
        table.note(DRAGS, actor, feet=feet, to=list(path[-1]) if path else None)
        state.turn.moved = True
        # The check has earned this walk, which the grapple would otherwise stop.
        push_walk(state, actor, action, path, frozenset([ALLOWED]))
        for opponent in opponents(state, actor):
            after_other_check(state, actor, opponent)
