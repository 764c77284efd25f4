from collections.abc import Sequence
from datetime import UTC, datetime
from uuid import UUID

from sqlalchemy import select
from sqlalchemy.orm import Session

from curvebench.protocol.refusals import NotFoundError
from curvebench.protocol.tokens import NewToken, Token, TokenRequest, digest, new_secret
from curvebench.server.database.models.tokens import TokenRow


def all_tokens(db: Session) -> Sequence[TokenRow]:
    return db.scalars(select(TokenRow).order_by(TokenRow.created_at, TokenRow.id)).all()


def create(db: Session, request: TokenRequest) -> NewToken:
    secret = new_secret()
    row = TokenRow(name=request.name, role=request.role, secret_sha256=digest(secret))
    db.add(row)
    db.flush()
    return NewToken(**dict(Token.model_validate(row)), token=secret)


def revoke(db: Session, token_id: UUID) -> Token:
    row = db.get(TokenRow, token_id)
    if row is None:
        raise NotFoundError(f"There is no token {token_id}.")
    row.revoked_at = row.revoked_at or datetime.now(UTC)
    return Token.model_validate(row)
