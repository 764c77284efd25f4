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
