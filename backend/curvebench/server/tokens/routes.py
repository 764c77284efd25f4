from http import HTTPStatus
from uuid import UUID

from curvebench.protocol.bodies import Page
from curvebench.protocol.tokens import NewToken, Session, Token, TokenRequest
from curvebench.server.http.access import Admin, AnyRole
from curvebench.server.http.context import Context, Db
from curvebench.server.http.paging import Paging, page_of
from curvebench.server.http.routing import feature_router
from curvebench.server.tokens import queries
from curvebench.server.tokens.accounts import sync_accounts

router = feature_router("tokens")


@router.get("/session")
def get_session(token: AnyRole) -> Session:
    """The name and role of the bearer token."""
    return Session.model_validate(token)


@router.post("/tokens", status_code=HTTPStatus.CREATED)
def create_token(_: Admin, db: Db, request: TokenRequest) -> NewToken:
    """Makes a token. Only this answer holds its secret."""
    token = queries.create(db, request)
    db.commit()
    return token


@router.get("/tokens")
def list_tokens(_: Admin, db: Db, paging: Paging) -> Page[Token]:
    tokens = [Token.model_validate(row) for row in queries.all_tokens(db)]
    return page_of(tokens, paging, lambda token: str(token.id))


@router.post("/tokens/{id}/revoke")
def revoke_token(_: Admin, db: Db, context: Context, id: UUID) -> Token:
    """Revokes a token for good. A worker's enrolment and broker account end with it."""
    token = queries.revoke(db, id)
    db.commit()
    sync_accounts(db, context.doorbell)
    return token
