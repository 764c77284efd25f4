from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from uuid import UUID

from sqlalchemy import func, select, update
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.orm import Session

from curvebench.core.names import UnknownNameError
from curvebench.protocol.refusals import ConflictError
from curvebench.record import Run
from curvebench.record.report import HostReport
from curvebench.server.database.models.hosts import HostRow


def all_hosts(db: Session) -> Sequence[HostRow]:
    return db.scalars(select(HostRow).order_by(HostRow.name, HostRow.id)).all()


def enrolled_hosts(db: Session) -> Sequence[HostRow]:
    return db.scalars(select(HostRow).where(HostRow.enrolled).order_by(HostRow.name)).all()


def named(db: Session, reference: str) -> Sequence[HostRow]:
    """The host with this id, or else those with this name. There is at least one."""
    with suppress(ValueError):
        if host := db.get(HostRow, UUID(reference)):
            return [host]
    if hosts := db.scalars(select(HostRow).where(HostRow.name == reference)).all():
        return hosts
    raise UnknownNameError("host", reference, db.scalars(select(HostRow.name)))


def only(hosts: Sequence[HostRow]) -> HostRow:
    if len(hosts) > 1:
        ids = ", ".join(f"{host.id} ({host.processor.name})" for host in hosts)
        raise ConflictError(f"Several hosts are called {hosts[0].name!r}. Give an id: {ids}.")
    return hosts[0]


def resolve(db: Session, reference: str) -> HostRow:
    return only(named(db, reference))


def save_report(db: Session, report: HostReport) -> None:
    offer = {"environment", "obstacle", "toolchains", "suites", "benchmarks", "findings"}
    fields = report.model_dump(mode="json", include=offer) | {
        "name": report.host.name,
        "described_at": func.now(),
        "last_seen_at": func.now(),
    }
    new = insert(HostRow).values(id=report.host.id, **fields)
    db.execute(new.on_conflict_do_update(index_elements=[HostRow.id], set_=fields))


def note_host_of(db: Session, run: Run, measured_at: datetime) -> None:
    """Adds the run's host. Its newest run describes it, until a worker reports for it."""
    fields = {
        "name": run.host.name,
        "environment": run.environment.model_dump(mode="json"),
        "described_at": measured_at,
    }
    db.execute(
        insert(HostRow)
        .values(id=run.host.id, **fields)
        .on_conflict_do_update(
            index_elements=[HostRow.id],
            set_=fields,
            where=HostRow.last_seen_at.is_(None) & (HostRow.described_at < measured_at),
        )
    )


def mark_seen(db: Session, host_id: UUID) -> None:
    db.execute(update(HostRow).where(HostRow.id == host_id).values(last_seen_at=func.now()))
