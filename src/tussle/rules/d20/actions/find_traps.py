"""core.trap: looking for traps."""

from dataclasses import replace
from typing import Final

from tussle.engine.action_tags import Tag, tagged
from tussle.engine.combatant import Combatant
from tussle.engine.edition import ActionRule, Cost, Refusal
from tussle.engine.register import OWN_SIDE, Note, Roll
from tussle.engine.state import State
from tussle.engine.table import Table
from tussle.model.action import Action
from tussle.model.scene import Trap
from tussle.rules.d20.body.checks import skill_bonus
from tussle.rules.d20.harm.traps import TRAP
from tussle.rules.d20.hooks import edition
from tussle.rules.d20.space.areas import feet_to_square
from tussle.rules.d20.space.sight import walled_off_from

FIND_ROLL: Final = Roll(TRAP, "find-traps", secret=True)
FOUND: Final = Note(TRAP, "trap-found", seen=OWN_SIDE)
NONE_FOUND: Final = Note(TRAP, "no-trap-found", seen=OWN_SIDE)

_NEAR: Final = 10  # feet
_SIMPLE: Final = 20  # the highest DC that needs no trapfinding


def _by_the_square(state: State) -> bool:
    """Where Search is a skill of its own."""
    return edition(state).skill_name("search") == "search"


def _dc(state: State, actor: Combatant, action: Action, trap: Trap) -> int | None:
    """None for one that this search cannot find."""
    if _by_the_square(state):
        trained = any(each.name == "trapfinding" for each in actor.creature.reminders)
        able = trap.dc <= _SIMPLE or trained or actor.creature.sneak_attack is not None
        return trap.dc if able and action.to in trap.squares else None
    seen = [at for at in trap.squares if not walled_off_from(state, at[0], at[1], 1, actor)]
    return trap.dc + min([feet_to_square(state, actor, at) for at in seen]) // 10 if seen else None


class FindTraps(ActionRule):
    """In 3.5 on the square `to`; in Pathfinder anywhere in sight."""

    kind: str = "find-traps"
    rule: str = TRAP
    goal: str = FOUND.type
    tags: frozenset[Tag] = tagged("watches")

    def candidates(self, state: State, actor: Combatant) -> list[Action]:
        if not state.scene.traps or not state.grid:
            return []
        if not _by_the_square(state):
            return [Action(self.kind)]
        beside = [(actor.x + actor.span, actor.y), (actor.x - 1, actor.y)]
        beside += [(actor.x, actor.y + actor.span), (actor.x, actor.y - 1)]
        return [Action(self.kind, to=at) for at in beside if at not in state.scene.walls]

    def cost(self, state: State, actor: Combatant, action: Action) -> Cost:
        return "full-round" if _by_the_square(state) else "move"

    def impossible(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        if not state.grid or (_by_the_square(state) and action.to is None):
            return Refusal(TRAP, "search-needs-square", feet=_NEAR)
        return None

    def refusal(self, state: State, actor: Combatant, action: Action) -> Refusal | None:
        far = action.to is not None and feet_to_square(state, actor, action.to) > _NEAR
        if far and _by_the_square(state):
            return Refusal(TRAP, "search-needs-square", feet=_NEAR)
        return None

    def perform(self, table: Table, state: State, actor: Combatant, action: Action) -> None:
        hidden = [each for each in state.scene.traps if actor.side not in each.found_by]
        needed = [(each, _dc(state, actor, action, each)) for each in hidden]
        bonus = skill_bonus(state, actor, "search", table.listening)
        total = table.total(FIND_ROLL, actor, bonus, sorted({dc for _, dc in needed if dc}))
        found = [each for each, dc in needed if dc is not None and total >= dc]
        traps = [
            replace(each, found_by=each.found_by | {actor.side}) if each in found else each
            for each in state.scene.traps
        ]
        state.scene = replace(state.scene, traps=tuple(traps))
        for each in found:
            table.note(FOUND, actor, trap=each.name, at=list(min(each.squares)))
        if not found:
            table.note(NONE_FOUND, actor)
