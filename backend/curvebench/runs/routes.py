from http import HTTPStatus
from uuid import UUID

from fastapi import Response

from curvebench.api.access import Admin, Submitter
from curvebench.api.context import Db
from curvebench.api.paging import Paging, newest_first
from curvebench.api.routing import feature_router
from curvebench.api.schemas import Page
from curvebench.hosts.parameters import HostFilter
from curvebench.idempotency import queries as idempotency
from curvebench.idempotency.header import IdempotencyKey
from curvebench.record import Run
from curvebench.runs import queries, storage
from curvebench.runs.schemas import RetractionRequest, RunSummary

router = feature_router("runs")


@router.post(
    "/runs",
    status_code=HTTPStatus.CREATED,
    responses={200: {"model": RunSummary, "description": "The same record was stored before."}},
)
def upload_run(
    token: Submitter, db: Db, response: Response, run: Run, key: IdempotencyKey = None
) -> RunSummary:
    """Stores a run record. Its statistics are computed again from its samples."""
    if key:
        # The id stands for the body: another record under the same id is refused below.
        idempotency.reserve(db, token.id, key, str(run.id), run.id)
    if not storage.store(db, run, "upload", token.id):
        response.status_code = HTTPStatus.OK
    db.commit()
    return RunSummary.model_validate(queries.get(db, run.id))


@router.get("/runs")
def list_runs(db: Db, paging: Paging, host_id: HostFilter) -> Page[RunSummary]:
    """Runs without their results, the last to finish first."""
    runs = queries.matching(host_id)
    return newest_first(db, runs, queries.ORDER, paging, RunSummary.model_validate)


@router.post("/runs/{id}/retract")
def retract_run(_: Admin, db: Db, id: UUID, request: RetractionRequest) -> RunSummary:
    """The run stays, marked, and no series shows its results any more."""
    run = queries.get(db, id)
    storage.retract(db, run, request.reason)
    db.commit()
    return RunSummary.model_validate(run)
