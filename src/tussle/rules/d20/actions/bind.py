"""core.holding-gear: putting a captive in manacles, or tying it with a rope."""

from dataclasses import replace
from typing import Final

from tussle.engine.action_tags import Tag, tagged
from tussle.engine.combatant import Combatant
from tussle.engine.edition import ActionRule, Cost, Refusal
from tussle.engine.register import Note, Roll, Seen
from tussle.engine.state import State
from tussle.engine.table import Table
from tussle.model.action import Action
from tussle.model.effects import Effect
from tussle.rules.d20.attack.targeting import targets_for
from tussle.rules.d20.body.bonds import bond_named
from tussle.rules.d20.body.checks import skill_bonus
from tussle.rules.d20.body.conditions import is_helpless
from tussle.rules.d20.body.holding_gear import (
    BONDS_OF,
    HOLDING_GEAR,
    MANACLES,
    MINUTE,
    ROPES,
    items_left,
    use_up,
)
from tussle.rules.d20.body.long_tasks import rounds_to_go
from tussle.rules.d20.harm.effects import apply_effect
from tussle.rules.d20.hooks import edition
from tussle.rules.d20.space.grid import GRID, distance

ROPE_ROLL: Final = Roll(HOLDING_GEAR, "use-rope")
TYING: Final = Note(HOLDING_GEAR, "tying", seen=Seen("rounds"))
BINDS: Final = Note(HOLDING_GEAR, "binds", seen=Seen("item"))

_EASIER_TO_TIE: Final = 10


def _bindings(state: State, actor: Combatant) -> list[str]:
    """An edition that ties up as part of its grapple has its own rule for ropes."""
    return items_left(actor, MANACLES if "tie-up" in state.edition.actions else MANACLES + ROPES)


def _binding(state: State, actor: Combatant, action: Action) -> str:
    return next((name for name in _bindings(state, actor) if action.name in ("", name)), "")


def is_subdued(state: State, target: Combatant) -> bool:
    pinned = bool(state.holds) and "pinned" in edition(state).hold_conditions(state, target)
    return pinned or is_helpless(target) or "bound" in target.conditions


class Bind(ActionRule):
    """`target`, with the item `name` of its gear. A rope takes ten of these actions."""

    kind: str = "bind"
    rule: str = HOLDING_GEAR
    costs: Cost = "full-round"
    needs_target: bool = True
    goal: str = BINDS.type
    tags: frozenset[Tag] = tagged("hostile", "needs-hands")

    def candidates(self, state: State, actor: Combatant) -> list[Action]:
        return [
            Action(self.kind, foe.name, name)
            for name in _bindings(state, actor)
            for foe in targets_for(state, actor)
            if is_subdued(state, foe) and bond_named(foe, name) is None
        ]

    def impossible(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        if not _binding(state, actor, action):
            items = ["manacles"] if "tie-up" in state.edition.actions else ["manacles", "rope"]
            return Refusal(HOLDING_GEAR, "no-such-gear", actor=actor.name, items=items)
        return None

    def refusal(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        target, item = state.get(action.target), _binding(state, actor, action)
        if not is_subdued(state, target):
            return Refusal(HOLDING_GEAR, "not-subdued", target=target.name)
        feet = distance(state, actor, target)
        if feet > 5:
            return Refusal(GRID, "out-of-reach", target=target.name, weapon=item, feet=feet)
        if item in MANACLES and target.size not in (-1, 0):
            return Refusal(HOLDING_GEAR, "gear-wrong-size", item=item, target=target.name)
        return None

    def perform(self, table: Table, state: State, actor: Combatant, action: Action) -> None:
        target, item = state.get(action.target), _binding(state, actor, action)
        effect = BONDS_OF[item]
        if item in ROPES:
            left = rounds_to_go(state, actor, f"tying {target.name}", MINUTE)
            if left:
                table.note(TYING, actor, target, rounds=left)
                return
            effect = _knotted(table, state, actor, effect)
        use_up(actor, item)
        if apply_effect(table, state, actor, [target], effect):
            table.note(BINDS, actor, target, item=item)


def _knotted(table: Table, state: State, binder: Combatant, rope: Effect) -> Effect:
    """The binder's Use Rope check is the DC to slip out."""
    assert rope.bond is not None
    bonus = skill_bonus(state, binder, "use rope", table.listening)
    bonus.add("binding", _EASIER_TO_TIE, HOLDING_GEAR)
    bonus.add(rope.name, 2 if rope.name == "silk rope" else 0, HOLDING_GEAR)
    knots = max(1, table.total(ROPE_ROLL, binder, bonus))
    return replace(rope, bond=replace(rope.bond, escape_artist=knots))
