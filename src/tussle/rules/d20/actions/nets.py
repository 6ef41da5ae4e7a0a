"""core.holding-gear: a net's trailing rope, and folding a net that has missed."""

from typing import Final

from tussle.engine.action_tags import Tag, tagged
from tussle.engine.combatant import Combatant
from tussle.engine.edition import ActionRule, Cost, Refusal
from tussle.engine.register import Note, Roll, Seen
from tussle.engine.state import State
from tussle.engine.table import Table
from tussle.model.action import Action
from tussle.rules.d20.body.checks import ability_bonus
from tussle.rules.d20.body.holding_gear import HOLDING_GEAR, NET, UNFOLDED, knows_nets
from tussle.rules.d20.body.long_tasks import rounds_to_go
from tussle.rules.d20.harm.tethers import NET_ROPE, ROPE_IN_HAND, bound_by
from tussle.rules.d20.space.grid import distance

ROPE_ROLL: Final = Roll(HOLDING_GEAR, "hold-rope")
REINS_IN: Final = Note(HOLDING_GEAR, "reins-in", seen=Seen("feet"))
FOLDING: Final = Note(HOLDING_GEAR, "folding", seen=Seen("rounds"))

_TRIED: Final = "tried the rope"  # marks the turn


class HoldRope(ActionRule):
    """Until its next turn, `target` goes no farther from it than the rope allows."""

    kind: str = "hold-rope"
    rule: str = HOLDING_GEAR
    costs: Cost = "free"
    needs_target: bool = True
    goal: str = REINS_IN.type
    tags: frozenset[Tag] = tagged("hostile", "needs-a-hand")

    def candidates(self, state: State, actor: Combatant) -> list[Action]:
        return [Action(self.kind, each.name) for each in bound_by(state, actor, NET)]

    def impossible(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        if all(each.name != action.target for each in bound_by(state, actor, NET)):
            return Refusal(HOLDING_GEAR, "not-in-its-net", actor=actor.name, target=action.target)
        return None

    def refusal(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        if distance(state, actor, state.get(action.target)) > NET_ROPE:
            return Refusal(HOLDING_GEAR, "out-of-range", target=action.target, weapon=NET)
        if _TRIED in state.turn.marks:
            return Refusal(HOLDING_GEAR, "rope-tried", actor=actor.name)
        return None

    def perform(self, table: Table, state: State, actor: Combatant, action: Action) -> None:
        target = state.get(action.target)
        state.turn.mark(_TRIED)
        own = ability_bonus(state, actor, "str", table.listening)
        theirs = ability_bonus(state, target, "str", table.listening)
        if table.opposed(ROPE_ROLL, actor, own, target, theirs):
            actor.mark(ROPE_IN_HAND + target.name)
            table.note(REINS_IN, actor, target, feet=NET_ROPE)


class FoldNet(ActionRule):
    kind: str = "fold-net"
    rule: str = HOLDING_GEAR
    costs: Cost = "full-round"
    tags: frozenset[Tag] = tagged("needs-hands")

    def candidates(self, state: State, actor: Combatant) -> list[Action]:
        return [Action(self.kind)] if actor.counter(UNFOLDED) else []

    def impossible(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        if not actor.counter(UNFOLDED):
            return Refusal(HOLDING_GEAR, "nothing-to-fold", actor=actor.name)
        return None

    def perform(self, table: Table, state: State, actor: Combatant, action: Action) -> None:
        left = rounds_to_go(state, actor, "folding a net", 2 if knows_nets(actor) else 4)
        table.note(FOLDING, actor, rounds=left)
        if not left:
            actor.set_counter(UNFOLDED, actor.counter(UNFOLDED) - 1)
