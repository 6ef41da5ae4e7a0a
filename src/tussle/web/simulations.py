"""Simulations that run in the background while the table plays on."""

import itertools
from dataclasses import dataclass
from typing import Final

from tussle.api.fight import Fight
from tussle.api.simulation_results import Simulation
from tussle.model.encounter import Encounter
from tussle.store.table import NotFoundError
from tussle.web.workers import Task, Workers

_KEPT: Final = 20


@dataclass
class Job(Task[Simulation]):
    id: int
    start: Encounter | Fight
    count: int


class Simulations:
    """One runs at a time: starting another cancels it."""

    def __init__(self, workers: Workers) -> None:
        self._workers = workers
        self._jobs: dict[int, Job] = {}
        self._numbers = itertools.count(1)

    def start(self, start: Encounter | Fight, count: int, seed: int | None) -> Job:
        self.close()
        job = Job(next(self._numbers), start, count)
        self._jobs[job.id] = job
        self._jobs.pop(job.id - _KEPT, None)
        self._workers.start(job, self._workers.simulate, start, count, seed)
        return job

    def get(self, number: int) -> Job:
        if number not in self._jobs:
            raise NotFoundError("no-such-simulation", number=number)
        return self._jobs[number]

    def close(self) -> None:
        for job in list(self._jobs.values()):
            job.cancel.set()
