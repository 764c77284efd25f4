"""The one way into the database for a run, whoever sends it."""

from collections import Counter
from datetime import UTC, datetime
from uuid import UUID

from pydantic_core import from_json
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.orm import Session

from curvebench.protocol.processors import NamedProcessor
from curvebench.protocol.refusals import ConflictError
from curvebench.protocol.runs import Source, Stamps
from curvebench.record import Result, Run
from curvebench.record.run import RunHeader
from curvebench.server.catalogue import benchmarks
from curvebench.server.database.base import Document
from curvebench.server.database.models.runs import RunRow
from curvebench.server.hosts import processors
from curvebench.server.hosts import queries as hosts
from curvebench.server.results import storage as results
from curvebench.server.runs import admission, records


def store(db: Session, run: Run, source: Source, token_id: UUID) -> bool:
    """True if the run is new, and false if the same record is stored already."""
    received_at = datetime.now(UTC)
    measured_at = min(run.finished_at, received_at)
    processor, controls = run.environment.processor, run.environment.controls
    # An import that was downloaded and is now uploaded is still one.
    if all(result.imported for result in run.results):
        source = "import"
    processors.note_change(db, processor.key)
    if stored := db.get(RunRow, run.id):
        _receive_again(db, stored, run, source)
        return False
    admission.check(run, source)
    hosts.note_host_of(db, run)
    header = _header(run)
    new = insert(RunRow).values(
        id=run.id,
        header=header,
        source=source,
        token_id=token_id,
        received_at=received_at,
        measured_at=measured_at,
        host_id=run.host.id,
        processor=NamedProcessor.of(processor).model_dump(),
        controls={"turbo": controls.turbo.found, "smt": controls.smt.found},
        environment=header["environment"],
        started_at=run.started_at,
        finished_at=run.finished_at,
        revision=run.revision,
        project=run.project_revision and run.project_revision.name,
        labels=run.labels,
        link=header["link"],
        statuses=Counter(result.status for result in run.results),
    )
    if db.scalar(new.on_conflict_do_nothing().returning(RunRow.id)) is None:
        # A run on another processor has just taken the id.
        raise _id_taken(run)
    hosts.describe_by_runs(db, run.host.id)
    _describe_benchmarks(db, run, source)
    results.add(db, run, measured_at, from_worker=source == "worker")
    return True


def _describe_benchmarks(db: Session, run: Run, source: Source) -> None:
    """A project's benchmarks are what its newest head says, and never what a trial does."""
    entries = {result.benchmark: None if run.is_trial else result.entry for result in run.results}
    is_head = run.project_revision is not None and not run.is_trial
    benchmarks.note(db, entries, replace=is_head and source == "worker")


def _receive_again(db: Session, stored: RunRow, run: Run, source: Source) -> None:
    if not _is_same(db, stored, run):
        raise _id_taken(run)
    # Someone uploaded the worker's run before the worker could deliver it.
    if (stored.source, source) == ("upload", "worker"):
        stored.source = source
        results.credit_to_worker(db, run.id)


def _id_taken(run: Run) -> ConflictError:
    return ConflictError(
        f"Another record is stored under the id {run.id}. A run never changes: "
        "give this one a new id."
    )


def _header(run: RunHeader) -> Document:
    return run.model_dump(mode="json", exclude={"results", *Stamps.model_fields})


def _is_same(db: Session, row: RunRow, run: Run) -> bool:
    """Reading the stored record afresh gives it the defaults that later versions have added."""
    batches = records.result_batches(db, row)
    stored = (text for ids in batches for text in records.results_as_json(db, ids))
    return (
        _header(RunHeader.model_validate(row.header)) == _header(run)
        and sum(map(len, batches)) == len(run.results)
        and all(
            Result.model_validate(from_json(text)).model_dump() == result.model_dump()
            for text, result in zip(stored, run.results, strict=True)
        )
    )


def retract(db: Session, run: RunRow, reason: str) -> None:
    processors.note_change(db, run.processor["id"])
    run.retracted_at = run.retracted_at or datetime.now(UTC)
    run.retraction_reason = reason
    db.flush()
    results.withdraw(db, run.id)
    hosts.describe_by_runs(db, run.host_id)
    benchmarks.describe_again(db, records.benchmark_ids(db, run))
