"""What every request passes first: its language, Host and Origin, its key, and its size."""

import json
import re
import secrets
from typing import Final

from fastapi import Request, Response
from fastapi.responses import PlainTextResponse, RedirectResponse
from starlette.datastructures import MutableHeaders
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from tussle.model import limits
from tussle.model.messages import InputError, TussleError
from tussle.text.language import LANGUAGES, system_language, use_language
from tussle.text.problems import describe_error
from tussle.web.access import Access
from tussle.web.errors import crash, failure

MAX_REQUEST_BYTES: Final = 4_000_000
_ARCHIVES: Final = ("/api/imports", "/api/backup")
_UPLOADS: Final = (*_ARCHIVES, "/api/fights/encounter-file", "/api/creatures/read-file")  # not JSON

_HEADERS: Final = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
        "form-action 'self'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
}
_FOR_PLAYERS: Final = re.compile(r"/players|/favicon\.ico|/(?:static|strings|api/players)/.*")
_HOST: Final = re.compile(r"(?:\[([0-9a-f:.]+)\]|([\w.-]+))(?::\d{1,5})?")
_SURROGATE: Final = re.compile(rb"\\u[dD][89a-fA-F]|\xed[\xa0-\xbf]|\x00")
_COOKIE_SECONDS: Final = 30 * 24 * 3600


class _TurnedAwayError(Exception):
    def __init__(self, status: int, error: TussleError) -> None:
        self.status = status
        self.error = error


class Gate:
    def __init__(self, app: ASGIApp, access: Access, language: str | None) -> None:
        self.app = app
        self.access = access
        self.language = language

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self.app(scope, receive, send)
        if scope["type"] != "http":
            return
        request, answering = Request(scope, receive), False

        async def send_guarded(message: Message) -> None:
            nonlocal answering
            if message["type"] == "http.response.start":
                answering = True
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS)
                headers.setdefault("Cache-Control", "no-store" if _is_api(request) else "no-cache")
            await send(message)

        with use_language(self._language_of(request)):
            try:
                await self._admit(request, send_guarded)
            except ClientDisconnect:
                return
            except _TurnedAwayError as refusal:
                await _told(request, refusal)(scope, receive, send_guarded)
            except Exception:
                if answering:
                    raise
                await crash()(scope, receive, send_guarded)

    async def _admit(self, request: Request, send: Send) -> None:
        self._check_source(request)
        if self.access.lan and (welcome := self._check_key(request)):
            await welcome(request.scope, request.receive, send)
            return
        unread = [{"type": "http.request", "body": await _body(request)}]

        async def receive() -> Message:
            return unread.pop() if unread else await request.receive()

        await self.app(request.scope, receive, send)

    def _language_of(self, request: Request) -> str:
        accepted = request.headers.get("accept-language", "").lower().split(",")
        wishes = [request.query_params.get("lang"), request.cookies.get("lang")]
        wishes += [self.language, *(tag.strip()[:2] for tag in accepted)]
        return next((wish for wish in wishes if wish in LANGUAGES), None) or system_language()

    def _check_source(self, request: Request) -> None:
        host = request.headers.get("host", "").lower()
        match = _HOST.fullmatch(host)
        if not match or not self.access.knows_host(match[1] or match[2]):
            raise _TurnedAwayError(403, TussleError("foreign-host"))
        origin = request.headers.get("origin")
        site = request.headers.get("sec-fetch-site", "none")
        if (origin is not None and origin.lower() != f"http://{host}") or (
            _is_api(request) and site not in ("none", "same-origin")
        ):
            raise _TurnedAwayError(403, TussleError("foreign-origin"))

    def _check_key(self, request: Request) -> Response | None:
        """A page opened by a link keeps the link's key as a cookie, and out of the address bar."""
        path, linked = request.scope["path"], request.query_params.get("key", "")
        keys = {"tussle-master": self.access.master_key}
        if _FOR_PLAYERS.fullmatch(path):
            keys["tussle-players"] = self.access.players_key
        bearer = request.headers.get("authorization", "").removeprefix("Bearer ")
        for cookie, key in keys.items():
            if _same(linked, key) and path in ("/", "/players"):
                language = request.query_params.get("lang")
                query = f"?lang={language}" if language in LANGUAGES else ""
                welcome = RedirectResponse(path + query, 303)
                welcome.set_cookie(cookie, key, _COOKIE_SECONDS, httponly=True, samesite="lax")
                return welcome
        for cookie, key in keys.items():
            if any(_same(given, key) for given in (linked, bearer, request.cookies.get(cookie))):
                return None
        code = "needs-players-key" if len(keys) > 1 else "needs-master-key"
        raise _TurnedAwayError(401, TussleError(code))


def _same(given: str | None, key: str) -> bool:
    return secrets.compare_digest((given or "").encode(errors="replace"), key.encode())


def _is_api(request: Request) -> bool:
    return bool(request.scope["path"].startswith("/api/"))


def _told(request: Request, refusal: _TurnedAwayError) -> Response:
    if _is_api(request):
        return failure(refusal.error, refusal.status)
    return PlainTextResponse(describe_error(refusal.error), refusal.status)


def _limit_of(path: str) -> int:
    if path in (*_ARCHIVES, "/api/fights/import"):
        return limits.MAX_ARCHIVE_BYTES
    return limits.MAX_TEXT_BYTES if path in (*_UPLOADS, "/api/creatures") else MAX_REQUEST_BYTES


async def _body(request: Request) -> bytes:
    importing = request.scope["path"] == "/api/fights/import"
    limit = _limit_of(request.scope["path"])
    too_large = _TurnedAwayError(413, InputError("request-too-large", megabytes=limit // 10**6))
    declared = request.headers.get("content-length", "")
    if declared.isdecimal() and int(declared[:20]) > limit:
        raise too_large
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > limit:
            raise too_large
    if request.scope["path"] not in _UPLOADS and _SURROGATE.search(body):
        # Half of a surrogate pair is valid JSON, but could be neither stored nor shown.
        try:
            json.dumps(json.loads(body), ensure_ascii=False).encode()
        except (ValueError, RecursionError):
            code = "not-a-saved-fight" if importing else "request-not-json"
            raise _TurnedAwayError(400, InputError(code)) from None
    return bytes(body)
