"""Writes results, and keeps the mark on the one that each series shows."""

from datetime import datetime
from itertools import islice
from uuid import UUID

from sqlalchemy import delete, insert, text, update
from sqlalchemy.orm import Session

from curvebench.analysis.series import Standing, series_id, standing
from curvebench.analysis.setups import nature_of
from curvebench.analysis.soundness import is_alarm, soundness
from curvebench.protocol.runs import Source
from curvebench.record import Result, Run
from curvebench.record.ids import parts_of
from curvebench.server.database.models.results import ResultRow
from curvebench.server.results.queries import SHOWN_FIRST

# Rows written at once. Their samples are held as text meanwhile.
_BATCH = 50

# Arrays, so that each lookup is by key whatever the planner believes of a run it has not seen.
_UNMARK = text("""
    UPDATE results SET is_current = false
    WHERE is_current AND series_id = ANY(ARRAY(SELECT series_id FROM results WHERE run_id = :run))
""")
_MARK = text(f"""
    UPDATE results SET is_current = true
    WHERE id = ANY(ARRAY(
        SELECT coalesce((
            SELECT id FROM results
            WHERE series_id = own.series_id AND standing > {Standing.RETRACTED}
            {SHOWN_FIRST} LIMIT 1
        ), (
            SELECT id FROM results
            WHERE series_id = own.series_id AND standing = {Standing.REFERENCE}
            {SHOWN_FIRST} LIMIT 1
        ))
        FROM results own WHERE run_id = :run
    ))
""")


def add(db: Session, run: Run, measured_at: datetime, source: Source) -> None:
    """Adds a new run's results. The caller holds the lock on its processor."""
    # Last to first, so that a list of the newest first shows them in the record's order.
    rows = (
        {
            "run_id": run.id,
            "summary": result.model_dump(mode="json", exclude={"samples"}),
            "samples": result.samples,
            "launch_sizes": [len(launch) for launch in result.samples],
            "measured_at": measured_at,
            "host_id": run.host.id,
            "processor_id": run.environment.processor.key,
            "benchmark": result.benchmark,
            "curve": parts_of(result.benchmark).curve,
            "toolchain": result.toolchain,
            "status": result.status,
            "nature": nature_of(result),
            "series_id": series_id(result, run),
            "from_worker": source == "worker",
            "standing": _standing(result, run, source),
            "is_trusted": soundness(result).trusted,
            "is_alarm": is_alarm(result),
        }
        for result in reversed(run.results)
    )
    while batch := list(islice(rows, _BATCH)):
        db.execute(insert(ResultRow), batch)
    _choose_current(db, run.id)


def withdraw(db: Session, run_id: UUID) -> None:
    """Takes a run's results out of their series. The caller holds the lock on its processor."""
    db.execute(update(ResultRow).filter_by(run_id=run_id).values(standing=Standing.RETRACTED))
    _choose_current(db, run_id)


def remove(db: Session, run_id: UUID) -> None:
    """The caller holds the lock on the run's processor."""
    withdraw(db, run_id)
    db.execute(delete(ResultRow).filter_by(run_id=run_id))


def credit_to_worker(db: Session, run_id: UUID) -> None:
    """The caller holds the lock on the run's processor."""
    db.execute(update(ResultRow).filter_by(run_id=run_id).values(from_worker=True))
    _choose_current(db, run_id)


def _standing(result: Result, run: Run, source: Source) -> Standing:
    if source == "reference":
        return Standing.REFERENCE
    return Standing.TRIAL if run.is_trial else standing(result)


def _choose_current(db: Session, run_id: UUID) -> None:
    db.execute(_UNMARK, {"run": run_id})
    db.execute(_MARK, {"run": run_id})
