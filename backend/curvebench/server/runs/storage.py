"""The one way into the database for a run, whoever sends it."""

from collections import Counter
from datetime import UTC, datetime
from uuid import UUID

from pydantic_core import from_json
from sqlalchemy import select
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.orm import Session

from curvebench.protocol.processors import NamedProcessor
from curvebench.protocol.refusals import ConflictError
from curvebench.protocol.runs import Source, Stamps
from curvebench.record import Result, Run
from curvebench.record.digest import digest_of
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
    # An import that was downloaded and is now uploaded is still one.
    if run.is_import:
        source = "import"
    processors.note_change(db, run.environment.processor.key)
    stored = db.get(RunRow, run.id)
    if stored and stored.source != "reference":
        _receive_again(db, stored, run, source)
        return False
    admission.check(run, source)
    if stored:
        # A record that also ships becomes the server's own, as if none did.
        drop_reference(db, stored)
    _insert(db, run, source, token_id, stored.shipped_sha256 if stored else None)
    return True


def store_reference(db: Session, run: Run, sha256: str) -> None:
    """A run that the server already has under this id stays as it is."""
    processors.note_change(db, run.environment.processor.key, reference=True)
    if stored := db.get(RunRow, run.id):
        stored.shipped_sha256 = sha256
    else:
        _insert(db, run, "reference", None, sha256)


def drop_reference(db: Session, run: RunRow) -> None:
    processors.note_change(db, run.processor["id"], reference=True)
    # Someone may have uploaded it while this waited for the lock.
    if not db.scalar(select(RunRow.id).filter_by(id=run.id, source="reference")):
        return
    results.remove(db, run.id)
    db.delete(run)
    db.flush()
    hosts.describe_by_runs(db, run.host_id)
    hosts.forget_if_unused(db, run.host_id)


def _insert(
    db: Session, run: Run, source: Source, token_id: UUID | None, shipped_sha256: str | None
) -> None:
    received_at = datetime.now(UTC)
    # A reference run's label gives its day, whatever this server's clock says.
    measured_at = run.finished_at if source == "reference" else min(run.finished_at, received_at)
    processor, controls = run.environment.processor, run.environment.controls
    hosts.note_host_of(db, run)
    header = _header(run)
    new = insert(RunRow).values(
        id=run.id,
        header=header,
        source=source,
        token_id=token_id,
        shipped_sha256=shipped_sha256,
        digest=digest_of(run),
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
    results.add(db, run, measured_at, source)


def _describe_benchmarks(db: Session, run: Run, source: Source) -> None:
    """A project's benchmarks are what its newest head says, and never what a trial does."""
    is_silent = run.is_trial or source == "reference"
    entries = {result.benchmark: None if is_silent else result.entry for result in run.results}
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
    if run.source == "reference":
        raise ConflictError(
            f"The run {run.id} ships with curvebench, and cannot be retracted. "
            "CURVEBENCH_REFERENCE_RUNS=false switches all reference runs off."
        )
    processors.note_change(db, run.processor["id"])
    run.retracted_at = run.retracted_at or datetime.now(UTC)
    run.retraction_reason = reason
    db.flush()
    results.withdraw(db, run.id)
    hosts.describe_by_runs(db, run.host_id)
    benchmarks.describe_again(db, records.benchmark_ids(db, run))
