"""Sharing numbered pieces of work among an executor's workers, with the results in order."""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from time import perf_counter
from typing import TypeVar

from tussle.model.messages import InputError

T = TypeVar("T")

# Long enough to hide the cost of sending a batch, short enough for progress and Ctrl-C.
BATCH_SECONDS = 0.15


def _timed(work: Callable[[range], T], numbers: range) -> tuple[T, float]:
    began = perf_counter()
    return work(numbers), perf_counter() - began


def _next_size(size: int, seconds: float) -> int:
    return max(1, min(8 * size, int(size * BATCH_SECONDS / max(seconds, 1e-6))))


def in_batches(
    work: Callable[[range], T], count: int, executor: Executor | None, workers: int
) -> Generator[T, None, None]:
    """The work on range(count), a batch at a time. Only a few batches are ever waiting."""
    given, size = 0, 1
    if executor is None:
        while given < count:
            result, seconds = _timed(work, range(given, min(count, given + size)))
            given, size = given + size, _next_size(size, seconds)
            yield result
        return
    waiting: deque[tuple[int, Future[tuple[T, float]]]] = deque()
    try:
        while waiting or given < count:
            while given < count and len(waiting) < 2 * workers:
                # Smaller towards the end, so that the workers finish together.
                taken = min(size, (count - given) // (2 * workers) + 1)
                waiting.append((taken, executor.submit(_timed, work, range(given, given + taken))))
                given += taken
            taken, future = waiting.popleft()
            result, seconds = future.result()
            size = _next_size(taken, seconds)
            yield result
    finally:
        for _, future in waiting:
            future.cancel()


def end_with_parent() -> None:
    """For a worker: one whose parent was killed would sleep for ever, and hold the output open."""

    def watch() -> None:
        parent = multiprocessing.parent_process()
        assert parent is not None
        parent.join()
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


def _start_worker(work: Callable[[range], object]) -> None:
    # Ctrl-C reaches every process of the terminal; the parent alone answers it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    end_with_parent()
    work(range(0))


@contextmanager
def processes(jobs: int, work: Callable[[range], object]) -> Iterator[Executor]:
    """A pool whose workers have started, and have read what the work needs."""
    with ProcessPoolExecutor(jobs, initializer=_start_worker, initargs=(work,)) as pool:
        try:
            list(pool.map(work, [range(0)] * jobs))
        except BrokenProcessPool:
            raise InputError("workers-did-not-start", place="jobs") from None
        yield pool
