"""How many jobs may wait for one host."""

from collections.abc import Collection
from uuid import UUID

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from curvebench.protocol.refusals import TooManyRequestsError
from curvebench.server.database.models.hosts import HostRow
from curvebench.server.database.models.jobs import JobRow

_RETRY_SECONDS = 60


def check_queues(db: Session, host_ids: Collection[UUID], limit: int) -> None:
    """Comes after the new jobs are added. The hosts stay locked, so racing requests take turns."""
    hosts = select(HostRow.id).where(HostRow.id.in_(host_ids)).order_by(HostRow.id)
    db.execute(hosts.with_for_update(key_share=True))
    overfull = db.scalar(
        select(HostRow.name)
        .join(JobRow, JobRow.host_id == HostRow.id)
        .where(HostRow.id.in_(host_ids), JobRow.state == "queued")
        .group_by(HostRow.id)
        .having(func.count() > limit)
    )
    if overfull:
        raise TooManyRequestsError(
            f"The queue of the host {overfull!r} is full: it holds at most {limit:,} jobs "
            "(CURVEBENCH_MAX_QUEUED_JOBS). Wait, or cancel some.",
            retry_after=_RETRY_SECONDS,
        )
