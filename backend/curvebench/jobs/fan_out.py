"""One request, and one job for each of several hosts."""

import secrets
from collections.abc import Sequence
from http import HTTPStatus
from itertools import count, takewhile
from uuid import UUID, uuid4, uuid5

from fastapi import BackgroundTasks
from sqlalchemy.orm import Session

from curvebench.api.access import Submitter
from curvebench.api.context import Context, Db
from curvebench.api.errors import ConflictError, InvalidError
from curvebench.api.routing import feature_router
from curvebench.hosts import queries as hosts
from curvebench.hosts.enrolment import HOW_TO_ENROL
from curvebench.hosts.models import HostRow
from curvebench.idempotency import queries as idempotency
from curvebench.idempotency.header import IdempotencyKey
from curvebench.jobs import capacity, lifecycle, submission
from curvebench.jobs.fan_out_schemas import FanOut, FanOutRequest
from curvebench.jobs.models import JobRow
from curvebench.jobs.schemas import Job
from curvebench.names import UnknownNameError

router = feature_router("jobs")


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
        first = idempotency.reserve(db, token.id, key, request.model_dump(mode="json"), group)
        if first != group:
            return FanOut(jobs=[Job.model_validate(job) for job in _queued_before(db, first)])
    jobs = _submit(db, group, request, token.id)
    capacity.check_queues(db, [job.host_id for job in jobs], context.settings.max_queued_jobs)
    for job in jobs:
        lifecycle.announce(db, job, f"Queued by {token.name}.")
    db.commit()
    for job in jobs:
        afterwards.add_task(context.doorbell.ring, job.host_id, job.id)
    return FanOut(jobs=[Job.model_validate(job) for job in jobs])


def _job_id(group: UUID, position: int) -> UUID:
    """Derived, so that the one id that an idempotency key keeps finds every job again."""
    return uuid5(group, str(position))


def _queued_before(db: Session, group: UUID) -> list[JobRow]:
    found = (db.get(JobRow, _job_id(group, position)) for position in count())
    return [job for job in takewhile(bool, found) if job]


def _submit(db: Session, group: UUID, request: FanOutRequest, token_id: UUID) -> list[JobRow]:
    if request.seed is None:
        request = request.model_copy(update={"seed": secrets.randbits(32)})
    jobs = []
    for position, host in enumerate(_hosts(db, request)):
        try:
            jobs.append(submission.queue(db, _job_id(group, position), request, host, token_id))
        except UnknownNameError as error:
            raise InvalidError(f"On the host {host.name!r}: {error}") from None
    return jobs


def _hosts(db: Session, request: FanOutRequest) -> Sequence[HostRow]:
    if request.hosts:
        return list(dict.fromkeys(submission.named_host(db, each) for each in request.hosts))
    able = [host for host in hosts.enrolled_hosts(db) if not submission.obstacle(host)]
    if not able:
        raise ConflictError(f"No enrolled host can measure. {HOW_TO_ENROL}")
    wanted = {feature.lower() for feature in request.features or ()}
    if matching := [host for host in able if wanted <= _features(host)]:
        return matching
    lacks = "; ".join(f"{host.name} lacks {_listed(wanted - _features(host))}" for host in able)
    known = {feature for host in able for feature in _features(host)}
    raise ConflictError(
        f"No enrolled host has {_listed(wanted)}: {lacks}. "
        f"Between them they have {_listed(known) or 'no known feature'}."
    )


def _features(host: HostRow) -> set[str]:
    return set(host.environment["features"])


def _listed(features: set[str]) -> str:
    return ", ".join(sorted(features))
