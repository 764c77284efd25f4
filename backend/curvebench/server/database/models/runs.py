from datetime import datetime
from uuid import UUID

from sqlalchemy import ForeignKey, Index, Text
from sqlalchemy.orm import Mapped, mapped_column, relationship

from curvebench.protocol.reference import reference_label
from curvebench.protocol.runs import Retraction, Source
from curvebench.server.database.base import Base, Document
from curvebench.server.database.models.hosts import HostRow


class RunRow(Base):
    """`header` is the record less its results. Other columns repeat the parts that lists show."""

    __tablename__ = "runs"
    __table_args__ = (
        Index(None, "measured_at", "id"),
        Index(None, "host_id", "measured_at", "id"),
        Index(None, "project", "measured_at", "id"),
    )

    id: Mapped[UUID] = mapped_column(primary_key=True)
    header: Mapped[Document] = mapped_column(deferred=True)

    source: Mapped[Source] = mapped_column(Text)
    # Null for a reference run.
    token_id: Mapped[UUID | None] = mapped_column(ForeignKey("tokens.id"))
    # Of the file that ships under its id, also where the server holds that id as its own.
    shipped_sha256: Mapped[str | None]
    # Null for a run from before digests, until an export cites it.
    digest: Mapped[str | None]
    received_at: Mapped[datetime]
    # Its end or its receipt, whichever is earlier: a wrong clock must not keep it the newest.
    measured_at: Mapped[datetime]
    retracted_at: Mapped[datetime | None]
    retraction_reason: Mapped[str | None]

    host_id: Mapped[UUID] = mapped_column(ForeignKey("hosts.id"))
    processor: Mapped[Document]
    controls: Mapped[Document]
    environment: Mapped[Document]
    started_at: Mapped[datetime]
    finished_at: Mapped[datetime]
    revision: Mapped[str | None]
    project: Mapped[str | None]
    labels: Mapped[Document]
    link: Mapped[Document | None]
    statuses: Mapped[Document]

    host: Mapped[HostRow] = relationship()

    @property
    def reference_label(self) -> str | None:
        if self.source != "reference":
            return None
        return reference_label(self.environment["curvebench_version"], self.measured_at)

    @property
    def retraction(self) -> Retraction | None:
        if self.retracted_at is None:
            return None
        return Retraction(at=self.retracted_at, reason=self.retraction_reason or "")
