"""Answers the page's requests by the server's own routes, and only with what has been stored."""

import asyncio
from collections.abc import Callable
from typing import Any, Final, NamedTuple
from urllib.parse import parse_qs, unquote, urlsplit

import anyio.to_thread
from starlette.types import ASGIApp, Message

from tussle.store.database import StoreError
from tussle.text.language import use_language
from tussle.web.access import Access
from tussle.web.errors import failure
from tussle.web.json_api import create_api
from tussle.web.site.helpers import Helpers
from tussle.web.table import GameTable
from tussle.web.views.analysis import load_wording

_TRIES: Final = 5
_CODES: Final = {"full": "browser-full", "refused": "browser-refuses", "behind": "browser-busy"}


class Answer(NamedTuple):
    status: int
    headers: list[tuple[str, str]]
    body: bytes


class Site:
    """`storage` is that of `storage.js`, which keeps the data folder in the browser's database."""

    def __init__(self, storage: Any, start_job: Callable[[bytes], Any]) -> None:
        anyio.to_thread.run_sync = _without_a_thread  # type: ignore[assignment]
        self._storage = storage
        self._table = GameTable(Access(0), Helpers(start_job))
        self._api = create_api(self._table)
        self._turn = asyncio.Lock()
        self._cancelled: dict[int, asyncio.Future[None]] = {}

    def warm_up(self) -> None:
        self._table.odds_worker.warm_up(load_wording)

    async def ask(self, number: int, method: str, address: str, body: Any) -> Answer | None:
        """None if it was cancelled."""
        cancelled = self._cancelled[number] = asyncio.get_running_loop().create_future()
        try:
            return await self._answer(method, address, body.to_bytes(), cancelled)
        except asyncio.CancelledError:
            return None
        finally:
            del self._cancelled[number]

    def cancel(self, number: int) -> None:
        """Give up the job that the request waits for. Storing is never cut short."""
        if number in self._cancelled:
            self._cancelled[number].cancel()

    async def _answer(
        self, method: str, address: str, body: bytes, cancelled: asyncio.Future[None]
    ) -> Answer:
        for _try in range(_TRIES):
            answer, outcome = await self._attempt(method, address, body, cancelled)
            # Where another tab stored first, the request is made again of what that tab left.
            if outcome != "behind":
                break
        # Reading writes only to migrate, which can wait: a backup must be had of a full storage.
        if outcome == "stored" or (method == "GET" and outcome != "behind"):
            return answer
        with use_language(parse_qs(urlsplit(address).query).get("lang", ["en"])[0]):
            response = failure(StoreError(_CODES[outcome]))
        return Answer(response.status_code, response.headers.items(), bytes(response.body))

    async def _attempt(
        self, method: str, address: str, body: bytes, cancelled: asyncio.Future[None]
    ) -> tuple[Answer, str]:
        """No other request runs between a change and its storing, so none can show it early."""
        async with self._turn:
            if await self._storage.catchUp():
                self._table.fights.forget()
            asked = asyncio.create_task(_call(self._api, method, address, body))
            await asyncio.sleep(0)  # without threads a route runs to its end, or to a helper's job
            if asked.done():
                return asked.result(), await self._store()
        cancelled.add_done_callback(lambda _cancelled: asked.cancel())
        answer = await asked
        async with self._turn:
            return answer, await self._store()

    async def _store(self) -> str:
        """What cannot be stored is undone."""
        outcome: str = await self._storage.store()
        if outcome != "stored":
            self._table.fights.forget()
        return outcome


async def _without_a_thread(work: Callable[..., Any], *args: Any, **_options: Any) -> Any:
    return work(*args)


async def _call(api: ASGIApp, method: str, address: str, body: bytes) -> Answer:
    url = urlsplit(address)
    scope = {
        "type": "http",
        "method": method,
        "path": unquote(url.path),
        "query_string": url.query.encode(),
        "headers": [(b"host", b"localhost"), (b"content-type", b"application/json")],
    }
    unread: asyncio.Queue[Message] = asyncio.Queue()
    unread.put_nowait({"type": "http.request", "body": body})
    sent: list[Message] = []

    async def send(message: Message) -> None:
        sent.append(message)

    await api(scope, unread.get, send)
    start, *parts = sent
    headers = [(name.decode(), value.decode("latin-1")) for name, value in start["headers"]]
    return Answer(start["status"], headers, b"".join(part.get("body", b"") for part in parts))
