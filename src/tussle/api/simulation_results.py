"""What a simulation found."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from tussle.analysis.intervals import Estimate, share
from tussle.text.verdict import Verdict


def _each_json(estimates: Mapping[str, Estimate]) -> dict[str, Any]:
    return {name: estimate.to_json() for name, estimate in estimates.items()}


@dataclass(frozen=True)
class Fate:
    """How one combatant fares. `down` is out of the fight at its end, the dead included."""

    name: str
    shown: str  # its name in the reader's language
    side: str
    dead: Estimate
    down: Estimate
    surprised: Estimate
    rounds_grappled: float  # in a fight, on average; holding counts too
    not_automated: tuple[str, ...]
    death_seed: int | None

    def to_json(self) -> dict[str, Any]:
        return {
            "name": self.name,
            "side": self.side,
            **_each_json({"dead": self.dead, "down": self.down, "surprised": self.surprised}),
            "rounds_grappled": self.rounds_grappled,
            "not_automated": list(self.not_automated),
        }


@dataclass(frozen=True)
class Variant:
    """The same fights under one value. `changes` in win rate are from the encounter's own value."""

    value: str
    win_rates: Mapping[str, Estimate]
    changes: Mapping[str, Estimate]
    other_winner: int  # in so many fights
    mean_rounds: float

    @property
    def beyond_noise(self) -> bool:
        return any(change.low > 0 or change.high < 0 for change in self.changes.values())

    def to_json(self) -> dict[str, Any]:
        return {
            "value": self.value,
            "win_rates": _each_json(self.win_rates),
            "changes": _each_json(self.changes),
            "other_winner": self.other_winner,
            "mean_rounds": self.mean_rounds,
            "beyond_noise": self.beyond_noise,
        }


@dataclass(frozen=True)
class Comparison:
    setting: str
    variants: tuple[Variant, ...]  # the encounter's own value first

    def to_json(self) -> dict[str, Any]:
        return {
            "setting": self.setting,
            "beyond_noise": any(variant.beyond_noise for variant in self.variants),
            "variants": [variant.to_json() for variant in self.variants],
        }


@dataclass(frozen=True)
class Simulation:
    """The seeds are those of single fights, for `tussle run --seed` or `Fight`."""

    fights: int
    planned: int
    skipped: int  # fights whose dice made a line of the script illegal
    seed: int
    seconds: float
    wins: Mapping[str, int]
    draws: int
    rounds: Mapping[int, int]  # how many fights end in each
    combatants: tuple[Fate, ...]
    win_seeds: Mapping[str, int]
    draw_seed: int | None
    comparison: Comparison | None
    verdict: Verdict = field(default_factory=Verdict)

    @property
    def finished(self) -> bool:
        return self.fights + self.skipped == self.planned

    @property
    def win_rates(self) -> dict[str, Estimate]:
        return {side: share(wins, self.fights) for side, wins in self.wins.items()}

    @property
    def mean_rounds(self) -> float:
        return mean_of(self.rounds)

    def to_json(self) -> dict[str, Any]:
        deaths = {c.name: c.death_seed for c in self.combatants if c.death_seed is not None}
        return {
            "verdict": self.verdict.to_json(),
            "fights": self.fights,
            "wins": dict(self.wins),
            "draws": self.draws,
            "seconds": self.seconds,
            "planned": self.planned,
            "skipped": self.skipped,
            "finished": self.finished,
            "seed": self.seed,
            "win_rates": _each_json(self.win_rates),
            "mean_rounds": self.mean_rounds,
            "rounds": {str(length): count for length, count in self.rounds.items()},
            "combatants": [fate.to_json() for fate in self.combatants],
            "not_automated": {
                c.name: list(c.not_automated) for c in self.combatants if c.not_automated
            },
            "replays": {"wins": dict(self.win_seeds), "deaths": deaths, "draw": self.draw_seed},
            "comparison": self.comparison and self.comparison.to_json(),
        }


def mean_of(counts: Mapping[int, int]) -> float:
    return sum(value * count for value, count in counts.items()) / max(1, sum(counts.values()))
