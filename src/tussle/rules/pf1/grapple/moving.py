"""Moving a grapple, and setting its victim down."""

from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.driver import step
from tussle.engine.edition import Refusal
from tussle.engine.holds import Hold
from tussle.engine.register import Choice, Note, Seen, rule
from tussle.engine.state import State
from tussle.engine.steps import Step, StepName
from tussle.engine.table import Table
from tussle.model.action import Action
from tussle.model.scene import Square
from tussle.rules.d20.actions.walking import MOVEMENT
from tussle.rules.d20.body.conditions import can_act
from tussle.rules.d20.harm.hazards import HAZARD_STEP
from tussle.rules.d20.holds.side_by_side import (
    drag_refusal,
    push_drag,
    squares_beside,
    stop_dragging,
)
from tussle.rules.d20.space.geometry import squares_of
from tussle.rules.d20.space.grid import make_room, nearest_room, put, square_of
from tussle.rules.pf1.grapple.ending import review_holds
from tussle.rules.pf1.grapple.escaping import (
    ESCAPE_ROLL,
    ESCAPES,
    WRIGGLE_ROLL,
    breaks_hold,
    escape_bonus,
    prefers_skill,
)
from tussle.rules.pf1.grapple.holds import ATTACHED, GRAPPLED, control_of, holds_on
from tussle.rules.pf1.grapple.maintaining import Maintain

MOVE: Final = rule("pf.move")
WHERE: Final = Choice(MOVE, "pf-set-down")
DRAGS: Final = Note(MOVE, "pf-drags", seen=Seen("feet", "to"))
TOWARDS_HAZARD: Final = Note(MOVE, "pf-towards-hazard", seen=Seen())
SETS_DOWN: Final = Note(MOVE, "pf-sets-down", seen=Seen("to"))

HAZARD: Final = "hazard"  # the option by which the game master states one, without a map

SET_DOWN_STEP: Final = StepName("pf-set-down")


def square_name(square: Square) -> str:
    return f"{square[0]}, {square[1]}"


def is_hazardous(state: State, victim: Combatant, square: Square) -> bool:
    covered = squares_of(square[0], square[1], victim.span)
    return any(not hazard.squares.isdisjoint(covered) for hazard in state.scene.hazards)


class GrappleMove(Maintain):
    """To `to` or along `path`; with neither it stays, and only the victim changes square."""

    kind: str = "grapple-move"
    rule: str = MOVE
    accepts: tuple[str, ...] = ("flanking", HAZARD)
    goal: str = DRAGS.type
    while_attached: bool = False

    def lacks(self, state: State, actor: Combatant, action: Action) -> str:
        return "square" if state.grid else ""

    def refusal(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        if any(hold.kind != ATTACHED for hold in holds_on(state, actor)):
            return Refusal(GRAPPLED, "pf-cannot-move", actor=actor.name)
        if state.turn.stepped:
            return Refusal(MOVEMENT, "already-stepped", actor=actor.name)
        return drag_refusal(state, actor, action)

    def succeed(self, table: Table, state: State, hold: Hold, action: Action) -> None:
        self.push_limb_damage(state, hold)
        state.push(Step(SET_DOWN_STEP, hold.holder, hold.victim, action.options))
        push_drag(table, state, hold, action, DRAGS)


@step(SET_DOWN_STEP)
def _set_down(table: Table, state: State, step: Step) -> None:
    holder, victim = state.get(step.actor), state.get(step.target)
    hold = control_of(state, holder, victim.name)
    if hold is None:
        return
    hold = stop_dragging(state, hold)
    if not state.grid:
        if HAZARD in step.flags:
            _balks(table, state, hold)
        return
    squares = squares_beside(state, holder, victim) or [
        nearest_room(state, victim, square_of(holder))
    ]
    squares.sort(key=lambda square: is_hazardous(state, victim, square))
    names = [square_name(square) for square in squares]
    chosen = squares[names.index(table.choose(WHERE, holder, names, victim))]
    if not is_hazardous(state, victim, chosen):
        put(state, victim, chosen)
    elif _balks(table, state, hold):
        put(state, victim, squares[0])
    else:
        put(state, victim, chosen)
        state.push(Step(HAZARD_STEP, victim.name))
    table.note(SETS_DOWN, holder, victim, to=[victim.x, victim.y])
    make_room(table, state, victim)
    review_holds(table, state)


def _balks(table: Table, state: State, hold: Hold) -> bool:
    """The free attempt to escape of one who is about to be put in a hazard."""
    holder, victim = state.get(hold.holder), state.get(hold.victim)
    table.note(TOWARDS_HAZARD, holder, victim)
    if not can_act(victim):
        return False
    by_skill = prefers_skill(state, victim)
    bonus = escape_bonus(state, victim, by_skill, table.listening)
    bonus.add("hazard ahead", 4, MOVE)
    if not breaks_hold(table, state, hold, bonus, WRIGGLE_ROLL if by_skill else ESCAPE_ROLL):
        return False
    table.note(ESCAPES, victim, holder, rule=MOVE)
    state.remove_hold(hold)
    return True
