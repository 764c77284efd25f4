from datetime import datetime
from typing import TYPE_CHECKING, Any
from uuid import UUID

from sqlalchemy import BigInteger, ForeignKey, Index, Text, case, func, select, tuple_
from sqlalchemy.orm import Mapped, column_property, mapped_column, relationship

from curvebench.protocol.jobs import JobState
from curvebench.protocol.timeouts import DEFAULT_BENCHMARK_TIMEOUT, default_timeout
from curvebench.server.database.base import Base, Document
from curvebench.server.database.models.hosts import HostRow


def _default_timeout(insert: Any) -> float:
    job = insert.get_current_parameters()
    return default_timeout(job["budget"], len(job["benchmarks"]) * len(job["toolchains"]))


class JobRow(Base):
    __tablename__ = "jobs"
    __table_args__ = (
        Index(None, "created_at", "id"),
        Index(None, "host_id", "created_at", "id"),
        Index(None, "state", "created_at", "id"),
    )

    id: Mapped[UUID] = mapped_column(primary_key=True)
    host_id: Mapped[UUID] = mapped_column(ForeignKey("hosts.id"))
    # Null for the first suite, which the server queues by itself.
    token_id: Mapped[UUID | None] = mapped_column(ForeignKey("tokens.id"))

    benchmarks: Mapped[list[str]]
    suite: Mapped[str | None]
    toolchains: Mapped[list[str]]
    controls: Mapped[Document]
    core_type: Mapped[str | None]
    strict: Mapped[bool]
    until_quiet: Mapped[bool] = mapped_column(default=False)
    explain: Mapped[bool] = mapped_column(default=False)
    budget: Mapped[float]
    timeout: Mapped[float] = mapped_column(default=_default_timeout)
    benchmark_timeout: Mapped[float] = mapped_column(default=DEFAULT_BENCHMARK_TIMEOUT)
    seed: Mapped[int] = mapped_column(BigInteger)
    revision: Mapped[str | None]
    labels: Mapped[Document]
    project: Mapped[str | None]
    baseline: Mapped[str | None]
    threshold: Mapped[float | None]

    state: Mapped[JobState] = mapped_column(Text, default="queued")
    reason: Mapped[str | None]
    progress: Mapped[Document | None]
    run_id: Mapped[UUID | None] = mapped_column(ForeignKey("runs.id"))
    baseline_run_id: Mapped[UUID | None] = mapped_column(ForeignKey("runs.id"))
    attempts: Mapped[int] = mapped_column(default=0)
    # The latest attempt's. It outlasts its expiry, so that a late worker is heard until another
    # attempt begins, and the job's end, so that a request whose answer was lost can be repeated.
    lease: Mapped[UUID | None]
    lease_expires_at: Mapped[datetime | None]

    created_at: Mapped[datetime] = mapped_column(server_default=func.now())
    started_at: Mapped[datetime | None]
    finished_at: Mapped[datetime | None]

    host: Mapped[HostRow] = relationship()
    if TYPE_CHECKING:
        queue_position: Mapped[int | None]

    @property
    def host_online(self) -> bool:
        return self.host.online


_other = JobRow.__table__.alias("other_jobs").c
_place = select(func.count()).where(
    _other.state == "queued",
    _other.host_id == JobRow.host_id,
    tuple_(_other.created_at, _other.id) <= tuple_(JobRow.created_at, JobRow.id),
)
JobRow.queue_position = column_property(
    case((JobRow.state == "queued", _place.correlate(JobRow).scalar_subquery()))
)


class LogLineRow(Base):
    __tablename__ = "job_log_lines"

    job_id: Mapped[UUID] = mapped_column(ForeignKey("jobs.id"), primary_key=True)
    line: Mapped[int] = mapped_column(primary_key=True)
    at: Mapped[datetime] = mapped_column(server_default=func.now())
    text: Mapped[str]
