from typing import Annotated

from fastapi import BackgroundTasks, Path

from curvebench.api.access import Worker
from curvebench.api.context import Context, Db
from curvebench.api.paging import Paging, page_of
from curvebench.api.routing import feature_router
from curvebench.api.schemas import Page
from curvebench.hosts import queries
from curvebench.hosts.enrolment import enrol
from curvebench.hosts.schemas import HostDetail, HostSummary
from curvebench.jobs import queries as jobs
from curvebench.jobs.submission import queue_first_suite
from curvebench.record.fields import Name
from curvebench.record.report import HostReport
from curvebench.tokens.accounts import sync_accounts

router = feature_router("hosts")


@router.get("/hosts")
def list_hosts(db: Db, paging: Paging) -> Page[HostSummary]:
    hosts = [HostSummary.model_validate(row) for row in queries.all_hosts(db)]
    return page_of(hosts, paging, lambda host: str(host.id))


@router.get("/hosts/{id}")
def get_host(db: Db, id: Annotated[Name, Path(description="An id or a name.")]) -> HostDetail:
    return HostDetail.model_validate(queries.resolve(db, id))


@router.post("/hosts")
def report_host(
    token: Worker, db: Db, context: Context, afterwards: BackgroundTasks, report: HostReport
) -> HostDetail:
    """A worker says what its host offers. The first report binds its token to that host."""
    host = enrol(db, token.id, report)
    queue_first_suite(db, host, context.settings.first_suite)
    db.commit()
    sync_accounts(db, context.doorbell)
    afterwards.add_task(context.doorbell.ring_again, jobs.waiting(db, host.id))
    return HostDetail.model_validate(host)
