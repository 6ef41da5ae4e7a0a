"""The players' view, and the way to it."""

import io
from collections.abc import AsyncIterator

from fastapi import APIRouter, Response
from fastapi.sse import EventSourceResponse, ServerSentEvent

from tussle.text.language import current_language
from tussle.web.openapi import events_of, file_of
from tussle.web.schemas.library import Room
from tussle.web.schemas.views import PlayersView
from tussle.web.table import Table
from tussle.web.views.players import players_view

router = APIRouter(tags=["players"])


@router.get("/players/view")
def get_players_view(table: Table) -> PlayersView:
    """Of the fight last played or shown."""
    saved = table.fights.shown()
    if saved is None:
        return players_view(None)
    # Every phone asks twice a second.
    language = current_language()
    if language not in saved.shown_to_players:
        saved.shown_to_players[language] = players_view(saved)
    return saved.shown_to_players[language]


@router.get(
    "/players/changes", response_class=EventSourceResponse, responses=events_of(PlayersView)
)
async def watch_players_view(table: Table) -> AsyncIterator[ServerSentEvent]:
    """Server-sent events: the players' view now, and each time that it changes."""
    async for event in table.changes.stream(lambda: get_players_view(table)):
        yield event


@router.get("/room")
def get_room(table: Table) -> Room:
    access = table.access
    return Room(lan=access.lan, players_url=access.players_url(), master_url=access.master_url())


@router.get("/room/qr.svg", response_class=Response, responses=file_of("image/svg+xml"))
def get_room_code(table: Table) -> Response:
    """The players' link as a QR code."""
    import segno  # the site has no room, and goes without

    image = io.BytesIO()
    segno.make_qr(table.access.players_url()).save(image, kind="svg", scale=6, light="white")
    return Response(image.getvalue(), media_type="image/svg+xml")
