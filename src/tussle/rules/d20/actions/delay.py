"""Delaying, and stepping in."""

from typing import Final

from tussle.engine.action_tags import Tag, tagged
from tussle.engine.combatant import Combatant
from tussle.engine.edition import ActionRule, Cost, Refusal
from tussle.engine.register import Note, Seen
from tussle.engine.state import SURPRISE, State
from tussle.engine.table import Table
from tussle.model.action import Action
from tussle.rules.d20.awareness.noticing import foes_of
from tussle.rules.d20.body import flat_footed
from tussle.rules.d20.turns import schedule, until_next_turn
from tussle.rules.d20.turns.costs import FREE
from tussle.rules.d20.turns.delaying import (
    DELAY,
    STEP_IN,
    SURPRISE_ROUND,
    is_untouched,
    plan_return,
    set_turn_aside,
    step_in,
)

DELAYS: Final = Note(DELAY, "delays", seen=Seen(without=["until"]))
WILL_STEP_IN: Final = Note(DELAY, "will-step-in", seen=Seen())
PUT_OFF: Final = Note(DELAY, "turn-put-off", seen=Seen())


def _returns_this_round(state: State, delayer: Combatant, action: Action) -> bool:
    if action.target:
        later = state.order[state.position + 1 :]
        return action.target in later and not state.get(action.target).surprised
    return action.amount != 0 and action.amount <= delayer.initiative


class Delay(ActionRule):
    """Until after `target`, until the count `amount`, or until it steps in."""

    kind: str = "delay"
    rule: str = DELAY
    costs: Cost = FREE
    tags: frozenset[Tag] = tagged("timing")

    def impossible(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        if action.target == actor.name:
            return Refusal(DELAY, "needs-target", action=self.kind)
        return None

    def refusal(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        if not is_untouched(state.turn):
            return Refusal(DELAY, "already-acted", actor=actor.name)
        by_the_book = state.settings["ambush-delay"] != "always" and state.phase == SURPRISE
        ambush = by_the_book and all(foe.surprised for foe in foes_of(state, actor))
        if ambush and not _returns_this_round(state, actor, action):
            return Refusal(SURPRISE_ROUND, "no-foe-is-aware", "ambush-delay", actor=actor.name)
        return None

    def perform(self, table: Table, state: State, actor: Combatant, action: Action) -> None:
        actor.delaying = True
        table.note(DELAYS, actor, state.named.get(action.target), until=action.amount or None)
        if action.target:
            plan_return(state, actor, schedule.TURN_END, action.target, 0)
        elif action.amount:
            plan_return(state, actor, schedule.COUNT, "", action.amount)
        set_turn_aside(state)


class StepIn(ActionRule):
    """Ahead of the turn in hand while that is untouched; otherwise, or with "after", after it."""

    kind: str = STEP_IN
    rule: str = DELAY
    costs: Cost = FREE
    accepts: tuple[str, ...] = ("after",)
    any_time: bool = True
    tags: frozenset[Tag] = tagged("timing")

    def candidates(self, state: State, actor: Combatant) -> list[Action]:
        return [Action(self.kind)] if actor.delaying else []

    def impossible(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        if actor.delaying and state.turn.actor:
            return None
        return Refusal(DELAY, "not-delaying", actor=actor.name)

    def perform(self, table: Table, state: State, actor: Combatant, action: Action) -> None:
        current = state.get(state.turn.actor)
        if "after" in action.options or not is_untouched(state.turn):
            table.note(WILL_STEP_IN, actor, current)
            plan_return(state, actor, schedule.TURN_END, "", 0)
            return
        flat_footed.on_turn_put_off(state, current)
        if until_next_turn.bring_back(table, state, current):
            table.note(PUT_OFF, current)
        set_turn_aside(state)
        # A ruling may have moved the one whose turn it is.
        in_place = state.order.index(current.name) == state.position
        step_in(table, state, actor, current.initiative, state.position + (not in_place))
