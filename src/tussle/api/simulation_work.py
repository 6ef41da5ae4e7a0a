"""The fights of a simulation, in a form that any process can be sent."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from tussle.analysis.batch import Counts, Watch, play
from tussle.analysis.limits import MOST_FIGHTS
from tussle.analysis.tactics import tactic_for
from tussle.api.fight import Fight
from tussle.engine.codec import Codec
from tussle.engine.rolling import DiceStream
from tussle.engine.state import State
from tussle.model.encounter import Encounter
from tussle.model.messages import InputError
from tussle.rules.d20.turns.setup import new_state
from tussle.rules.editions import EDITIONS, edition_named
from tussle.text.creature_names import shown_names

Start = Encounter | State


def fight_seed(seed: int, number: int) -> int:
    """Two simulations with different seeds have no fight in common."""
    return seed * MOST_FIGHTS + number


def first_state(start: Start) -> State:
    return start if isinstance(start, State) else new_state(edition_named(start.rules), start)


def beginning_of(fight: Fight) -> Encounter | Fight:
    """Its encounter; or the fight as it stands, where it has none."""
    return fight._history.encounter or fight


def names_in(start: Encounter | Fight) -> Mapping[str, str]:
    """As shown in the reader's language, where they differ."""
    return shown_names(first_state(start._state if isinstance(start, Fight) else start))


@dataclass(frozen=True)
class Work:
    """Each fight is played from every start, which differ in a ruling, with the same seed."""

    starts: str  # JSON
    seed: int

    @classmethod
    def of(cls, starts: list[Start], seed: int) -> "Work":
        codec = Codec(EDITIONS)
        return cls(json.dumps([codec.encode(starts), codec.values]), seed)

    def __call__(self, numbers: range) -> tuple[int, list[tuple[Any, ...]]]:
        """How many fights were tried, and the plain counts from each start."""
        starts = _decoded(self.starts)
        counts = [Counts() for _ in starts]
        for number in numbers:
            seed = fight_seed(self.seed, number)
            try:
                ends = [_play(start, seed) for start in starts]
            except InputError:  # these dice leave a line of the script illegal
                continue
            for counted, (end, watch) in zip(counts, ends, strict=True):
                counted.record(end, watch, seed)
                counted.compare(ends[0][0].winner, end.winner, seed)
        return len(numbers), [counted.plain() for counted in counts]


@lru_cache(maxsize=4)
def _decoded(text: str) -> list[Start]:
    """An encounter without a script is set up once, and copied for each fight."""
    starts, values = json.loads(text)
    return [
        start if _is_scripted(start) else first_state(start)
        for start in Codec(EDITIONS, values).decode(starts)
    ]


def _is_scripted(start: Start) -> bool:
    return isinstance(start, Encounter) and bool(
        start.script or start.opening_dice or start.opening_choices
    )


def _play(start: Start, seed: int) -> tuple[State, Watch]:
    if isinstance(start, State):
        watch = Watch(tactic_for(start.edition.name))
        return play(start, DiceStream(seed), watch), watch
    watch, history = Watch(tactic_for(start.rules)), Fight(start, seed)._history
    for moment in history.moments:
        watch.look(moment.state)
    return play(history.now.state, DiceStream(seed, history.now.counter), watch), watch
