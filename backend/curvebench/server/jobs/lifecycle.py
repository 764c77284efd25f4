"""How a job changes state. Each step holds the job's row lock, so the steps of a job never mix.

Leases are timed by the database's clock, which all servers share.
"""

import logging
from datetime import timedelta
from uuid import UUID, uuid4, uuid5

from sqlalchemy import event, func, select, update
from sqlalchemy.orm import Session

from curvebench.analysis.regressions.outlines import are_linked
from curvebench.protocol.jobs import Completion, Failure, Heartbeat, JobState, Release
from curvebench.protocol.refusals import ConflictError, ForbiddenError, InvalidError
from curvebench.protocol.timeouts import overdue_reason
from curvebench.record import Run
from curvebench.record.ids import parts_of
from curvebench.server.database.models.hosts import HostRow
from curvebench.server.database.models.jobs import JobRow
from curvebench.server.database.models.tokens import TokenRow
from curvebench.server.hosts import queries as hosts
from curvebench.server.jobs import queries
from curvebench.server.jobs.shortfall import shortfall
from curvebench.server.runs import storage

log = logging.getLogger(__name__)


def claim(
    db: Session, job_id: UUID, worker: TokenRow, term: timedelta, key: str | None
) -> tuple[JobRow, UUID]:
    """Repeated with its key it gives the same lease, so a lost answer costs no attempt."""
    job = _own_job(db, job_id, worker)
    lease = uuid5(job.id, key) if key else uuid4()
    if not _holds(job, lease):
        if job.state != "queued":
            raise ConflictError(f"The job {job.id} is {job.state}, not queued.")
        job.attempts += 1
        job.started_at, job.lease = func.now(), lease
    job.state, job.reason = "running", None
    _renew(db, job, term)
    announce(db, job, f"Claimed by {job.host.name}, for attempt {job.attempts}.")
    return job, lease


def heartbeat(
    db: Session, job_id: UUID, worker: TokenRow, beat: Heartbeat, term: timedelta
) -> bool:
    """True if the worker must stop. Nothing that a superseded attempt sends is kept."""
    job = _own_job(db, job_id, worker)
    if not _holds(job, beat.lease):
        return True
    if job.state == "queued":
        job.state, job.reason = "running", None
        _note(db, job, f"The worker answers again, and attempt {job.attempts} goes on.")
    if beat.progress:
        job.progress = beat.progress.model_dump()
    queries.append_log(db, job.id, beat.log_lines)
    # Here and not in the sweeper: a silent worker may hold a run that it finished in time.
    if _is_overdue(db, job):
        _end(db, job, "failed", overdue_reason(job.timeout, (job.progress or {}).get("stage")))
        return True
    _renew(db, job, term)
    return False


def complete(db: Session, job_id: UUID, worker: TokenRow, completion: Completion) -> JobRow:
    job, run = _own_job(db, job_id, worker), completion.run
    if (job.lease, job.run_id) != (completion.lease, run.id):
        _require_lease(job, completion.lease)
    baseline = completion.baseline_run
    if (baseline is None) != (job.baseline is None) or (baseline and not are_linked(baseline, run)):
        raise InvalidError("A job with a baseline has two linked runs, and any other has one run.")
    for each in filter(None, [baseline, run]):
        _require_asked_for(job, each)
        storage.store(db, each, "worker", worker.id)
    if job.run_id is None:
        job.run_id, job.baseline_run_id = run.id, baseline.id if baseline else None
        if job.project:
            job.benchmarks = list(dict.fromkeys(result.benchmark for result in run.results))
        queries.append_log(db, job.id, completion.log_lines)
        _end(db, job, "succeeded", shortfall(job, run, baseline))
    return job


def _require_asked_for(job: JobRow, run: Run) -> None:
    if run.host.id != job.host_id:
        raise ForbiddenError(f"The run is of the host {run.host.id}, not of {job.host_id}.")
    if (run.project_revision.name if run.project_revision else None) != job.project:
        raise InvalidError("The run and the job differ in their project.")
    ids = {result.benchmark for result in run.results}
    if job.project:
        odd = {id_ for id_ in ids if parts_of(id_).project != job.project}
    else:
        odd = ids ^ set(job.benchmarks)
    if odd:
        raise InvalidError(f"The run and the job differ in {', '.join(sorted(odd))}.")


def fail(db: Session, job_id: UUID, worker: TokenRow, failure: Failure) -> JobRow:
    job = _own_job(db, job_id, worker)
    if (job.lease, job.state) != (failure.lease, "failed"):
        _require_lease(job, failure.lease)
        _end(db, job, "failed", failure.reason)
    return job


def release(db: Session, job_id: UUID, worker: TokenRow, how: Release, max_attempts: int) -> JobRow:
    job = _own_job(db, job_id, worker)
    if (job.lease, job.state) != (how.lease, "running"):
        return job
    if how.crashed:
        _take_back(db, job, "The worker died", max_attempts)
    else:
        job.attempts -= 1
        job.lease = job.started_at = None
        _queue_again(db, job, "The worker was shut down, so the job starts again when it is back.")
    return job


def cancel(db: Session, job_id: UUID, by: TokenRow) -> JobRow:
    job = queries.get(db, job_id, lock=True)
    if job.state in ("succeeded", "failed"):
        raise ConflictError(f"The job {job.id} has already {job.state}.")
    if job.state != "cancelled":
        _end(db, job, "cancelled", f"Cancelled by {by.name}.")
    return job


def take_back_expired(db: Session, max_attempts: int) -> None:
    """Queues again each job whose worker has gone silent, or fails it after its last attempt."""
    expired = select(JobRow).where(JobRow.state == "running", JobRow.lease_expires_at < func.now())
    for job in db.scalars(expired.with_for_update(skip_locked=True)).all():
        _take_back(db, job, "The worker stopped answering", max_attempts)


def end_jobs_of_revoked_hosts(db: Session) -> None:
    """No worker can take or finish them."""
    presets = select(TokenRow.host_id).filter_by(role="worker", preset=True)
    # A new preset token is bound by its first report, which is likely to be the same host's.
    successor = presets.filter_by(host_id=None, revoked_at=None).exists()
    revoked = select(HostRow.id).where(
        ~HostRow.enrolled, ~(successor & presets.filter_by(host_id=HostRow.id).exists())
    )
    active = select(JobRow).where(
        JobRow.state.in_(("queued", "running")), JobRow.host_id.in_(revoked)
    )
    for job in db.scalars(active.with_for_update(skip_locked=True)).all():
        reason = f"The token of the host {job.host.name} was revoked."
        queries.append_log(db, job.id, [reason])
        _end(db, job, "failed", reason)


def renew_all(db: Session, term: timedelta) -> None:
    """Workers could not renew while the server was away, and may hold finished runs."""
    db.execute(update(JobRow).filter_by(state="running").values(lease_expires_at=func.now() + term))


def announce(db: Session, job: JobRow, message: str, level: int = logging.INFO) -> None:
    """Writes to the server's log, once the change is committed."""
    fields = {
        "job": job.id,
        "host": job.host_id,
        "attempt": job.attempts,
        "state": job.state,
        "run": job.run_id,
    }
    event.listen(db, "after_commit", lambda _: log.log(level, message, extra=fields), once=True)


def _own_job(db: Session, job_id: UUID, worker: TokenRow) -> JobRow:
    job = queries.get(db, job_id, lock=True)
    if job.host_id != worker.host_id:
        raise ForbiddenError(f"The job {job.id} is not for the host of the token {worker.name!r}.")
    return job


def _holds(job: JobRow, lease: UUID) -> bool:
    """An expired lease is good until the job ends or another attempt begins."""
    return job.lease == lease and job.state in ("queued", "running")


def _require_lease(job: JobRow, lease: UUID) -> None:
    if job.lease != lease:
        raise ConflictError(f"This lease on the job {job.id} is superseded, or was never given.")
    if not _holds(job, lease):
        raise ConflictError(f"The job {job.id} has ended: its state is {job.state}.")


def _is_overdue(db: Session, job: JobRow) -> bool:
    limit = timedelta(seconds=job.timeout)
    return bool(db.scalar(select(func.now() - JobRow.started_at > limit).filter_by(id=job.id)))


def _renew(db: Session, job: JobRow, term: timedelta) -> None:
    job.lease_expires_at = func.now() + term
    hosts.mark_heard(db, job.host_id)


def _take_back(db: Session, job: JobRow, cause: str, max_attempts: int) -> None:
    reason = f"{cause} during attempt {job.attempts} of {max_attempts}."
    if job.attempts < max_attempts:
        _queue_again(db, job, reason)
    else:
        queries.append_log(db, job.id, [reason])
        _end(db, job, "failed", reason)


def _queue_again(db: Session, job: JobRow, reason: str) -> None:
    job.state, job.reason = "queued", reason
    job.lease_expires_at = job.progress = None
    _note(db, job, reason)


def _note(db: Session, job: JobRow, message: str) -> None:
    queries.append_log(db, job.id, [message])
    announce(db, job, message, logging.WARNING)


def _end(db: Session, job: JobRow, state: JobState, reason: str | None) -> None:
    job.state, job.reason, job.finished_at = state, reason, func.now()
    job.lease_expires_at = job.progress = None
    level = logging.WARNING if state == "failed" else logging.INFO
    announce(db, job, f"Ended as {state}. {reason or ''}".strip(), level)
