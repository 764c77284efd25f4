"""What happens to every API request before its route sees it."""

from collections.abc import Callable, Coroutine
from typing import IO, Any

from fastapi import APIRouter, Request, Response
from fastapi.routing import APIRoute

from curvebench.protocol.refusals import UnauthorizedError
from curvebench.server.http.access import authenticate
from curvebench.server.http.context import server_context
from curvebench.server.http.intake import Intake
from curvebench.server.http.rate import RateLimit

WORKERS_TAG = "workers"


class _JsonRequest(Request):
    """Its body counts as JSON whatever type it declared, and has passed our stricter parser.

    `curl -d` declares a form. No browser adds a bearer token by itself, so that is safe to accept.
    """

    def __init__(self, request: Request, body: IO[bytes], document: Any) -> None:
        headers = [each for each in request.scope["headers"] if each[0] != b"content-type"]
        headers.append((b"content-type", b"application/json"))
        super().__init__({**request.scope, "headers": headers}, request.receive)
        self._file, self._document = body, document

    async def body(self) -> bytes:
        self._file.seek(0)
        return self._file.read()

    async def json(self) -> Any:
        return self._document


class _GuardedRoute(APIRoute):
    """Asks for the token first: FastAPI would read the body before any dependency runs."""

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()

        async def guarded(request: Request) -> Response:
            await self._admit(request)
            if request.method in ("GET", "HEAD"):
                return await handle(request)
            intake: Intake = request.state.intake
            async with intake.received(request) as body:
                request.state.body = body
                if self.body_field:
                    request = _JsonRequest(request, body, await intake.parse(body))
                return await handle(request)

        return guarded

    async def _admit(self, request: Request) -> None:
        rate_limit: RateLimit = request.state.rate_limit
        try:
            token = await authenticate(request)
        except UnauthorizedError:
            await rate_limit.count(request, None)
            context = await server_context(request)
            if context.settings.private or request.method not in ("GET", "HEAD"):
                raise
        else:
            # However low the limit is set, it must not cost a worker its lease.
            if not (token.role == "worker" and WORKERS_TAG in self.tags):
                await rate_limit.count(request, token)


def feature_router(*tags: str) -> APIRouter:
    return APIRouter(tags=list(tags), route_class=_GuardedRoute)
