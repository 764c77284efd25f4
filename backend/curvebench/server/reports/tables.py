from uuid import UUID

from sqlalchemy import select
from sqlalchemy.orm import Session

from curvebench.analysis.tables import selection
from curvebench.analysis.tables.compare import compare
from curvebench.core.catalogue import load_catalogue
from curvebench.protocol.refusals import ConflictError, InvalidError
from curvebench.protocol.tables import Comparison, TableRequest
from curvebench.server.database.models.benchmarks import BenchmarkRow
from curvebench.server.database.models.processors import ProcessorRow
from curvebench.server.database.models.runs import RunRow
from curvebench.server.hosts import queries as hosts
from curvebench.server.reports import evidence


def comparison(db: Session, request: TableRequest) -> Comparison:
    known = {*load_catalogue().entries, *db.scalars(select(BenchmarkRow.id))}
    processors = set(db.scalars(select(ProcessorRow.id)))
    selection.check(request, known, processors)
    _check_runs(db, request.run)
    chosen = set(selection.chosen_ids(request, known))
    benchmarks, on = set(chosen), set(request.processor)
    baseline_is_processor = request.baseline in processors
    baseline = None if baseline_is_processor else request.baseline
    if baseline:
        benchmarks.add(baseline)
    elif request.baseline and on:
        on.add(request.baseline)
    scope = evidence.Scope(
        benchmarks,
        processors=on,
        toolchains=request.toolchain,
        host=hosts.resolve(db, request.host).id if request.host else None,
        runs=request.run,
    )
    results = evidence.load(db, scope, baseline=baseline)
    return compare(request, chosen, results, baseline_is_processor=baseline_is_processor)


def _check_runs(db: Session, ids: list[UUID]) -> None:
    found = db.scalars(select(RunRow).where(RunRow.id.in_(ids))) if ids else ()
    runs = {run.id: run for run in found}
    for id_ in ids:
        if id_ not in runs:
            raise InvalidError(f"run: no run has the id {id_}.")
        if retraction := runs[id_].retraction:
            raise ConflictError(f"The run {id_} was retracted: {retraction.reason}")
