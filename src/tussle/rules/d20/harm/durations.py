"""core.durations: counting effects down."""

from dataclasses import replace

from tussle.engine.combatant import ActiveEffect
from tussle.engine.driver import step
from tussle.engine.state import State
from tussle.engine.steps import Step
from tussle.engine.table import Table
from tussle.rules.d20.body.conditions import (
    is_there,
)
from tussle.rules.d20.harm.damage import roll_part
from tussle.rules.d20.harm.effects import hurt_and_heal, remove_effect


def _is_due(state: State, active: ActiveEffect, count: int, upcoming: str) -> bool:
    if active.rounds_left is None and not active.effect.each_round:
        return False
    if active.due != state.round:
        return active.due < state.round
    if count != active.count:
        return count < active.count
    # On its own count, it waits for the creature on whose turn it began, if that is yet to act.
    later = state.order[state.position + 1 :]
    return (
        upcoming == active.began_on
        or active.began_on not in later
        or (state.get(active.began_on).initiative != count)
    )


def count_down(state: State, count: int, upcoming: str = "") -> None:
    """core.durations: push a step for each effect that is due just before this count."""
    for combatant in state.combatants:
        for active in combatant.effects:
            if _is_due(state, active, count, upcoming):
                state.push(Step("tick", combatant.name, others=(active.effect.name,)))


@step("tick")
def _tick(table: Table, state: State, step: Step) -> None:
    """One round of the effect named in `others` has passed."""
    target = state.get(step.actor)
    active = next((a for a in target.effects if a.effect.name == step.others[0]), None)
    if active is None:
        return
    left = None if active.rounds_left is None else active.rounds_left - 1
    if left is not None and left <= 0:
        remove_effect(table, state, target, active.effect.name)
        return
    later = replace(active, rounds_left=left, due=state.round + 1)
    target.effects = tuple([later if other is active else other for other in target.effects])
    effect, source = active.effect, state.named.get(active.source)
    if effect.each_round and is_there(target):
        rolled = [roll_part(table, source or target, target, part) for part in effect.damage]
        hurt_and_heal(table, state, source, target, effect, rolled)
