"""Long sums run apart from the table, so that no step ever waits for one.

Where they run is up to the `Workers` that the table is given: processes under `tussle serve`, and
web workers in the site. So a job is a module's function, and what it takes and gives is pickled.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from threading import Event
from typing import Any, Generic, Protocol, TypeVar

from tussle.model.messages import TussleError
from tussle.text.language import current_language, use_language

T = TypeVar("T")
Outcome = tuple[Any, tuple[type[TussleError], dict[str, Any]] | None]


@dataclass(kw_only=True)
class Task(Generic[T]):
    """A job in the background, which the page asks after."""

    state: str = "running"  # then "done", "cancelled" or "failed"
    so_far: T | None = None
    cancel: Event = field(default_factory=Event)

    def report(self, so_far: T) -> None:
        self.so_far = so_far

    def finish(self, result: T | None) -> None:
        self.so_far = result
        self.state = "cancelled" if self.cancel.is_set() else "done"

    def fail(self) -> None:
        logging.getLogger("tussle").exception("A job in the background failed.")
        self.state = "failed"


class Runner(Protocol):
    """One place where jobs run, started when it is first wanted."""

    def warm_up(self, job: Callable[[], None]) -> None:
        """Start it ahead of need, and let it load what `job` does."""

    async def call(self, job: Callable[..., T], *args: Any) -> T:
        """Cancelling the call ends the job."""

    def close(self) -> None: ...


class Workers(Protocol):
    def runner(self) -> Runner: ...

    def start(self, task: Task[T], job: Callable[..., T], *args: Any) -> None:
        """Begin `job(*args, progress=..., cancel=...)`, and keep `task` up to date."""

    @property
    def simulate(self) -> Callable[..., Any]:
        """The job that is `tussle.simulate`, on as many cores as can be spared."""


class Worker:
    """Runs one job at a time, in the language of its request."""

    def __init__(self, runner: Runner) -> None:
        self._runner = runner
        self._turn = asyncio.Lock()

    def warm_up(self, job: Callable[[], None]) -> None:
        self._runner.warm_up(job)

    async def run(
        self, still_wanted: Callable[[], Awaitable[None] | None], job: Callable[..., T], *args: Any
    ) -> T:
        """When its turn comes, `still_wanted` may raise to drop a job that has gone stale."""
        async with self._turn:
            if (checking := still_wanted()) is not None:
                await checking
            result, refusal = await self._runner.call(_in_language, current_language(), job, *args)
        if refusal is not None:
            kind, details = refusal
            error = kind.__new__(kind)
            vars(error).update(details)
            raise error
        outcome: T = result
        return outcome

    def close(self) -> None:
        self._runner.close()


def _in_language(language: str, job: Callable[..., Any], *args: Any) -> Outcome:
    """An error comes back in parts: whole, it would not survive pickling."""
    with use_language(language):
        try:
            return job(*args), None
        except TussleError as error:
            return None, (type(error), vars(error))
