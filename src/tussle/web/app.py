"""The game table of `tussle serve` as an ASGI application."""

from fastapi import FastAPI

from tussle.web import pages
from tussle.web.access import Access
from tussle.web.json_api import create_api
from tussle.web.processes import Processes
from tussle.web.table import GameTable


def create_app(access: Access, language: str | None = None) -> FastAPI:
    """`language` is for the requests that name none; without it, the browser's is taken."""
    app = create_api(GameTable(access, Processes()), language)
    app.include_router(pages.router)
    return app
