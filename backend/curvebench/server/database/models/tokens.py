from datetime import datetime
from uuid import UUID, uuid4

from sqlalchemy import ForeignKey, Index, Text, func, text
from sqlalchemy.orm import Mapped, mapped_column

from curvebench.protocol.tokens import Role
from curvebench.server.database.base import Base


class TokenRow(Base):
    __tablename__ = "tokens"
    __table_args__ = (
        Index(None, "host_id", unique=True, postgresql_where=text("revoked_at IS NULL")),
    )

    id: Mapped[UUID] = mapped_column(primary_key=True, default=uuid4)
    name: Mapped[str]
    role: Mapped[Role] = mapped_column(Text)
    # A generated secret has 256 random bits, so a slow hash would add nothing.
    secret_sha256: Mapped[str] = mapped_column(unique=True)
    preset: Mapped[bool] = mapped_column(default=False)
    host_id: Mapped[UUID | None] = mapped_column(ForeignKey("hosts.id"))
    created_at: Mapped[datetime] = mapped_column(server_default=func.now())
    revoked_at: Mapped[datetime | None]
