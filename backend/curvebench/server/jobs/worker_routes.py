from uuid import UUID

from fastapi import BackgroundTasks

from curvebench.protocol.jobs import (
    ClaimedJob,
    Completion,
    Failure,
    Heartbeat,
    HeartbeatReply,
    Job,
    Queue,
    Release,
)
from curvebench.server.http.access import Worker
from curvebench.server.http.context import Context, Db
from curvebench.server.http.idempotency import IdempotencyKey
from curvebench.server.http.routing import WORKERS_TAG, feature_router
from curvebench.server.jobs import lifecycle, queries

router = feature_router(WORKERS_TAG)


@router.get("/queue")
def get_queue(token: Worker, db: Db) -> Queue:
    """The jobs that wait for the token's host. Messages may come in another order."""
    waiting = queries.waiting(db, token.host_id).get(token.host_id, []) if token.host_id else []
    return Queue(job_ids=waiting)


@router.post("/jobs/{id}/claim")
def claim_job(
    token: Worker, db: Db, context: Context, id: UUID, key: IdempotencyKey = None
) -> ClaimedJob:
    """Starts a queued job under a new lease. Of racing claims one succeeds, the rest get 409."""
    job, lease = lifecycle.claim(db, id, token, context.settings.lease_term, key)
    db.commit()
    return ClaimedJob(
        job=Job.model_validate(job), lease=lease, lease_seconds=context.settings.lease_seconds
    )


@router.post("/jobs/{id}/heartbeat")
def send_heartbeat(
    token: Worker, db: Db, context: Context, id: UUID, beat: Heartbeat
) -> HeartbeatReply:
    """Renews the lease, and adds progress and log lines."""
    stop = lifecycle.heartbeat(db, id, token, beat, context.settings.lease_term)
    db.commit()
    return HeartbeatReply(stop=stop)


@router.post("/jobs/{id}/complete")
def complete_job(token: Worker, db: Db, id: UUID, completion: Completion) -> Job:
    """Stores the run and ends the job, in one transaction. Safe to repeat."""
    job = lifecycle.complete(db, id, token, completion)
    db.commit()
    return Job.model_validate(job)


@router.post("/jobs/{id}/fail")
def fail_job(token: Worker, db: Db, id: UUID, failure: Failure) -> Job:
    """Ends the job with a reason and no run. It is not tried again."""
    job = lifecycle.fail(db, id, token, failure)
    db.commit()
    return Job.model_validate(job)


@router.post("/jobs/{id}/release")
def release_job(
    token: Worker, db: Db, context: Context, afterwards: BackgroundTasks, id: UUID, release: Release
) -> Job:
    """Gives the job back without waiting for the lease to expire. A stale lease changes nothing."""
    job = lifecycle.release(db, id, token, release, context.settings.max_attempts)
    db.commit()
    afterwards.add_task(context.doorbell.ring_again, queries.waiting(db, job.host_id))
    return Job.model_validate(job)
