from sqlalchemy.orm import Mapped, mapped_column

from curvebench.server.database.base import Base, Document


class BenchmarkRow(Base):
    __tablename__ = "benchmarks"

    id: Mapped[str] = mapped_column(primary_key=True)
    # Null while only results without a catalogue entry have named it.
    entry: Mapped[Document | None]
