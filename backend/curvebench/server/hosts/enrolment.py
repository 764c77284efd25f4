"""One worker token speaks for one host, and one host has one worker token."""

from uuid import UUID

from sqlalchemy import select
from sqlalchemy.orm import Session

from curvebench.protocol.refusals import ForbiddenError
from curvebench.record import Benchmark
from curvebench.record.report import HostReport
from curvebench.server.catalogue import benchmarks
from curvebench.server.database.locks import Lock, hold
from curvebench.server.database.models.hosts import HostRow
from curvebench.server.database.models.tokens import TokenRow
from curvebench.server.hosts import processors, queries

HOW_TO_ENROL = (
    "To enrol an x86-64 host, make it a token with `curvebench token create --role worker`, then "
    "run `curvebench enrol` and `curvebench worker` on it. Or measure there with "
    "`curvebench run --output run.json`, and send the file with `curvebench upload run.json`."
)


def enrol(db: Session, token_id: UUID, report: HostReport) -> HostRow:
    """Holds the enrolment lock until the transaction ends."""
    hold(db, Lock.ENROLMENT)
    token = db.get_one(TokenRow, token_id)
    if token.host_id not in (None, report.host.id):
        raise ForbiddenError(
            f"The token {token.name!r} is bound to the host {token.host_id}, not {report.host.id}. "
            "Each host needs its own: `curvebench token create --role worker`."
        )
    holder = db.scalar(select(TokenRow).filter_by(host_id=report.host.id, revoked_at=None))
    if holder and holder.id != token.id:
        raise ForbiddenError(
            f"The host {report.host.id} is enrolled with another token. "
            f"To replace that, an admin runs `curvebench token revoke {holder.id}`."
        )
    processors.note_change(db, report.environment.processor.key)
    queries.save_report(db, report)
    entries = {
        offered.id: Benchmark(**offered.model_dump(exclude={"available", "reason"}))
        for offered in report.benchmarks
    }
    benchmarks.note(db, entries, replace=True)
    token.host_id = report.host.id
    db.flush()
    return db.get_one(HostRow, report.host.id)
