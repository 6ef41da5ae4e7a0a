"""Will this kill my party? Many unattended fights, summed up."""

import os
import secrets
from collections.abc import Callable
from concurrent.futures import Executor
from contextlib import ExitStack, closing
from dataclasses import replace
from os import PathLike
from threading import Event
from time import perf_counter

from tussle.analysis import batch
from tussle.analysis.batch import Counts
from tussle.analysis.intervals import paired_change, share
from tussle.analysis.limits import MOST_FIGHTS, MOST_JOBS, check_range
from tussle.analysis.sharing import in_batches, processes
from tussle.api.arguments import expect, expect_optional
from tussle.api.encounters import with_line
from tussle.api.fight import Fight
from tussle.api.loading import load_encounter
from tussle.api.simulation_results import Comparison, Fate, Simulation, Variant, mean_of
from tussle.api.simulation_work import Start, Work, fight_seed, first_state
from tussle.engine.state import State
from tussle.model.encounter import Encounter
from tussle.model.messages import InputError, unknown
from tussle.model.settings import PRESETS, SETTINGS, Settings, make_settings
from tussle.text.creature_names import shown_names
from tussle.text.creature_summary import not_automated
from tussle.text.verdict import verdict_on


def simulate(
    encounter: Encounter | Fight | str | PathLike[str],
    n: int = 1_000,
    seed: int | None = None,
    *,
    jobs: int | None = None,
    executor: Executor | None = None,
    compare: str | None = None,
    progress: Callable[[Simulation], object] | None = None,
    cancel: Event | None = None,
) -> Simulation:
    """Play an encounter `n` times, or a fight from where it stands. The seed decides the result.

    `jobs` is the number of processes to start or, with an `executor`, of its workers to keep busy.
    `compare` names a setting, or "preset", under whose every value each fight is played.
    `progress` is given the result so far; once `cancel` is set, that is returned.
    """
    expect("n", n, int)
    expect_optional("seed", seed, int)
    expect_optional("jobs", jobs, int)
    expect_optional("compare", compare, str)
    check_range(n, 1, MOST_FIGHTS, "-n")
    if jobs is not None:
        check_range(jobs, 1, MOST_FIGHTS if executor else MOST_JOBS, "--jobs")
    start = _start_of(encounter)
    seed = secrets.randbelow(1_000_000) if seed is None else seed
    state = first_state(start)
    rulings = _rulings(state, compare)
    work = Work.of([_under(start, settings) for settings in rulings.values()], seed)
    totals = _Totals(state, n, seed, compare, list(rulings))
    workers = jobs or (os.cpu_count() or 1 if executor else 1)
    with ExitStack() as stack:
        work(range(0))  # start-up, which the clock leaves out
        if executor is None and min(workers, n) > 1:
            executor = stack.enter_context(processes(min(workers, n), work))
        began = perf_counter()
        for tried, counts in stack.enter_context(closing(in_batches(work, n, executor, workers))):
            totals.add(tried, counts, perf_counter() - began)
            if progress is not None:
                progress(totals.summary())
            if cancel is not None and cancel.is_set():
                break
    result = totals.summary()
    if not result.fights and isinstance(start, Encounter):
        # No dice fit the script: opening the first fight says which line is at fault.
        try:
            for settings in rulings.values():
                Fight(replace(start, settings=settings), fight_seed(seed, 0))
        except InputError as error:
            is_file = isinstance(encounter, str | PathLike) and "\n" not in str(encounter)
            raise with_line(error.at(file=str(encounter) if is_file else "")) from None
    return result


def _start_of(source: Encounter | Fight | str | PathLike[str]) -> Start:
    if isinstance(source, Fight):
        return source._state
    return source if isinstance(source, Encounter) else load_encounter(source)


def _under(start: Start, settings: Settings) -> Start:
    if isinstance(start, Encounter):
        return replace(start, settings=settings)
    state = start.copy()
    state.settings = settings
    return state


def _rulings(state: State, compare: str | None) -> dict[str, Settings]:
    """The settings under each value of what is compared, the encounter's own first."""
    own = state.settings
    if compare is None:
        return {"": own}
    if compare == "preset":
        others = {name: make_settings(name, own.changed()) for name in PRESETS}
        return {own.preset: own} | others
    if compare not in SETTINGS:
        raise unknown("setting", compare, [*SETTINGS, "preset"], place="--compare")
    rules = state.edition.name
    if rules not in SETTINGS[compare].editions:
        raise InputError("setting-not-in-edition", place="--compare", setting=compare, rules=rules)
    return {own[compare]: own} | {
        value: make_settings(own.preset, own.changed() | {compare: value})
        for value in SETTINGS[compare].values
    }


class _Totals:
    def __init__(
        self, state: State, planned: int, seed: int, compared: str | None, values: list[str]
    ) -> None:
        self.state = state
        self.planned = planned
        self.seed = seed
        self.compared = compared
        self.counts = {value: Counts() for value in values}
        self.own = self.counts[values[0]]
        self.sides = list(dict.fromkeys(combatant.side for combatant in state.combatants))
        self.tried = 0
        self.seconds = 0.0

    def add(self, tried: int, counts: list[tuple[object, ...]], seconds: float) -> None:
        self.tried += tried
        self.seconds = seconds
        for total, plain in zip(self.counts.values(), counts, strict=True):
            total.absorb(plain)

    def summary(self) -> Simulation:
        own = self.own
        # A side may also come in by a line of the script.
        sides = list(dict.fromkeys([*self.sides, *filter(None, own.each(batch.WINS))]))
        wins = {side: own.of(batch.WINS, side) for side in sides}
        variants = tuple(_variant(value, counts, sides) for value, counts in self.counts.items())
        names = shown_names(self.state)
        return Simulation(
            own.fights,
            self.planned,
            self.tried - own.fights,
            self.seed,
            self.seconds,
            wins,
            own.of(batch.WINS, ""),
            own.each(batch.ROUNDS),
            self._fates(),
            {side: own.first_seeds[batch.WINS, side] for side in sides if wins[side]},
            own.first_seeds.get((batch.WINS, "")),
            Comparison(self.compared, variants) if self.compared else None,
            verdict_on(
                (c.name, names.get(c.name, c.name), c.creature) for c in self.state.combatants
            ),
        )

    def _fates(self) -> tuple[Fate, ...]:
        own, names = self.own, shown_names(self.state)
        return tuple(
            Fate(
                c.name,
                names.get(c.name, c.name),
                c.side,
                share(own.of(batch.DEATHS, c.name), own.fights),
                share(own.of(batch.DOWN, c.name), own.fights),
                share(own.of(batch.SURPRISED, c.name), own.fights),
                own.of(batch.GRAPPLED, c.name) / max(1, own.fights),
                tuple(not_automated(c.creature)),
                own.first_seeds.get((batch.DEATHS, c.name)),
            )
            for c in self.state.combatants
        )


def _variant(value: str, counts: Counts, sides: list[str]) -> Variant:
    fights, gained, lost = counts.fights, counts.each(batch.GAINED), counts.each(batch.LOST)
    return Variant(
        value,
        {side: share(counts.of(batch.WINS, side), fights) for side in sides},
        {side: paired_change(gained.get(side, 0), lost.get(side, 0), fights) for side in sides},
        sum(gained.values()),
        mean_of(counts.each(batch.ROUNDS)),
    )
