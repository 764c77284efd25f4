from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from uuid import UUID

from sqlalchemy import Select, insert, select, update
from sqlalchemy.orm import Session, aliased, selectinload

from curvebench.benchmarks import queries as benchmarks
from curvebench.hosts.models import HostRow
from curvebench.record import Run
from curvebench.results.models import ResultRow
from curvebench.results.schemas import ResultSummary
from curvebench.results.series import Standing, series_id, standing
from curvebench.runs.models import RunRow

ORDER = (ResultRow.measured_at, ResultRow.id)


@dataclass(frozen=True)
class Filters:
    patterns: Sequence[str] = ()
    host_id: UUID | None = None
    curve: str | None = None
    processor_id: str | None = None
    toolchain: str | None = None
    run_id: UUID | None = None
    series_id: UUID | None = None
    since: datetime | None = None
    until: datetime | None = None
    current: bool = False


def with_runs() -> Select[ResultRow]:
    """Results, with all that `present` reads."""
    return select(ResultRow).options(
        selectinload(ResultRow.run).selectinload(RunRow.host).load_only(HostRow.name)
    )


def matching(db: Session, filters: Filters) -> Select[ResultRow]:
    results = with_runs()
    for column, value in (
        (ResultRow.host_id, filters.host_id),
        (ResultRow.curve, filters.curve),
        (ResultRow.processor_id, filters.processor_id),
        (ResultRow.toolchain, filters.toolchain),
        (ResultRow.run_id, filters.run_id),
        (ResultRow.series_id, filters.series_id),
    ):
        if value is not None:
            results = results.where(column == value)
    if filters.patterns:
        ids = benchmarks.matching_ids(db, filters.patterns)
        results = results.where(ResultRow.benchmark.in_(ids))
    if filters.since:
        results = results.where(ResultRow.measured_at >= filters.since)
    if filters.until:
        results = results.where(ResultRow.measured_at < filters.until)
    return results.where(ResultRow.is_current) if filters.current else results


def present(row: ResultRow) -> ResultSummary:
    run = row.run
    provenance = {
        "run_id": run.id,
        "source": run.source,
        "retracted": run.retracted_at is not None,
        "revision": run.revision,
        "measured_at": row.measured_at,
        "series": row.series_id,
        "curve": row.curve,
        "host": run.host,
        "processor": run.processor,
        "controls": run.controls,
        "environment": run.environment,
    }
    return ResultSummary.model_validate(row.summary | provenance)


def add(db: Session, run: Run, measured_at: datetime) -> None:
    """Adds a new run's results. The caller holds the lock on its processor."""
    # Last to first, so that a list of the newest first shows them in the record's order.
    rows = [
        {
            "run_id": run.id,
            "summary": result.model_dump(mode="json", exclude={"samples"}),
            "measured_at": measured_at,
            "host_id": run.host.id,
            "processor_id": run.environment.processor.key,
            "benchmark": result.benchmark,
            "curve": result.benchmark.partition(".")[0],
            "toolchain": result.toolchain,
            "status": result.status,
            "series_id": series_id(result, run),
            "standing": standing(result),
        }
        for result in reversed(run.results)
    ]
    db.execute(insert(ResultRow), rows)
    _choose_current(db, run.id)


def withdraw(db: Session, run_id: UUID) -> None:
    """Takes a run's results out of their series. The caller holds the lock on its processor."""
    db.execute(update(ResultRow).filter_by(run_id=run_id).values(standing=Standing.RETRACTED))
    _choose_current(db, run_id)


def _choose_current(db: Session, run_id: UUID) -> None:
    own, rival = aliased(ResultRow), aliased(ResultRow)
    best = (
        select(rival.id)
        .where(rival.series_id == own.series_id, rival.standing > Standing.RETRACTED)
        .order_by(rival.standing.desc(), rival.measured_at.desc(), rival.id.desc())
        .limit(1)
        .scalar_subquery()
    )
    touched = ResultRow.series_id.in_(select(own.series_id).where(own.run_id == run_id))
    chosen = ResultRow.id.in_(select(best).select_from(own).where(own.run_id == run_id))
    change = update(ResultRow).execution_options(synchronize_session=False)
    db.execute(change.where(ResultRow.is_current, touched).values(is_current=False))
    db.execute(change.where(chosen).values(is_current=True))
