from http import HTTPStatus
from typing import Annotated
from uuid import UUID, uuid4

from fastapi import BackgroundTasks, Query

from curvebench.protocol.bodies import Page
from curvebench.protocol.jobs import FanOut, FanOutRequest, Job, JobRequest, JobState, LogLine
from curvebench.server.database.models.jobs import JobRow
from curvebench.server.hosts.parameters import HostFilter
from curvebench.server.http import idempotency
from curvebench.server.http.access import Submitter
from curvebench.server.http.context import Context, Db
from curvebench.server.http.idempotency import IdempotencyKey
from curvebench.server.http.paging import DEFAULT_PAGE_SIZE, PageSize, Paging, newest_first
from curvebench.server.http.routing import feature_router
from curvebench.server.jobs import capacity, fan_out, lifecycle, queries, submission

router = feature_router("jobs")


@router.post("/jobs", status_code=HTTPStatus.CREATED)
def submit_job(
    token: Submitter,
    db: Db,
    context: Context,
    afterwards: BackgroundTasks,
    request: JobRequest,
    key: IdempotencyKey = None,
) -> Job:
    """Queues a measurement on one host."""
    job_id = uuid4()
    if key:
        first_id = idempotency.reserve(db, token.id, key, request.document(), job_id)
        if first_id != job_id:
            return Job.model_validate(queries.get(db, first_id))
    job = submission.submit(db, job_id, request, token.id)
    _commit_and_ring(db, context, afterwards, [job], token.name)
    return Job.model_validate(job)


@router.post("/jobs/fan-out", status_code=HTTPStatus.CREATED)
def fan_out_job(
    token: Submitter,
    db: Db,
    context: Context,
    afterwards: BackgroundTasks,
    request: FanOutRequest,
    key: IdempotencyKey = None,
) -> FanOut:
    """Queues the same measurement on several hosts: on all of them or, after an error, on none."""
    group = uuid4()
    if key:
        first = idempotency.reserve(db, token.id, key, request.document(), group)
        if first != group:
            return FanOut(
                jobs=[Job.model_validate(job) for job in fan_out.queued_before(db, first)]
            )
    jobs = fan_out.submit(db, group, request, token.id)
    _commit_and_ring(db, context, afterwards, jobs, token.name)
    return FanOut(jobs=[Job.model_validate(job) for job in jobs])


def _commit_and_ring(
    db: Db, context: Context, afterwards: BackgroundTasks, jobs: list[JobRow], submitter: str
) -> None:
    capacity.check_queues(db, [job.host_id for job in jobs], context.settings.max_queued_jobs)
    for job in jobs:
        lifecycle.announce(db, job, f"Queued by {submitter}.")
    db.commit()
    for job in jobs:
        afterwards.add_task(context.doorbell.ring, job.host_id, job.id)


@router.get("/jobs")
def list_jobs(
    db: Db, paging: Paging, host_id: HostFilter, state: JobState | None = None
) -> Page[Job]:
    """Jobs, newest first."""
    jobs = queries.matching(host_id, state)
    return newest_first(db, jobs, queries.ORDER, paging, Job.model_validate)


@router.get("/jobs/{id}")
def get_job(db: Db, id: UUID) -> Job:
    return Job.model_validate(queries.get(db, id))


@router.post("/jobs/{id}/cancel")
def cancel_job(token: Submitter, db: Db, id: UUID) -> Job:
    """Ends the job now. Its worker stops the running child, and no run is stored."""
    job = lifecycle.cancel(db, id, token)
    db.commit()
    return Job.model_validate(job)


@router.get("/jobs/{id}/log")
def get_job_log(
    db: Db,
    id: UUID,
    limit: PageSize = DEFAULT_PAGE_SIZE,
    cursor: Annotated[
        str, Query(pattern=r"^[0-9]{1,9}$", description="The last line number already read.")
    ] = "0",
) -> Page[LogLine]:
    """The job's log, oldest line first."""
    lines = queries.log_lines(db, queries.get(db, id).id, int(cursor), limit + 1)
    items = [LogLine.model_validate(line) for line in lines[:limit]]
    return Page(items=items, next=str(items[-1].line) if len(lines) > limit else None)
