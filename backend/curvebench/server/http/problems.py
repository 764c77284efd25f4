"""Every error leaves as an RFC 9457 problem."""

import json
import logging
from collections.abc import Mapping
from http import HTTPStatus
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from sqlalchemy.exc import OperationalError
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from curvebench.core.documents import describe, field_errors
from curvebench.core.names import UnknownNameError
from curvebench.protocol.bodies import Problem
from curvebench.protocol.refusals import RefusalError
from curvebench.server.database.health import explain
from curvebench.server.http.headers import SECURITY_HEADERS

MEDIA_TYPE = "application/problem+json"
_MAX_ERRORS = 100

log = logging.getLogger(__name__)


def _problem(
    status: int, detail: str, headers: Mapping[str, str] | None = None, **more: Any
) -> Response:
    problem = Problem(title=HTTPStatus(status).phrase, status=status, detail=detail, **more)
    # json.dumps escapes what a request may hold and UTF-8 cannot: half a surrogate pair.
    return Response(json.dumps(problem.model_dump()), status, headers, MEDIA_TYPE)


def install(app: FastAPI) -> None:
    @app.exception_handler(RefusalError)
    async def refused(request: Request, error: RefusalError) -> Response:
        return _problem(error.status, str(error), error.headers)

    @app.exception_handler(UnknownNameError)
    async def unknown_name(request: Request, error: UnknownNameError) -> Response:
        in_path = error.name in request.path_params.values()
        status = HTTPStatus.NOT_FOUND if in_path else HTTPStatus.UNPROCESSABLE_ENTITY
        return _problem(status, str(error), nearest=error.nearest)

    @app.exception_handler(RequestValidationError)
    async def invalid(request: Request, error: RequestValidationError) -> Response:
        # A location starts with the part of the request: body, query, path or header.
        errors = field_errors({**each, "loc": each["loc"][1:]} for each in error.errors())
        return _problem(
            HTTPStatus.UNPROCESSABLE_ENTITY, describe(errors), errors=errors[:_MAX_ERRORS]
        )

    @app.exception_handler(HTTPException)
    async def not_routed(request: Request, error: HTTPException) -> Response:
        detail = f"{request.method} {request.url.path}: {error.detail}."
        return _problem(error.status_code, detail, error.headers)

    @app.exception_handler(ClientDisconnect)
    async def cut_off(request: Request, error: ClientDisconnect) -> Response:
        return _problem(HTTPStatus.BAD_REQUEST, "The connection ended before the body did.")

    @app.exception_handler(OperationalError)
    async def database_down(request: Request, error: OperationalError) -> Response:
        log.error("The database is not available: %s", error.orig)
        return _problem(HTTPStatus.SERVICE_UNAVAILABLE, explain(error))

    @app.exception_handler(Exception)
    async def crashed(request: Request, error: Exception) -> Response:
        # Starlette sends this answer from outside all middleware.
        detail = "The server failed. Its log says why."
        return _problem(HTTPStatus.INTERNAL_SERVER_ERROR, detail, SECURITY_HEADERS)
