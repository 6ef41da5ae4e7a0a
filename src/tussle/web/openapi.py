"""What the OpenAPI document cannot learn from the routes' signatures."""

from typing import Any, Final

from fastapi import FastAPI
from fastapi.sse import EventSourceResponse
from pydantic import BaseModel

from tussle.text.language import LANGUAGES
from tussle.web.schemas.common import Failure

Responses = dict[int | str, dict[str, Any]]

FAILURES: Final[Responses] = {
    "4XX": {"model": Failure, "description": "Refused. Nothing was changed."},
    "5XX": {"model": Failure, "description": "Failed. Nothing was changed."},
}
_LANGUAGE: Final = {
    "name": "lang",
    "in": "query",
    "required": False,
    "description": "The language of labels and texts. Else the cookie `lang`, or Accept-Language.",
    "schema": {"type": "string", "enum": list(LANGUAGES)},
}
_KEY: Final = {
    "type": "http",
    "scheme": "bearer",
    "description": "Needed under `--lan`. The players' key opens `/api/players/` alone.",
}


def file_of(media_type: str) -> Responses:
    return {200: {"content": {media_type: {}}}}


def events_of(model: type[BaseModel]) -> Responses:
    """A stream whose events each hold that model, which some other route gives as JSON."""
    data = {"contentMediaType": "application/json", "contentSchema": _reference(model)}
    event = {"properties": {"data": data}}
    return {200: {"content": {EventSourceResponse.media_type: {"itemSchema": event}}}}


class DescribedApi(FastAPI):
    """Adds what the gate does for every route: the language, the key, and failures as JSON."""

    def openapi(self) -> dict[str, Any]:
        if self.openapi_schema is not None:
            return self.openapi_schema
        document = super().openapi()
        document["components"]["securitySchemes"] = {"key": _KEY}
        document["security"] = [{}, {"key": []}]
        for methods in document["paths"].values():
            for operation in methods.values():
                operation.setdefault("parameters", []).append(_LANGUAGE)
                for statuses in FAILURES:  # FastAPI gives them a stream's own type
                    content = {"application/json": {"schema": _reference(Failure)}}
                    operation["responses"][statuses]["content"] = content
        return document


def _reference(model: type[BaseModel]) -> dict[str, str]:
    return {"$ref": f"#/components/schemas/{model.__name__}"}
