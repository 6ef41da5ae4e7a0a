"""The workers of `tussle serve`: other processes, at a low priority."""

import asyncio
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import CancelledError, Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from typing import Any, Final, TypeVar

from tussle.analysis.sharing import end_with_parent
from tussle.api.simulation import simulate
from tussle.api.simulation_results import Simulation
from tussle.web.workers import Task

T = TypeVar("T")
_MOST_PROCESSES: Final = 4


class Process:
    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None
        self._pid: Future[int] = Future()

    def warm_up(self, job: Callable[[], None]) -> None:
        self._started().submit(job)

    async def call(self, job: Callable[..., T], *args: Any) -> T:
        try:
            return await asyncio.wrap_future(self._started().submit(job, *args))
        except BrokenProcessPool:
            self.close()  # the next job gets a new process
            raise
        except asyncio.CancelledError:
            self._pid.add_done_callback(_end_process)
            self.close()
            raise

    def _started(self) -> ProcessPoolExecutor:
        if self._pool is None:
            self._pool = _process_pool(1)
            self._pid = self._pool.submit(os.getpid)
        return self._pool

    def close(self) -> None:
        if self._pool is not None:
            self._pool.shutdown(wait=False, cancel_futures=True)
            self._pool = None


class Processes:
    def runner(self) -> Process:
        return Process()

    def start(self, task: Task[T], job: Callable[..., T], *args: Any) -> None:
        def run() -> None:
            try:
                task.finish(job(*args, progress=task.report, cancel=task.cancel))
            except Exception:
                task.fail()

        threading.Thread(target=run, daemon=True).start()

    @staticmethod
    def simulate(*args: Any, **options: Any) -> Simulation:
        size = max(1, min(_MOST_PROCESSES, (os.cpu_count() or 1) - 1))  # a core for the table
        with _process_pool(size) as pool:
            return simulate(*args, jobs=size, executor=pool, **options)


def _end_process(pid: Future[int]) -> None:
    with suppress(CancelledError, BrokenProcessPool, OSError):  # it has ended by itself
        os.kill(pid.result(), signal.SIGTERM)


def _process_pool(size: int) -> ProcessPoolExecutor:
    # Forking a process that has threads may leave the child with a lock that is never freed.
    return ProcessPoolExecutor(size, multiprocessing.get_context("spawn"), _settle_in)


def _settle_in() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the server's to handle
    if sys.platform != "win32":
        os.nice(10)
    end_with_parent()
