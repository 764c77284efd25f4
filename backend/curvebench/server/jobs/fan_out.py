"""One request, and one job for each of several hosts."""

import secrets
from collections.abc import Sequence
from itertools import count, takewhile
from uuid import UUID, uuid5

from sqlalchemy.orm import Session

from curvebench.core.names import UnknownNameError
from curvebench.protocol.jobs import FanOutRequest
from curvebench.protocol.refusals import ConflictError, InvalidError
from curvebench.server.database.models.hosts import HostRow
from curvebench.server.database.models.jobs import JobRow
from curvebench.server.hosts import queries as hosts
from curvebench.server.hosts.enrolment import HOW_TO_ENROL
from curvebench.server.jobs import submission


def _job_id(group: UUID, position: int) -> UUID:
    """Derived, so that the one id that an idempotency key keeps finds every job again."""
    return uuid5(group, str(position))


def queued_before(db: Session, group: UUID) -> list[JobRow]:
    found = (db.get(JobRow, _job_id(group, position)) for position in count())
    return [job for job in takewhile(bool, found) if job]


def submit(db: Session, group: UUID, request: FanOutRequest, token_id: UUID) -> list[JobRow]:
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
    able = [host for host in hosts.enrolled_hosts(db) if host.takes_jobs]
    if not able:
        raise ConflictError(f"No enrolled host can measure. {HOW_TO_ENROL}")
    able = submission.offering(request.project, able)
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
