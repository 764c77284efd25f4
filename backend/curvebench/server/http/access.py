"""Who is asking, and whether they may."""

from typing import Annotated, Any

from fastapi import Depends, Request
from fastapi.concurrency import run_in_threadpool
from fastapi.security import HTTPBearer
from sqlalchemy import select
from sqlalchemy.orm import Session

from curvebench.protocol.refusals import ForbiddenError, UnauthorizedError
from curvebench.protocol.tokens import Role, digest
from curvebench.server.database.models.tokens import TokenRow
from curvebench.server.http.context import server_context

_bearer = HTTPBearer(auto_error=False)


def token_of(db: Session, secret: str) -> TokenRow | None:
    return db.scalar(select(TokenRow).where(TokenRow.secret_sha256 == digest(secret)))


async def authenticate(request: Request) -> TokenRow:
    if not hasattr(request.state, "token"):
        request.state.token = await _look_up(request)
    token: TokenRow = request.state.token
    return token


async def _look_up(request: Request) -> TokenRow:
    credentials = await _bearer(request)
    if credentials is None:
        raise UnauthorizedError(
            "This needs a token: send `Authorization: Bearer TOKEN`, or set CURVEBENCH_TOKEN for "
            "the command line. `curvebench token create` on the server makes one."
        )
    context = await server_context(request)
    async with context.session() as db:
        token = await run_in_threadpool(token_of, db, credentials.credentials)
    if token is None:
        raise UnauthorizedError("This server does not know the token.")
    if token.revoked_at:
        raise UnauthorizedError(f"The token {token.name!r} has been revoked.")
    return token


def _with_role(*roles: Role) -> Any:
    # Depending on the scheme puts it into the OpenAPI document.
    async def check(request: Request, _: Annotated[object, Depends(_bearer)]) -> TokenRow:
        token = await authenticate(request)
        if token.role not in roles:
            raise ForbiddenError(
                f"This needs the role {' or '.join(roles)}, "
                f"and the token {token.name!r} has the role {token.role}."
            )
        return token

    return Depends(check)


Admin = Annotated[TokenRow, _with_role("admin")]
Submitter = Annotated[TokenRow, _with_role("submitter", "admin")]
Worker = Annotated[TokenRow, _with_role("worker")]
AnyRole = Annotated[TokenRow, _with_role("admin", "submitter", "worker")]
