"""What `pin-extras` adds for a pinner: throwing down, tossing and shifting."""

from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.driver import step
from tussle.engine.edition import Refusal
from tussle.engine.register import Note, Roll, Seen, rule
from tussle.engine.state import State
from tussle.engine.steps import Step, StepName
from tussle.engine.table import Table
from tussle.model.action import Action
from tussle.rules.d20.actions.trip import TRIP, cannot_be_tripped
from tussle.rules.d20.body.carrying import drag_limit, maximum_load, weight_of
from tussle.rules.d20.body.checks import ability_bonus
from tussle.rules.d20.body.conditions import PRONE, add_condition
from tussle.rules.d20.space.geometry import ring
from tussle.rules.d20.space.grid import GRID, distance, square_of
from tussle.rules.dnd35.grapple.check import wins
from tussle.rules.dnd35.grapple.ending import part
from tussle.rules.dnd35.grapple.hold_action import HoldAction
from tussle.rules.dnd35.grapple.hold_damage import after_other_check
from tussle.rules.dnd35.grapple.holds import PILE, linked, opponents
from tussle.rules.dnd35.grapple.pins import pin_refusal
from tussle.rules.dnd35.grapple.squares import carry_to, fits
from tussle.rules.dnd35.manoeuvres import wins_trip

THROW_DOWN: Final = rule("grapple.throw-down")
TOSS: Final = rule("grapple.toss")
SHIFT: Final = rule("grapple.shift")

_EXTRAS: Final = "pin-extras"
THROW_ROLL: Final = Roll(THROW_DOWN, "throw-down")
TOSS_CHECK: Final = Roll(TOSS, "toss")
TOSS_STRENGTH: Final = Roll(TOSS, "toss-strength")
SHIFT_CHECK: Final = Roll(SHIFT, "shift-foe")
THROWS_DOWN: Final = Note(THROW_DOWN, "throws-down", _EXTRAS, seen=Seen())
TOSSES: Final = Note(TOSS, "tosses", _EXTRAS, seen=Seen("feet"))
SHIFTS: Final = Note(SHIFT, "shifts-foe", _EXTRAS, seen=Seen("stays"))

_EACH_FIVE_FEET: Final = [10, 15, 20, 25, 30]

TOSS_STEP: Final = StepName("grapple-toss")


def weight_refusal(because: str, actor: Combatant, weight: int, limit: int) -> Refusal | None:
    if weight > limit:
        return Refusal(because, "too-heavy", actor=actor.name, weight=weight, limit=limit)
    return None


def _let_fly(table: Table, state: State, actor: Combatant, action: Action, feet: int = 5) -> None:
    target = state.get(action.target)
    hold = state.hold_between(actor, target)
    if hold is not None:
        part(table, state, [hold], target, action.to, feet)


class PinExtra(HoldAction):
    """`to` is the square that the victim should end in, or as near as can be."""

    def lacks(self, state: State, actor: Combatant, action: Action) -> str:
        return "square" if state.grid else ""

    def obstacle(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        if state.settings[_EXTRAS] == "off":
            return Refusal(self.rule, "no-pin-extras", _EXTRAS)
        target = state.get(action.target)
        refused = pin_refusal(state, actor, action, self.rule)
        if refused is None and len(opponents(state, target)) > 1:
            return Refusal(PILE, "held-by-others", target=target.name)
        return refused or self.bulk_refusal(state, actor, action)

    def bulk_refusal(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        raise NotImplementedError


class ThrowDown(PinExtra):
    kind: str = "throw-down"
    rule: str = THROW_DOWN
    goal: str = THROWS_DOWN.type

    def bulk_refusal(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        if cannot_be_tripped(actor, state.get(action.target)):
            return Refusal(TRIP, "cannot-be-tripped", actor=actor.name, target=action.target)
        return None

    def resolve(
        self, table: Table, state: State, actor: Combatant, action: Action, penalty: int
    ) -> None:
        target = state.get(action.target)
        if wins_trip(table, state, actor, target, THROW_ROLL):
            table.note(THROWS_DOWN, actor, target)
            _let_fly(table, state, actor, action)
            add_condition(table, state, target, PRONE)


class Toss(PinExtra):
    kind: str = "toss"
    rule: str = TOSS
    goal: str = TOSSES.type

    def bulk_refusal(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        weight = weight_of(state.get(action.target))
        return weight_refusal(TOSS, actor, weight, maximum_load(state, actor))

    def resolve(
        self, table: Table, state: State, actor: Combatant, action: Action, penalty: int
    ) -> None:
        target = state.get(action.target)
        if wins(table, state, TOSS_CHECK, actor, target, penalty):
            state.push(Step(TOSS_STEP, actor.name, action=action))
            after_other_check(state, actor, target)


@step(TOSS_STEP)
def _toss(table: Table, state: State, step: Step) -> None:
    actor, action = state.get(step.actor), step.action
    assert action is not None
    target = state.get(action.target)
    if state.hold_between(actor, target) is None:
        return
    strength = ability_bonus(state, actor, "str", table.listening)
    total = table.total(TOSS_STRENGTH, actor, strength, _EACH_FIVE_FEET, target)
    feet = sum([5 for needed in _EACH_FIVE_FEET if total >= needed])
    _let_fly(table, state, actor, action, max(5, feet))
    flown = min(feet, distance(state, actor, target)) if state.grid else feet
    table.note(TOSSES, actor, target, feet=flown)


class Shift(PinExtra):
    """The pinner goes along, unless it says "stay"."""

    kind: str = "shift-foe"
    rule: str = SHIFT
    accepts: tuple[str, ...] = ("stay",)
    goal: str = SHIFTS.type

    def candidates(self, state: State, actor: Combatant) -> list[Action]:
        found = super().candidates(state, actor)
        pinned = [a for a in found if pin_refusal(state, actor, a, SHIFT) is None]
        return found + [Action(self.kind, a.target, options=frozenset(["stay"])) for a in pinned]

    def bulk_refusal(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        target = state.get(action.target)
        if "stay" not in action.options:
            if len(opponents(state, actor)) > 1:
                return Refusal(PILE, "held-by-others", target=actor.name)
            if state.grid and not _steps_together(state, target, action):
                return Refusal(GRID, "no-way-there", actor=actor.name, feet=5)
        return weight_refusal(SHIFT, actor, weight_of(target), drag_limit(state, actor))

    def resolve(
        self, table: Table, state: State, actor: Combatant, action: Action, penalty: int
    ) -> None:
        target = state.get(action.target)
        if not wins(table, state, SHIFT_CHECK, actor, target, penalty):
            return
        stays = "stay" in action.options
        table.note(SHIFTS, actor, target, stays=stays)
        after_other_check(state, actor, target)
        if stays:
            _let_fly(table, state, actor, action)
        elif state.grid:
            steps = _steps_together(state, target, action) or [square_of(target)]
            carry_to(state, linked(state, target), steps[0], target.height)


def _steps_together(state: State, target: Combatant, action: Action) -> list[tuple[int, int]]:
    group = linked(state, target)
    beside = ring(target.x, target.y, 1)
    return [at for at in beside if action.to in (None, at) and fits(state, group, at)]
