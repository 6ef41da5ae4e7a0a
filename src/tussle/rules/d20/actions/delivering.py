"""core.effect: what a spell, an ability or a ruling does once it is known whom it reaches."""

from tussle.engine.combatant import Combatant
from tussle.engine.state import State
from tussle.engine.steps import Step
from tussle.engine.table import Table
from tussle.model.effects import BURST, Effect, Spell
from tussle.model.scene import Square
from tussle.rules.d20.harm.pursuit import begin_pursuit
from tussle.rules.d20.harm.spreading import spread_effect
from tussle.rules.d20.harm.teleporting import teleport
from tussle.rules.d20.harm.webs import burn_squares
from tussle.rules.d20.harm.zones import does_something, lay_zone, without_a_map
from tussle.rules.d20.space.areas import squares_in_burst
from tussle.rules.d20.space.grid import square_of
from tussle.rules.d20.turns.summoning import call_creatures


def deliver(
    table: Table,
    state: State,
    source: Combatant | None,
    targets: list[Combatant],
    effect: Effect,
    each: Step,
) -> None:
    """Summon, teleport, lay a zone, or reach the targets. `each` is as for `spread_effect`."""
    action = each.action
    assert action is not None
    mover = source or state.named.get(action.target)
    if effect.summons is not None and mover is not None:
        call_creatures(table, state, mover, effect, _aimed_at(state, mover, each))
    elif effect.teleport and mover is not None:
        teleport(table, state, mover, action.to, effect.teleport)
    elif effect.pursuit is not None and source is not None:
        innate = isinstance(action.value, Spell) and action.value.spell_like
        begin_pursuit(table, state, source, targets, effect, each.feature is not None or innate)
    elif effect.zone is not None:
        if not state.grid:
            effect = without_a_map(effect)
        elif mover is not None or action.to is not None or targets:
            at = action.to or _aimed_at(state, mover or targets[0], each)
            lay_zone(table, state, source, effect, at)
        if does_something(effect):
            spread_effect(table, state, source, targets, effect, each)
    else:
        fiery = any(part.energy == "fire" for part in effect.damage)
        if state.zones and fiery and effect.radius and effect.shape == BURST and mover is not None:
            area = squares_in_burst(state, _aimed_at(state, mover, each), effect.radius)
            burn_squares(table, state, source, area)
        spread_effect(table, state, source, targets, effect, each)


def _aimed_at(state: State, source: Combatant, each: Step) -> Square:
    action = each.action
    assert action is not None
    if each.feature is not None and not each.feature.feet:
        return square_of(source)
    name = action.target or (action.targets[0] if action.targets else source.name)
    return action.to or square_of(state.get(name))
