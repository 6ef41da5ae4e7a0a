"""Checks a fight that was read from a stranger's file, value by value."""

from collections.abc import Iterable, Iterator
from functools import cache
from types import NoneType, UnionType
from typing import Any, Final, Literal, Union, get_args, get_origin

from tussle.engine.asking import DICE_CONTROLS, REACTION_CONTROLS, Control
from tussle.engine.combatant import Combatant
from tussle.engine.driver import STEPS
from tussle.engine.moments import Moment
from tussle.engine.schema import SCHEMA
from tussle.engine.steps import Step
from tussle.model.attacks import Attack
from tussle.model.creature import Creature
from tussle.model.dice import Dice
from tussle.model.effects import Course
from tussle.model.encounter import Encounter
from tussle.model.limits import MAX_COMBATANTS, MAX_DICE
from tussle.model.settings import PRESETS, SETTINGS, Settings
from tussle.model.sizes import COLOSSAL, FINE
from tussle.text.narration import narrate

_LARGEST: Final = 10**12
_WIDEST: Final = 1_000  # feet of space or reach


def vet(moments: list[Moment], controls: dict[str, Control], encounter: Encounter | None) -> None:
    """Raise unless each value has its type, each name is somebody's, and each event has words."""
    checked = set[int]()
    _require(_fits(encounter, Encounter | None, checked))
    for control in controls.values():
        _require(control.dice in DICE_CONTROLS and control.reactions in REACTION_CONTROLS)
    for moment in moments:
        _require(_fits(moment, Moment, checked) and _holds_together(moment))
        hash(moment.state.key())
        narrate(moment.events + moment.unfinished)


def _require(sound: bool) -> None:
    if not sound:
        raise ValueError


@cache
def _parts(hint: Any) -> tuple[Any, tuple[Any, ...]]:
    hint = getattr(hint, "__supertype__", hint)
    return get_origin(hint) or hint, get_args(hint)


def _fits(value: Any, hint: Any, checked: set[int]) -> bool:
    """`checked` holds the ids of the sound values, which moments share by the thousand."""
    kind, arguments = _parts(hint)
    if kind is int:
        return type(value) is int and abs(value) < _LARGEST
    if kind in (str, bool, NoneType):
        return type(value) is kind
    if kind is Literal:
        return value in arguments
    if kind in (Union, UnionType):
        return any(_fits(value, each, checked) for each in arguments)
    if kind in (Any, object):
        kind = type(value)
    elif not isinstance(value, kind):
        return False
    if kind in SCHEMA:
        if id(value) not in checked:
            named = SCHEMA[kind].items()
            if not all(_fits(getattr(value, name), each, checked) for name, each in named):
                return False
            checked.add(id(value))
        return _in_bounds(value)
    return all(_fits(item, each, checked) for item, each in _items(value, arguments))


def _items(value: Any, arguments: tuple[Any, ...]) -> Iterator[tuple[Any, Any]]:
    """What a container holds, each with the type that it should have."""
    if isinstance(value, dict):
        for pair in value.items():
            yield from zip(pair, arguments or (Any, Any), strict=True)
    elif isinstance(value, tuple) and arguments and arguments[-1] is not Ellipsis:
        yield from zip(value, arguments, strict=True)
    elif isinstance(value, tuple | list | frozenset):
        yield from ((item, arguments[0] if arguments else Any) for item in value)


def _in_bounds(value: object) -> bool:
    if isinstance(value, Dice):
        return 0 <= value.count <= 10 * MAX_DICE and value.sides >= min(1, value.count)
    if isinstance(value, Attack):
        return 0 <= value.reach <= _WIDEST and 0 <= value.multiplier <= MAX_DICE
    if isinstance(value, Creature):
        return FINE <= value.size <= COLOSSAL and max(value.space, value.reach) <= _WIDEST
    if isinstance(value, Combatant):
        return FINE <= value.size <= COLOSSAL and 1 <= value.span <= _WIDEST // 5
    if isinstance(value, Course):
        return value.every > 0
    if isinstance(value, Settings):
        known = [(SETTINGS[name], each) for name, each in value.values.items() if name in SETTINGS]
        return value.preset in PRESETS and all(each in setting.values for setting, each in known)
    return True


def _holds_together(moment: Moment) -> bool:
    state = moment.state
    steps = [*state.pending, *(each.step for each in state.scheduled)]
    steps += [each.casting for each in state.combatants if each.casting]
    asking = moment.question is not None
    return (
        0 < len(state.named) == len(state.combatants) <= MAX_COMBATANTS
        and "" not in state.order
        and len(set(state.order)) == len(state.order) >= state.position
        and asking == (moment.slot is not None) == bool(state.pending)
        and (asking or state.over or bool(state.turn.actor))
        and all(step.name in STEPS for step in steps)
        and all(step.action.kind in state.edition.actions for step in steps if step.action)
        and set(_names(moment, steps)) <= {"", *state.named}
        and _asks_of_somebody(moment)
    )


def _asks_of_somebody(moment: Moment) -> bool:
    """The state is that before the step that asks, so it lacks those whom that step brings in."""
    state, question = moment.state, moment.question
    if question is None:
        return True
    action = state.pending[-1].action
    if action is not None and action.kind == "join":  # they get their names only as they join
        return True
    arrived = (name for event in moment.unfinished for name in (event.actor, event.target))
    return {question.creature, question.target} <= {"", *state.named, *arrived}


def _names(moment: Moment, steps: Iterable[Step]) -> Iterator[str]:
    state = moment.state
    yield from state.order
    yield from (turn.actor for turn in (state.turn, *state.interrupted))
    yield from (name for hold in state.holds for name in (hold.holder, hold.victim, hold.pinner))
    yield from (name for item in state.items for name in (item.owner, item.holder))
    yield from (name for step in steps for name in (step.actor, step.target))
