"""Manages tokens in the database itself, for an operator who has no token left."""

from uuid import UUID

from curvebench.protocol.tokens import NewToken, Token, TokenRequest
from curvebench.server.database.engine import connect, session_factory
from curvebench.server.database.migrate import migrate
from curvebench.server.tokens import queries


class DirectTokens:
    """Has the token methods of `Client`. Its `url` is where people reach the dashboard."""

    def __init__(self, database_url: str, url: str) -> None:
        self.url = url
        self._engine = connect(database_url)
        migrate(self._engine)
        self._sessions = session_factory(self._engine)

    def close(self) -> None:
        self._engine.dispose()

    def create_token(self, request: TokenRequest) -> NewToken:
        with self._sessions.begin() as db:
            return queries.create(db, request)

    def list_tokens(self) -> list[Token]:
        with self._sessions() as db:
            return [Token.model_validate(row) for row in queries.all_tokens(db)]

    def revoke_token(self, token_id: UUID) -> Token:
        with self._sessions.begin() as db:
            return queries.revoke(db, token_id)
