from http import HTTPStatus

from curvebench.protocol.bodies import Page
from curvebench.protocol.tokens import NewToken, Session, Token, TokenRequest
from curvebench.server.http.access import Admin, AnyRole
from curvebench.server.http.context import Db
from curvebench.server.http.paging import Paging, page_of
from curvebench.server.http.routing import feature_router
from curvebench.server.tokens import queries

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
