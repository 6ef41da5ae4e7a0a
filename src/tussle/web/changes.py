"""Tells the open streams of server-sent events that something has changed."""

import asyncio
from collections.abc import AsyncIterator, Callable
from typing import Final

from fastapi.concurrency import run_in_threadpool
from fastapi.sse import ServerSentEvent
from pydantic import BaseModel

from tussle.model.messages import TussleError

_RETRY_MILLISECONDS: Final = 1000


class Changes:
    def __init__(self) -> None:
        self._listeners: dict[asyncio.Event, asyncio.AbstractEventLoop] = {}
        self._closed = False

    def announce(self) -> None:
        """From any thread."""
        for changed, loop in list(self._listeners.items()):
            loop.call_soon_threadsafe(changed.set)

    def close(self) -> None:
        """End every stream, so that the server can stop."""
        self._closed = True
        self.announce()

    async def stream(self, describe: Callable[[], BaseModel]) -> AsyncIterator[ServerSentEvent]:
        """Send `describe()` now, and whenever it differs: a hidden step sends nothing at all."""
        changed, sent = asyncio.Event(), None
        self._listeners[changed] = asyncio.get_running_loop()
        try:
            while not self._closed:
                changed.clear()
                data = await run_in_threadpool(describe)
                if data != sent:
                    sent = data
                    yield ServerSentEvent(data=data, retry=_RETRY_MILLISECONDS)
                await changed.wait()
        except TussleError:
            return  # the browser connects again, and is then told why
        finally:
            del self._listeners[changed]
