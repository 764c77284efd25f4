"""Serves the built dashboard at every address that no route has."""

from http import HTTPStatus
from pathlib import Path, PurePosixPath

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.staticfiles import StaticFiles
from starlette.types import Receive, Scope, Send

_NOT_BUILT = """<!doctype html>
<html lang="en"><meta charset="utf-8"><title>curvebench</title>
<h1>The dashboard is not built</h1>
<p>Run <code>make setup</code> in the checkout, then reload this page.
The API works without it: see <a href="/docs">its reference</a>.</p></html>"""
# Their clients are programs, which must get an error and not a page.
_NOT_PAGES = ("api", "assets", "metrics")


class Dashboard:
    def __init__(self, directory: Path) -> None:
        self._index = directory / "index.html"
        self._files = StaticFiles(directory=directory, check_dir=False)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        response = await self._respond(Request(scope))
        await response(scope, receive, send)

    async def _respond(self, request: Request) -> Response:
        if request.method not in ("GET", "HEAD"):
            raise HTTPException(HTTPStatus.NOT_FOUND)
        path = self._files.get_path(request.scope)
        folder = next(iter(PurePosixPath(path).parts), "")
        try:
            response = await self._files.get_response(path, request.scope)
        except HTTPException:
            if folder in _NOT_PAGES:
                raise
            if not self._index.is_file():
                return HTMLResponse(_NOT_BUILT, HTTPStatus.SERVICE_UNAVAILABLE)
            response = await self._files.get_response(self._index.name, request.scope)
        # The names of assets hold a hash of their content. Anything else changes with an upgrade.
        immutable = "max-age=31536000, immutable"
        response.headers["Cache-Control"] = immutable if folder == "assets" else "no-cache"
        return response
