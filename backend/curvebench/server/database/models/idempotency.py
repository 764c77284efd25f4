from uuid import UUID

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from curvebench.server.database.base import Base


class IdempotencyKeyRow(Base):
    __tablename__ = "idempotency_keys"

    token_id: Mapped[UUID] = mapped_column(ForeignKey("tokens.id"), primary_key=True)
    key: Mapped[str] = mapped_column(primary_key=True)
    request_sha256: Mapped[str]
    created_id: Mapped[UUID]
