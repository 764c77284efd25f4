from datetime import datetime

from sqlalchemy import func
from sqlalchemy.orm import Mapped, mapped_column

from curvebench.server.database.base import Base


class ProcessorRow(Base):
    __tablename__ = "processors"

    id: Mapped[str] = mapped_column(primary_key=True)
    vendor: Mapped[str]
    family: Mapped[int | None]
    model: Mapped[int | None]
    core_type: Mapped[str | None]
    microarchitecture: Mapped[str | None]
    brand: Mapped[str | None]
    # Of its last run, retraction or host's report. Kept answers hold until this moves.
    changed_at: Mapped[datetime] = mapped_column(server_default=func.now())
