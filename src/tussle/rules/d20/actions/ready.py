"""Readying an action, and taking one whose trigger the table calls."""

from dataclasses import replace
from typing import Final

from tussle.engine.action_tags import Tag, tagged
from tussle.engine.combatant import Combatant
from tussle.engine.edition import ALLOWED, ActionRule, Cost, Refusal
from tussle.engine.register import OWN_SIDE, Note
from tussle.engine.state import State
from tussle.engine.table import Table
from tussle.model.action import Action
from tussle.rules.d20.turns.costs import FREE, FULL_ROUND
from tussle.rules.d20.turns.interrupting import (
    MOVED,
    READY,
    STEPPED,
    can_interrupt,
    refusal_now,
    take_readied,
)
from tussle.rules.d20.turns.triggers import TRIGGERS, readied_action

READIES: Final = Note(READY, "readies", seen=OWN_SIDE)

_NEVER_READIED: Final = tagged("timing", "routine")


class Ready(ActionRule):
    """`then` is taken when `target`, or else any foe, does what `name` says."""

    kind: str = "ready"
    rule: str = READY
    tags: frozenset[Tag] = tagged("watches")

    def candidates(self, state: State, actor: Combatant) -> list[Action]:
        return [Action(self.kind, name=trigger, then=Action("attack")) for trigger in TRIGGERS]

    def impossible(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        if action.name not in TRIGGERS or action.then is None:
            return Refusal(READY, "ready-needs-trigger", triggers=TRIGGERS)
        readied = state.edition.actions[action.then.kind]
        if (
            readied.ruling
            or readied.tags & _NEVER_READIED
            or isinstance(readied, Ready | ActReadied)
        ):
            return Refusal(READY, "cannot-be-readied")
        return None

    def refusal(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        assert action.then is not None
        cost = state.edition.actions[action.then.kind].cost(state, actor, action.then)
        return Refusal(READY, "cannot-be-readied") if cost == FULL_ROUND else None

    def perform(self, table: Table, state: State, actor: Combatant, action: Action) -> None:
        assert action.then is not None
        actor.readied = action
        if state.turn.moved:
            actor.mark(MOVED)
        if state.turn.stepped:
            actor.mark(STEPPED)
        target = state.named.get(action.target)
        table.note(READIES, actor, target, trigger=action.name, action=action.then.kind)


class ActReadied(ActionRule):
    """The table says that a trigger of its own wording has come."""

    kind: str = "act-readied"
    rule: str = READY
    costs: Cost = FREE
    any_time: bool = True
    tags: frozenset[Tag] = tagged("watches")

    def candidates(self, state: State, actor: Combatant) -> list[Action]:
        return [Action(self.kind)] if can_interrupt(state, actor) else []

    def impossible(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        if not state.turn.actor or not can_interrupt(state, actor):
            return Refusal(READY, "nothing-readied", actor=actor.name)
        waived = replace(action, options=frozenset([ALLOWED]))
        return refusal_now(state, actor, self._declared(state, actor, waived))

    def refusal(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        if actor.readied is not None and actor.readied.name != "other":
            return Refusal(READY, "not-its-trigger", actor=actor.name)
        return refusal_now(state, actor, self._declared(state, actor, action))

    def perform(self, table: Table, state: State, actor: Combatant, action: Action) -> None:
        take_readied(table, state, actor, self._declared(state, actor, action))

    def _declared(self, state: State, actor: Combatant, action: Action) -> Action:
        declared = readied_action(state, actor, action.target or state.turn.actor)
        return replace(declared, options=declared.options | action.options)
