from typing import Annotated
from uuid import UUID

from fastapi import Query
from sqlalchemy import func
from sqlalchemy.orm import Session

from curvebench.api.context import TAKES_TURNS, Db
from curvebench.api.routing import feature_router
from curvebench.record.fields import Name
from curvebench.record.run import RunHeader
from curvebench.regressions.checks import check_outlines
from curvebench.regressions.outlines import Outline
from curvebench.regressions.schemas import DEFAULT_THRESHOLD, RegressionCheck, Threshold
from curvebench.results import reading
from curvebench.results.models import ResultRow
from curvebench.runs import queries as runs
from curvebench.runs.records import IN_RECORD_ORDER

router = feature_router("runs")

# The driver reads JSON several times faster than an array.
_LAUNCH_SIZES = func.to_json(ResultRow.launch_sizes)


@router.get("/regressions", dependencies=[TAKES_TURNS])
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
    outlines = _outline(db, baseline), _outline(db, candidate)
    return check_outlines(*outlines, threshold, benchmark or ())


def _outline(db: Session, run_id: UUID) -> Outline:
    run = runs.get(db, run_id)
    own = reading.SUMMARIES.add_columns(_LAUNCH_SIZES).where(ResultRow.run_id == run_id)
    rows = db.execute(own.order_by(IN_RECORD_ORDER)).all()
    results = reading.present(db, rows, sampling=False)
    return Outline(
        RunHeader.model_validate(run.header),
        retracted=run.retracted_at is not None,
        results=[(result, row[-1]) for result, row in zip(results, rows, strict=True)],
    )
