"""What happens to every API request before its route sees it."""

from collections.abc import Callable, Coroutine
from http import HTTPStatus
from typing import Any

from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.routing import APIRoute

from curvebench.api.access import authenticate
from curvebench.api.context import server_context
from curvebench.api.errors import InvalidError
from curvebench.documents import DocumentError, parse_json

MAX_BODY_MIB = 64


class _ParsedRequest(Request):
    """A request whose body is already read. It counts as JSON whatever type it declared.

    `curl -d` declares a form. No browser adds a bearer token by itself, so that is safe to accept.
    """

    def __init__(self, request: Request, body: bytes, document: Any) -> None:
        headers = [each for each in request.scope["headers"] if each[0] != b"content-type"]
        headers.append((b"content-type", b"application/json"))
        super().__init__({**request.scope, "headers": headers}, request.receive)
        self._raw, self._document = body, document

    async def body(self) -> bytes:
        return self._raw

    async def json(self) -> Any:
        return self._document


async def read_body(request: Request) -> bytes:
    received = bytearray()
    async for chunk in request.stream():
        received += chunk
        if len(received) > MAX_BODY_MIB << 20:
            raise HTTPException(
                HTTPStatus.REQUEST_ENTITY_TOO_LARGE, f"a body may hold at most {MAX_BODY_MIB} MiB"
            )
    return bytes(received)


async def _parsed(request: Request) -> Request:
    body = await read_body(request)
    try:
        return _ParsedRequest(request, body, await run_in_threadpool(parse_json, body))
    except DocumentError as error:
        raise InvalidError(str(error)) from None


class _GuardedRoute(APIRoute):
    """Asks for the token first: FastAPI would read the body before any dependency runs."""

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()

        async def guarded(request: Request) -> Response:
            context = await server_context(request)
            if context.settings.private or request.method not in ("GET", "HEAD"):
                await authenticate(request)
            return await handle(await _parsed(request) if self.body_field else request)

        return guarded


def feature_router(tag: str) -> APIRouter:
    return APIRouter(tags=[tag], route_class=_GuardedRoute)
