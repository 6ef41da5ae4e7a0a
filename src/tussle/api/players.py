"""What one side may ask of a fight, and how it is refused without learning what it should not."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from tussle.api.secrecy import Onlooker
from tussle.engine.edition import ALLOWED
from tussle.engine.state import State
from tussle.model.action import Action
from tussle.model.messages import IllegalActionError, TussleError, unknown


def known_name(onlooker: Onlooker, name: str) -> str:
    """By its name or its alias. One that is unnoticed is as unknown as one that is not there."""
    labels = {onlooker.known_as(each): each for each in sorted(onlooker.known)}
    names = {**labels, **{each: each for each in onlooker.known}}
    folded = {label.casefold(): each for label, each in names.items()}
    found = names.get(name) or folded.get(name.casefold())
    if found is None:
        raise unknown("combatant", name, labels)
    return found


def own_action(state: State, onlooker: Onlooker, action: Action) -> Action:
    """With true names. Rulings and waivers are the game master's."""
    rule = state.edition.actions.get(action.kind)
    if (rule is not None and rule.ruling) or ALLOWED in action.options:
        raise IllegalActionError("for-the-game-master", rule="core.actions")
    return replace(
        action,
        target=action.target and known_name(onlooker, action.target),
        targets=tuple(known_name(onlooker, each) for each in action.targets),
        threats=tuple(known_name(onlooker, each) for each in action.threats),
        then=action.then and own_action(state, onlooker, action.then),
    )


@contextmanager
def refused_as_told_to(onlooker: Onlooker) -> Iterator[None]:
    try:
        yield
    except TussleError as error:
        raise onlooker.error(error) from None
