"""core.effect: an effect on several targets is one step for each.

So exact odds merge between the saves, and what one target has suffered is in the state before
the next is asked to roll.
"""

from typing import Final

from tussle.engine.combatant import DEAD, Combatant
from tussle.engine.driver import STEPS, step
from tussle.engine.state import State
from tussle.engine.steps import Step
from tussle.engine.table import Table
from tussle.model.effects import Effect
from tussle.rules.d20.body.immunities import can_affect
from tussle.rules.d20.body.variants import by_variant
from tussle.rules.d20.harm.effects import EFFECT_STEP, apply_effect, expose, suffers

# An option of an action that format 1 saved half done: its answers belong to the one step.
IN_ONE_STEP: Final = "in-one-step"


def spread_effect(
    table: Table,
    state: State,
    source: Combatant | None,
    targets: list[Combatant],
    effect: Effect,
    each: Step,
) -> None:
    """Roll the damage once for all, and push a step for each target.

    `each` gives their name, action and feature. Its function calls `reach_target`.
    """
    actor = "" if source is None else source.name
    steps: list[Step] = []
    in_one_step = each.action is not None and IN_ONE_STEP in each.action.options
    is_shared = not in_one_step and (len(targets) > 1 or effect.radius > 0)
    for variant, group in by_variant(source, targets, effect):
        exposed, amounts = expose(table, state, source, group, variant, is_shared)
        steps += [
            Step(
                each.name,
                actor,
                target.name,
                action=each.action,
                feature=each.feature,
                effect=variant,
                amounts=tuple(amounts),
            )
            for target in exposed
        ]
    if len(steps) == 1 or in_one_step:
        for one in steps:
            STEPS[one.name](table, state, one)
    else:
        state.pending += reversed(steps)


def reach_target(table: Table, state: State, step: Step) -> bool:
    """Roll the save of the step's target, and apply what gets past it. True where it fails."""
    source, target, effect = state.named.get(step.actor), state.get(step.target), step.effect
    assert effect is not None
    if target.health == DEAD or not can_affect(state, source, target, effect):
        return False
    return suffers(table, state, source, target, effect, list(step.amounts))


@step(EFFECT_STEP)
def _reach(table: Table, state: State, step: Step) -> None:
    """An effect that follows another has yet to roll its damage."""
    effect, target = step.effect, state.get(step.target)
    assert effect is not None
    if step.amounts:
        reach_target(table, state, step)
    else:
        apply_effect(table, state, state.named.get(step.actor), [target], effect)
