"""The game table's routes under /api, which both `tussle serve` and the site answer."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version

from fastapi import FastAPI

from tussle.web.errors import handle_errors
from tussle.web.gate import Gate
from tussle.web.openapi import FAILURES, DescribedApi
from tussle.web.routes import analysis, encounters, fights, library, players, quick, transfers
from tussle.web.table import GameTable
from tussle.web.views.analysis import load_wording


def create_api(table: GameTable, language: str | None = None) -> FastAPI:
    @asynccontextmanager
    async def lifespan(_app: FastAPI) -> AsyncIterator[None]:
        table.odds_worker.warm_up(load_wording)
        yield
        table.close()

    # FastAPI's own pages of documentation load their scripts from a CDN.
    app = DescribedApi(
        title="Tussle",
        version=version("tussle"),
        description="The game table, for bots and virtual tabletops.",
        openapi_url="/api/openapi.json",
        docs_url=None,
        redoc_url=None,
        redirect_slashes=False,
        lifespan=lifespan,
        generate_unique_id_function=lambda route: route.name,
    )
    app.state.table = table
    for module in (library, encounters, fights, analysis, players, quick, transfers):
        app.include_router(module.router, prefix="/api", responses=FAILURES)
    handle_errors(app)
    app.add_middleware(Gate, access=table.access, language=language)
    return app
