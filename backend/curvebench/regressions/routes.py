from typing import Annotated
from uuid import UUID

from fastapi import Query
from sqlalchemy.orm import Session

from curvebench.api.context import Db
from curvebench.api.routing import feature_router
from curvebench.record.fields import Name
from curvebench.regressions.checks import check_regressions
from curvebench.regressions.schemas import DEFAULT_THRESHOLD, RegressionCheck, Threshold
from curvebench.runs import queries as runs
from curvebench.runs.schemas import Stamps, StoredRun

router = feature_router("runs")


@router.get("/regressions")
def get_regressions(
    db: Db,
    baseline: Annotated[UUID, Query(description="The earlier run's id.")],
    candidate: Annotated[UUID, Query(description="The id of the run to judge.")],
    threshold: Annotated[Threshold, Query(description="In percent.")] = DEFAULT_THRESHOLD,
    benchmark: Annotated[
        list[Name] | None, Query(max_length=100, description="Ids or shell-style patterns.")
    ] = None,
) -> RegressionCheck:
    """Each result's change from one run to another, with its interval and a verdict."""
    return check_regressions(
        _stored(db, baseline), _stored(db, candidate), threshold, benchmark or ()
    )


def _stored(db: Session, run_id: UUID) -> StoredRun:
    run = runs.get(db, run_id)
    return StoredRun.model_validate(run.record | Stamps.model_validate(run).model_dump())
