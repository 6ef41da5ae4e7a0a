"""Who notices whom as an encounter opens, by sampling."""

from collections import Counter
from dataclasses import dataclass, field

from tussle.analysis.tactics import tactic_for
from tussle.engine.driver import run_step
from tussle.engine.rolling import DiceStream, RollingTable
from tussle.engine.state import OPENING, SURPRISE, State
from tussle.rules.d20.awareness.noticing import is_aware
from tussle.rules.d20.opening.ambush import in_sighting


@dataclass
class Sightings:
    aware: Counter[str] = field(default_factory=Counter)
    surprise_rounds: int = 0
    surprised: Counter[str] = field(default_factory=Counter)  # who lose a surprise round
    ambushes: Counter[str] = field(default_factory=Counter)  # by the one side that acts in it


def sample_sightings(start: State, samples: int, seed: int) -> Sightings:
    sightings, dice = Sightings(), DiceStream(seed)
    tactic = tactic_for(start.edition.name)
    for _ in range(samples):
        state = start.copy()
        table = RollingTable(state, dice, tactic, False)
        while in_sighting(state):
            run_step(table, state)
        sightings.aware.update(c.name for c in state.combatants if is_aware(state, c))
        while state.pending and state.phase == OPENING:
            run_step(table, state)
        if state.phase == SURPRISE:
            sightings.surprise_rounds += 1
            there = [each for each in state.combatants if each.present]
            sightings.surprised.update(each.name for each in there if each.surprised)
            acting = {each.side for each in there if not each.surprised}
            sightings.ambushes.update(acting if len(acting) == 1 else ())
    return sightings
