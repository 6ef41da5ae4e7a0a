"""The workers of the site: web workers with a Python each, which `helpers.js` starts and ends."""

import asyncio
import io
import pickle
from collections.abc import Callable, Coroutine
from typing import Any, Final, TypeVar

from tussle.api.fight import Fight
from tussle.api.odds import snapshot
from tussle.api.simulation import simulate
from tussle.web.workers import Task

T = TypeVar("T")
_LOOK_SECONDS: Final = 0.1


class _Pickler(pickle.Pickler):
    def reducer_override(self, value: object) -> Any:
        return (Fight.from_json, (snapshot(value),)) if isinstance(value, Fight) else NotImplemented


class Helpers:
    """It is its own `Runner` too, since any job takes whichever helper is idle."""

    simulate = staticmethod(simulate)

    def __init__(self, start_job: Callable[[bytes], Any]) -> None:
        self._start_job = start_job
        self._running: set[asyncio.Task[None]] = set()

    def runner(self) -> "Helpers":
        return self

    def warm_up(self, job: Callable[[], None]) -> None:
        self._in_background(self.call(job))

    async def call(self, job: Callable[..., T], *args: Any) -> T:
        running = self._send(job, args, in_background=False)
        try:
            result: T = _loaded(await running.result)
        except asyncio.CancelledError:
            running.abandon()
            raise
        return result

    def start(self, task: Task[T], job: Callable[..., T], *args: Any) -> None:
        self._in_background(self._follow(task, job, args))

    def close(self) -> None:
        """The helpers end with the page."""

    async def _follow(self, task: Task[T], job: Callable[..., T], args: tuple[Any, ...]) -> None:
        try:
            running = self._send(job, args, in_background=True)
            result = asyncio.ensure_future(running.result)
            while not (result.done() or task.cancel.is_set()):
                await asyncio.wait([result], timeout=_LOOK_SECONDS)
                if running.soFar is not None:
                    task.report(_loaded(running.soFar))
            if result.done():
                task.finish(_loaded(result.result()))
            else:
                running.stop()
                task.finish(task.so_far)
        except Exception:
            task.fail()

    def _send(self, job: Callable[..., Any], args: tuple[Any, ...], in_background: bool) -> Any:
        pickled = io.BytesIO()
        _Pickler(pickled).dump((job, args, in_background))
        return self._start_job(pickled.getvalue())

    def _in_background(self, work: Coroutine[Any, Any, None]) -> None:
        running = asyncio.create_task(work)
        self._running.add(running)  # the loop holds it only weakly
        running.add_done_callback(self._running.discard)


def _loaded(array: Any) -> Any:
    return pickle.loads(array.to_bytes())
