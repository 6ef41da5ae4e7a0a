"""The two pages, their files and their strings. None of them holds any data of a fight."""

from functools import cache
from pathlib import Path

from babel.messages.extract import extract_from_file
from fastapi import APIRouter, HTTPException, Request
from fastapi.responses import HTMLResponse, Response
from jinja2 import Environment, FileSystemLoader

from tussle.text.language import LANGUAGES, _, current_language, ngettext, use_language

STATIC = Path(__file__).with_name("static")
_MEDIA_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_THEMES = ("light", "dark")
# A count for each of the plural categories that a browser tells apart.
_SAMPLE_COUNTS = {"one": 1, "few": 2, "many": 5, "other": 5}
# A browser asks again each time, so that a new release never runs with old scripts.
_FRESH = {"Cache-Control": "no-cache"}

router = APIRouter(include_in_schema=False)
_templates = Environment(
    loader=FileSystemLoader(Path(__file__).with_name("templates")), autoescape=True
)


@router.get("/")
def table_page(request: Request) -> HTMLResponse:
    return _page("table.html", request)


@router.get("/players")
def players_page(request: Request) -> HTMLResponse:
    return _page("players.html", request)


@router.get("/static/{name:path}")
async def static_file(name: str) -> Response:
    """`name` is only ever a key of the package's own files, never a path to open."""
    path = _static_files().get(name)
    if path is None:
        raise HTTPException(404)
    return Response(path.read_bytes(), media_type=_MEDIA_TYPES[path.suffix], headers=_FRESH)


@router.get("/strings/{language}.json")
def strings(language: str) -> dict[str, str | dict[str, str]]:
    """The scripts' strings by their English; a plural has a form for each category."""
    if language not in LANGUAGES:
        raise HTTPException(404)
    found: dict[str, str | dict[str, str]] = {}
    with use_language(language):
        for text in _script_strings():
            if isinstance(text, str):
                found[text] = _(text)
            else:
                one, many = text[:2]
                found[one] = {form: ngettext(one, many, n) for form, n in _SAMPLE_COUNTS.items()}
    return found


def render(template: str, **values: object) -> str:
    return _templates.get_template(template).render(_=_, language=current_language(), **values)


def _page(template: str, request: Request) -> HTMLResponse:
    theme = request.cookies.get("theme")
    html = render(template, static="/static", theme=theme if theme in _THEMES else "")
    return HTMLResponse(html, headers=_FRESH)


@cache
def _static_files() -> dict[str, Path]:
    paths = (path for path in STATIC.rglob("*") if path.suffix in _MEDIA_TYPES)
    return {path.relative_to(STATIC).as_posix(): path for path in paths}


@cache
def _script_strings() -> list[str | tuple[str, ...]]:
    options = {"template_string": True, "parse_template_string": True}
    return [
        text
        for path in _static_files().values()
        if path.suffix == ".js"
        for _line, text, _comments, _context in extract_from_file(
            "javascript", path, options=options
        )
    ]
