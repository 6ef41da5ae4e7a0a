"""Every failure as JSON, with a code and a sentence in the reader's language."""

import logging
from collections.abc import Mapping
from typing import Final

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException

from tussle.model.action import Action
from tussle.model.messages import IllegalActionError, InputError, Message, TussleError
from tussle.store.database import StoreError
from tussle.store.fights import StaleError
from tussle.store.table import NotFoundError, OutdatedError
from tussle.text.problems import describe, describe_error
from tussle.text.prompts import action_text
from tussle.web.schemas.common import Failure, Problem
from tussle.web.views.field_names import field_name

_STATUSES: Final = {
    NotFoundError: 404,
    StaleError: 409,
    OutdatedError: 409,
    IllegalActionError: 422,
    StoreError: 507,
}
_HTTP_CODES: Final = {404: "no-such-address", 405: "wrong-method"}
_FIELD_CODES: Final = {
    "missing": "request-key-missing",
    "extra_forbidden": "request-key-unknown",
    "json_invalid": "request-not-json",
}


class RefusedError(Exception):
    """A refusal that has been worded already, with what is known of its fight."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem


def refusal_of(error: IllegalActionError, names: Mapping[str, str], waivable: bool) -> Problem:
    args = {
        key: names.get(value, value) if isinstance(value, str) else value
        for key, value in error.message.args.items()
    }
    if error.code in ("ruling-negative", "needs-target") and "action" in args:
        args["action"] = action_text(Action(args["action"]), {})
    return Problem(
        code=error.code,
        text=describe(Message(error.code, args)),
        rule=error.rule,
        setting=error.setting,
        waivable=waivable,
    )


def problem_of(error: TussleError) -> Problem:
    if isinstance(error, IllegalActionError):
        return refusal_of(error, {}, waivable=False)
    problem = Problem(code=error.code, text=describe_error(error))
    if isinstance(error, InputError):
        problem.place = error.place
        if not error.line:  # in a file's text, the key is what its writer typed
            problem.field = field_name(error.place)
            problem.reason = describe_error(InputError(error.code, **error.message.args))
    return problem


def failure(error: TussleError, status: int | None = None) -> JSONResponse:
    usual = next((code for kind, code in _STATUSES.items() if isinstance(error, kind)), 400)
    return JSONResponse(Failure(error=problem_of(error)).model_dump(), status or usual)


def crash() -> JSONResponse:
    logging.getLogger("tussle").exception("A request failed.")
    return failure(TussleError("server-fault"), 500)


def handle_errors(app: FastAPI) -> None:
    @app.exception_handler(TussleError)
    async def refused(_request: Request, error: TussleError) -> JSONResponse:
        return failure(error)

    @app.exception_handler(RefusedError)
    async def forbidden(_request: Request, error: RefusedError) -> JSONResponse:
        return JSONResponse(Failure(error=error.problem).model_dump(), 422)

    @app.exception_handler(HTTPException)
    async def misdirected(_request: Request, error: HTTPException) -> JSONResponse:
        code = _HTTP_CODES.get(error.status_code, "request-not-json")
        return failure(TussleError(code), error.status_code)

    @app.exception_handler(RequestValidationError)
    async def malformed(_request: Request, error: RequestValidationError) -> JSONResponse:
        first = error.errors()[0]
        # The steps of a union's branches, such as "constrained-str", are no keys.
        keys = [str(key)[:60] for key in first["loc"][1:] if not {"-", "["} & set(str(key))]
        if not keys or first["type"] == "json_invalid":
            return failure(InputError("request-not-json"))
        code = _FIELD_CODES.get(first["type"], "request-value")
        limits = [str(limit) for limit in first.get("ctx", {}).values()]
        if code == "request-value" and limits:
            code = "request-value-limit"
        return failure(InputError(code, place=".".join(keys), limit=limits[:1]))
