"""A breath weapon: its cone or line, the save for half, and the wait before the next."""

from typing import Final

from tussle.engine.combatant import Combatant
from tussle.engine.driver import step
from tussle.engine.edition import ActionRule, Refusal
from tussle.engine.register import Note, Roll
from tussle.engine.state import State
from tussle.engine.steps import Step
from tussle.engine.table import Table
from tussle.model.action import Action
from tussle.model.attacks import Breath
from tussle.model.effects import Effect, Save
from tussle.rules.d20.attack.targeting import targets_for
from tussle.rules.d20.body.conditions import can_act, is_there
from tussle.rules.d20.body.holdable import is_swallowed
from tussle.rules.d20.harm.effects import EFFECT, apply_effect, end_invisibility
from tussle.rules.d20.space.grid import distance
from tussle.rules.d20.space.sight import COVER, walled_off

BREATHES: Final = Note(EFFECT, "breathes")
RECHARGE: Final = Roll(EFFECT, "breath-recharge", secret=True)

_READY_IN: Final = "breath ready in round"


def _towards(origin: Combatant, other: Combatant) -> tuple[int, int]:
    """From centre to centre, in half squares."""
    spans = other.span - origin.span
    return (2 * (other.x - origin.x) + spans, 2 * (other.y - origin.y) + spans)


def _in_shape(breath: Breath, actor: Combatant, aim: Combatant, other: Combatant) -> bool:
    ax, ay = _towards(actor, aim)
    bx, by = _towards(actor, other)
    along, across = ax * bx + ay * by, ax * by - ay * bx
    if breath.shape == "cone":
        return along > 0 and abs(across) <= along
    return along > 0 and across * across <= other.span * other.span * (ax * ax + ay * ay)


def caught_in_breath(state: State, actor: Combatant, action: Action) -> list[Combatant]:
    """Those named, where the game master names them or there is no map; else by the shape."""
    breath, aim = actor.creature.breath, state.get(action.target)
    assert breath is not None
    if action.targets or not state.grid:
        caught = [state.get(name) for name in dict.fromkeys([aim.name, *action.targets])]
    else:
        caught = [
            other
            for other in state.combatants
            if (other is aim or _in_shape(breath, actor, aim, other))
            and distance(state, actor, other) <= breath.length
            and not walled_off(state, actor, other)
        ]
    return [c for c in caught if c is not actor and is_there(c) and not is_swallowed(state, c)]


class Breathe(ActionRule):
    """Aimed at `target`. `targets` names the others whom it catches, in place of the map."""

    kind: str = "breath"
    needs_target: bool = True
    trigger: str = "attacks"
    goal: str = BREATHES.type

    def __init__(self, rule: str = EFFECT) -> None:
        self.rule = rule

    def candidates(self, state: State, actor: Combatant) -> list[Action]:
        if actor.creature.breath is None:
            return []
        return [Action(self.kind, foe.name) for foe in targets_for(state, actor)]

    def impossible(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        if actor.creature.breath is None:
            return Refusal(self.rule, "no-breath", actor=actor.name)
        return None

    def refusal(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        breath, target = actor.creature.breath, state.get(action.target)
        assert breath is not None
        ready = actor.counter(_READY_IN)
        if state.round < ready:
            return Refusal(self.rule, "breath-spent", actor=actor.name, round=ready)
        if distance(state, actor, target) > breath.length:
            return Refusal(self.rule, "out-of-range", target=target.name, weapon="breath")
        if walled_off(state, actor, target):
            return Refusal(COVER, "total-cover", target=target.name)
        return None

    def lacks(self, state: State, actor: Combatant, action: Action) -> str:
        return "" if state.grid else "targets"

    def perform(self, table: Table, state: State, actor: Combatant, action: Action) -> None:
        state.push(Step("breath", actor.name, action=action))

    def is_stifled(self, table: Table, state: State, actor: Combatant) -> bool:
        """Roll whatever breathing takes in this edition just now. True where it fails."""
        return False


@step("breath")
def _breath(table: Table, state: State, step: Step) -> None:
    actor, action = state.get(step.actor), step.action
    assert action is not None
    breath, rule = actor.creature.breath, state.edition.actions[action.kind]
    assert isinstance(rule, Breathe)
    if breath is None or not can_act(actor) or rule.is_stifled(table, state, actor):
        return
    caught = caught_in_breath(state, actor, action)
    table.note(BREATHES, actor, state.get(action.target), shape=breath.shape, rule=rule.rule)
    state.push(Step("breath-recharge", actor.name))
    save = Save("ref", breath.dc, half=True)
    blast = Effect("breath", damage=(breath.damage,), save=save, radius=breath.length)
    apply_effect(table, state, actor, caught, blast)
    end_invisibility(table, state, actor)


@step("breath-recharge")
def _recharge(table: Table, state: State, step: Step) -> None:
    actor = state.get(step.actor)
    if actor.creature.breath is not None:
        dice = actor.creature.breath.recharge
        wait = table.roll(RECHARGE, actor, dice) if dice.count else dice.bonus
        actor.set_counter(_READY_IN, state.round + wait)
