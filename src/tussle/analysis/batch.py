"""Unattended fights, and the counts that a simulation keeps of them."""

from typing import Any, Final

from tussle.engine.combatant import DEAD, Combatant
from tussle.engine.driver import play_out
from tussle.engine.edition import Tactic
from tussle.engine.rolling import DiceStream, RollingTable
from tussle.engine.state import SURPRISE, State
from tussle.model.action import Action
from tussle.rules.d20.turns.rounds import is_standing

# What is counted, each by a side, a number of rounds or a creature's name.
WINS: Final = "wins"  # the side "" is a draw
ROUNDS: Final = "rounds"
DEATHS: Final = "deaths"
DOWN: Final = "down"
SURPRISED: Final = "surprised"
GRAPPLED: Final = "grappled"  # rounds
GAINED: Final = "gained"  # wins of fights that the side does not win under the first ruling
LOST: Final = "lost"


class Watch:
    """A tactic that also notes who is surprised, and in which rounds each creature is in a hold."""

    def __init__(self, tactic: Tactic) -> None:
        self.tactic = tactic
        self.surprised: set[str] = set()
        self.grappled: set[tuple[str, int]] = set()

    def look(self, state: State) -> None:
        if state.holds:
            for hold in state.holds:
                self.grappled.add((hold.holder, state.round))
                self.grappled.add((hold.victim, state.round))
        if not state.round and state.phase == SURPRISE:
            self.surprised.update([c.name for c in state.combatants if c.surprised and c.present])

    def act(self, state: State, actor: Combatant) -> Action:
        self.look(state)
        return self.tactic.act(state, actor)

    def decide(
        self, state: State, purpose: str, who: Combatant, options: list[str], about: str
    ) -> str:
        return self.tactic.decide(state, purpose, who, options, about)


def play(start: State, dice: DiceStream, watch: Watch) -> State:
    """The end of the fight that goes on from `start`, which is left as it is."""
    state = start.copy()
    play_out(RollingTable(state, dice, watch.tactic, False), state, watch)
    return state


class Counts:
    """Whole numbers only, so that they add up to the same however the fights are shared out."""

    def __init__(self) -> None:
        self.fights = 0
        self.counted: dict[tuple[str, Any], int] = {}
        self.first_seeds: dict[tuple[str, Any], int] = {}

    def of(self, what: str, whose: Any) -> int:
        return self.counted.get((what, whose), 0)

    def each(self, what: str) -> dict[Any, int]:
        return dict(sorted([(key[1], n) for key, n in self.counted.items() if key[0] == what]))

    def add(self, what: str, whose: Any, seed: int) -> None:
        key = (what, whose)
        count = self.counted.get(key, 0)
        self.counted[key] = count + 1
        if not count:
            self.first_seeds[key] = seed

    def record(self, end: State, watch: Watch, seed: int) -> None:
        self.fights += 1
        self.add(WINS, end.winner, seed)
        self.add(ROUNDS, end.round, seed)
        for combatant in end.combatants:
            if combatant.health == DEAD:
                self.add(DEATHS, combatant.name, seed)
            if combatant.health == DEAD or (combatant.present and not is_standing(end, combatant)):
                self.add(DOWN, combatant.name, seed)
        for name in watch.surprised:
            self.add(SURPRISED, name, seed)
        for name, _ in watch.grappled:
            self.add(GRAPPLED, name, seed)

    def compare(self, first_winner: str, winner: str, seed: int) -> None:
        if winner != first_winner:
            self.add(GAINED, winner, seed)
            self.add(LOST, first_winner, seed)

    def plain(self) -> tuple[Any, ...]:
        """As built-in values, which any process can be sent."""
        return (self.fights, self.counted, self.first_seeds)

    def absorb(self, plain: tuple[Any, ...]) -> None:
        """Add the `plain` counts of the fights that come next."""
        self.fights += plain[0]
        for key, count in plain[1].items():
            self.counted[key] = self.counted.get(key, 0) + count
        self.first_seeds = {**plain[2], **self.first_seeds}
