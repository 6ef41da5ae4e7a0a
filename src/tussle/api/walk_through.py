"""A grapple followed outcome by outcome, at a table that rolls its own dice."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Final

from tussle.analysis.forecast import Ending
from tussle.analysis.matchup import APART, GIVEN, Matchup
from tussle.analysis.quick import Move, Spot
from tussle.analysis.standings import FREE
from tussle.api.pairs import Pair
from tussle.model.messages import InputError, unknown

FOES_TURN: Final = "foe"
MOST_STEPS: Final = 100

_HIT_POINTS: Final = re.compile(r"hp=(-?\d{1,7})?,(-?\d{1,7})?")


@dataclass(frozen=True)
class Walked:
    """The last step was `move` or else the foe's turn; without an `ending`, it set hit points."""

    spot: Spot
    matchup: Matchup
    before: "Walked | None" = None
    move: Move | None = None
    ending: Ending | None = None


def checked_given(given: str | None) -> str:
    if given is not None and given not in (*GIVEN, FREE):
        raise unknown("value", given, GIVEN, place="--given")
    return APART if given in (None, FREE) else str(given)


def step_to(ending: Ending, move: Move | None, actor: str) -> str:
    """It names the outcome by what it is, so that it means the same in any language or release."""
    whose = {True: "own", False: "foe"}
    changes = [f"{whose[name == actor]}-{kind}-{what}" for name, kind, what in ending.changes]
    marks = ["yes" * ending.succeeded, ending.standing, "hurt" * ending.hurt, *changes]
    step = f"{move.id if move else FOES_TURN}={'.'.join(filter(None, marks))}"
    return step.replace(" ", "-")


def staged(pair: Pair, given: str, mirrored: bool = False, question: str = "attack") -> Matchup:
    """The turn of the first, or with `mirrored` of the second, has just begun."""
    first, second = pair.creatures[::-1] if mirrored else pair.creatures
    return Matchup(question, first, second, given, pair.settings, grid=False)


@lru_cache(maxsize=32)
def walked(pair: Pair, given: str, steps: tuple[str, ...]) -> Walked:
    """Kept, since the next question is usually one step further."""
    if not steps:
        matchup = staged(pair, given)
        if not matchup.staged:
            assert matchup.refusal is not None
            raise matchup.refusal.error()
        return Walked(Spot(matchup.state, matchup.actor, matchup.target), matchup)
    before, step = walked(pair, given, steps[:-1]), steps[-1]
    spot = before.spot
    if typed := _HIT_POINTS.fullmatch(step):
        now = [spot.state.get(name).hp for name in (spot.actor, spot.foe)]
        hp = [int(text) if text else old for text, old in zip(typed.groups(), now, strict=True)]
        for value, creature in zip(hp, pair.creatures, strict=True):
            if value > creature.hp:
                raise InputError("number-too-large", place="hp", value=value, limit=creature.hp)
        return Walked(spot.with_hit_points(*hp), before.matchup, before)
    name = step.partition("=")[0]
    move = next((each for each in spot.menu[0] if each.id.replace(" ", "-") == name), None)
    endings = []
    if move is not None and move.can_be_followed:
        endings = move.forecast.endings
    elif name == FOES_TURN and not spot.is_over:
        endings = spot.foes_turn.endings
    for ending in endings:
        if step_to(ending, move, spot.actor) == step:
            return Walked(spot.after(ending), before.matchup, before, move, ending)
    raise InputError("no-such-outcome", place="--after", value=step[:100], number=len(steps))
