from typing import Annotated

from fastapi import BackgroundTasks, Query

from curvebench.protocol.hosts import HostDetail
from curvebench.record.report import HostReport
from curvebench.server.hosts.enrolment import enrol
from curvebench.server.hosts.queries import mark_heard
from curvebench.server.http.access import Worker
from curvebench.server.http.context import Context, Db
from curvebench.server.http.routing import feature_router
from curvebench.server.jobs import queries
from curvebench.server.jobs.submission import queue_first_suite
from curvebench.server.tokens.accounts import sync_accounts

router = feature_router("hosts")


@router.post("/hosts")
def report_host(
    token: Worker,
    db: Db,
    context: Context,
    afterwards: BackgroundTasks,
    report: HostReport,
    enrolling: Annotated[
        bool, Query(description="No worker runs yet, so the host does not come online.")
    ] = False,
) -> HostDetail:
    """A worker says what its host offers. The first report binds its token to that host."""
    host = enrol(db, token.id, report)
    if not enrolling:
        mark_heard(db, host.id)
        db.refresh(host)
    queue_first_suite(db, host, context.settings.first_suite)
    db.commit()
    sync_accounts(db, context.doorbell)
    afterwards.add_task(context.doorbell.ring_again, queries.waiting(db, host.id))
    return HostDetail.model_validate(host)
