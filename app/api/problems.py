"""Every error is an RFC 9457 problem."""

from collections.abc import Mapping, Sequence
from functools import partial
from http import HTTPStatus
from typing import Any

import structlog
from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import Response
from pydantic import BaseModel, Field
from sqlalchemy.exc import OperationalError
from sqlalchemy.exc import TimeoutError as PoolTimeout
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from analysis.messages.refusals import translated
from analysis.sources.errors import InputError
from analysis.vocabulary import Language
from app.jobs.roots import OutsideRoots
from app.render.escaping import plain
from app.store.rows import Conflict

MEDIA_TYPE = "application/problem+json"
RETRY_SOON = {"Retry-After": "30"}

_MOST_ERRORS = 5
_log = structlog.get_logger(__name__)


class OtherTeam(InputError):
    """The request is for a team that its token is not for."""


class Problem(BaseModel):
    type: str = "about:blank"
    title: str
    status: int
    detail: str = Field(description="The cause, and what to do about it.")


def problem(request: Request, status: int, detail: str, headers: Mapping[str, str] | None = None) -> Response:
    detail = translated(detail, _language(request))
    body = Problem(title=HTTPStatus(status).phrase, status=status, detail=plain(detail))
    return Response(body.model_dump_json(), status, headers, MEDIA_TYPE)


def _language(request: Request) -> Language:
    wanted = request.query_params.get("lang") or request.headers.get("accept-language", "")
    return "zh" if wanted.lower().startswith("zh") else "en"


def add_problem_handlers(app: FastAPI) -> None:
    kinds = (
        HTTPException,
        RequestValidationError,
        InputError,
        Conflict,
        ClientDisconnect,
        OperationalError,
        PoolTimeout,
    )
    for kind in (*kinds, Exception):
        app.add_exception_handler(kind, _handle)


async def _handle(request: Request, error: Exception) -> Response:
    refuse = partial(problem, request)
    match error:
        case HTTPException(detail=HTTPStatus.NOT_FOUND.phrase):  # The router's own refusal.
            route = f"{request.method} {request.url.path}"
            return refuse(404, f"There is no route {route}; the API is under /api/v1, and /docs lists it.")
        case HTTPException():
            return refuse(error.status_code, error.detail, error.headers)
        case RequestValidationError():
            return refuse(422, _validation_message(error.errors(), _language(request)))
        case OutsideRoots() | OtherTeam():
            return refuse(403, str(error))
        case InputError():
            return refuse(422, str(error))
        case Conflict():
            return refuse(409, str(error))
        case ClientDisconnect():
            return refuse(400, "The connection closed before the request was complete.")
        case OperationalError() | PoolTimeout():
            _log.error("the database does not answer", reason=str(getattr(error, "orig", error)))
            return refuse(503, "The database does not answer; try again.", RETRY_SOON)
    return refuse(500, "This is a bug in LogAnalyzer; the server's log has the details.")


def _validation_message(errors: Sequence[Mapping[str, Any]], language: Language) -> str:
    if any(error["type"] == "model_attributes_type" and error["loc"] == ("body",) for error in errors):
        return "Send a JSON object, with the header 'Content-Type: application/json'."
    sentences = []
    for error in errors[:_MOST_ERRORS]:
        # Pydantic's location includes the branch of a union, which is no field of the request.
        names = [str(name) for name in error["loc"] if str(name).isidentifier()]
        where = ".".join(names[1:] or names) or "body"
        sentences.append(f"{where}: {error['msg'].removeprefix('Value error, ')}.")
    return " ".join(translated(one, language) for one in sentences)
