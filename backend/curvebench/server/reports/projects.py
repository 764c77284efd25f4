"""Projects, as workers have registered and measured them. An upload may claim any commit."""

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from curvebench.analysis.project_history import project_history
from curvebench.protocol.hosts import HostRef
from curvebench.protocol.projects import ProjectHistory, ProjectSummary
from curvebench.protocol.refusals import NotFoundError
from curvebench.server.database.models.runs import RunRow
from curvebench.server.hosts import queries as hosts
from curvebench.server.reports.regressions import outline_of

_MEASURED = (RunRow.project.is_not(None), RunRow.source == "worker", RunRow.retracted_at.is_(None))


def all_projects(db: Session) -> list[ProjectSummary]:
    facts = select(
        RunRow.project, func.count(RunRow.revision.distinct()), func.max(RunRow.measured_at)
    )
    rows = db.execute(facts.where(*_MEASURED).group_by(RunRow.project))
    measured = {str(name): (commits, at) for name, commits, at in rows}
    enrolled = hosts.enrolled_hosts(db)
    return [
        ProjectSummary(
            name=name,
            hosts=[HostRef.model_validate(host) for host in enrolled if name in host.projects],
            commits=measured[name][0] if name in measured else 0,
            last_measured_at=measured[name][1] if name in measured else None,
        )
        for name in sorted({*measured, *(name for host in enrolled for name in host.projects)})
    ]


def history(db: Session, name: str, threshold: float, limit: int) -> ProjectHistory:
    own = select(RunRow.id).where(RunRow.project == name, *_MEASURED)
    ids = db.scalars(
        own.order_by(RunRow.measured_at.desc(), RunRow.id.desc()).limit(limit + 1)
    ).all()
    if not ids and all(name not in host.projects for host in hosts.enrolled_hosts(db)):
        raise NotFoundError(f"There is no project {name!r}.")
    runs = [outline_of(db, id_) for id_ in ids[:limit]]
    return project_history(name, runs, threshold, complete=len(ids) <= limit)
