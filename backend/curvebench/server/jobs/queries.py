from collections.abc import Sequence
from uuid import UUID

from sqlalchemy import Select, func, select
from sqlalchemy.orm import Session, selectinload

from curvebench.protocol.jobs import JobState
from curvebench.protocol.refusals import NotFoundError
from curvebench.server.database.models.hosts import HostRow
from curvebench.server.database.models.jobs import JobRow, LogLineRow

ORDER = (JobRow.created_at, JobRow.id)
MAX_LOG_LINES = 10_000


def get(db: Session, job_id: UUID, *, lock: bool = False) -> JobRow:
    job = db.get(JobRow, job_id, with_for_update=lock or None)
    if job is None:
        raise NotFoundError(f"There is no job {job_id}.")
    return job


def matching(host_id: UUID | None, state: JobState | None) -> Select[JobRow]:
    jobs = select(JobRow).options(selectinload(JobRow.host).load_only(HostRow.name, HostRow.online))
    if host_id:
        jobs = jobs.where(JobRow.host_id == host_id)
    return jobs.where(JobRow.state == state) if state else jobs


def waiting(db: Session, host_id: UUID | None = None) -> dict[UUID, list[UUID]]:
    """The ids of the queued jobs by host, oldest first."""
    queued = select(JobRow.host_id, JobRow.id).where(JobRow.state == "queued").order_by(*ORDER)
    if host_id:
        queued = queued.where(JobRow.host_id == host_id)
    by_host: dict[UUID, list[UUID]] = {}
    for host, job in db.execute(queued):
        by_host.setdefault(host, []).append(job)
    return by_host


def log_lines(db: Session, job_id: UUID, after: int, limit: int) -> Sequence[LogLineRow]:
    lines = select(LogLineRow).where(LogLineRow.job_id == job_id, LogLineRow.line > after)
    return db.scalars(lines.order_by(LogLineRow.line).limit(limit)).all()


def append_log(db: Session, job_id: UUID, texts: Sequence[str]) -> None:
    """The caller holds the job's lock."""
    last = db.scalar(select(func.max(LogLineRow.line)).where(LogLineRow.job_id == job_id)) or 0
    for line, text in zip(range(last + 1, MAX_LOG_LINES + 1), texts, strict=False):
        if line == MAX_LOG_LINES:
            text = f"The log ends here, at its limit of {MAX_LOG_LINES:,} lines."
        db.add(LogLineRow(job_id=job_id, line=line, text=text))
