from collections.abc import Collection
from functools import cache
from uuid import UUID

from pydantic_core import from_json
from sqlalchemy import Text, all_, cast, select
from sqlalchemy.orm import Session

from curvebench.analysis.tables import selection
from curvebench.analysis.tables.compare import compare, known_benchmarks
from curvebench.analysis.tables.runnable import Machine
from curvebench.analysis.winners import find_winners
from curvebench.core.catalogue import load_catalogue
from curvebench.protocol.refusals import ConflictError, InvalidError
from curvebench.protocol.tables import Comparison, TableRequest
from curvebench.protocol.winners import Winners, WinnersRequest
from curvebench.record import Benchmark, Processor
from curvebench.server.database.models.benchmarks import BenchmarkRow
from curvebench.server.database.models.hosts import HostRow
from curvebench.server.database.models.runs import RunRow
from curvebench.server.hosts import queries as hosts
from curvebench.server.hosts.processors import known_ids
from curvebench.server.reports import evidence
from curvebench.server.results.queries import text_array
from curvebench.server.results.trusting import trusting_validator
from curvebench.server.runs import records

_processor = trusting_validator(Processor).validate_python


def comparison(db: Session, request: TableRequest) -> Comparison:
    known = known_benchmarks(_beyond_the_catalogue(db))
    named = {*request.processor, *filter(None, {request.baseline} - known.keys())}
    processors = known_ids(db, named, reference=request.reference)
    selection.check(request, known, processors)
    _check_runs(db, request.run, reference=request.reference)
    benchmarks, on = set(selection.chosen_ids(request, known)), set(request.processor)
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
        host=hosts.resolve(db, request.host, reference=request.reference).id
        if request.host
        else None,
        runs=request.run,
        reference=request.reference,
    )
    results = evidence.load(db, scope, baseline=baseline)
    machines = _machines(
        db, on | {result.processor.id for result in results}, reference=request.reference
    )
    table = compare(request, known, results, machines, baseline_is_processor=baseline_is_processor)
    if request.cites_digests:
        digests = records.digests(db, [run.id for run in table.runs])
        for run in table.runs:
            run.digest = digests.get(run.id)
    return table


def winners(db: Session, request: WinnersRequest) -> Winners:
    table, reference = TableRequest(**request.model_dump(exclude={"rows"})), request.reference
    known = known_benchmarks(_beyond_the_catalogue(db))
    selection.check(table, known, known_ids(db, table.processor, reference=reference))
    benchmarks = selection.chosen_ids(table, known)
    scope = evidence.Scope(benchmarks, table.processor, table.toolchain, reference=reference)
    results = evidence.load(db, scope)
    machines = _machines(db, {result.processor.id for result in results}, reference=reference)
    entries = [entry for id_ in benchmarks if (entry := known[id_])]
    return find_winners(entries, results, machines, rows=request.rows)


def _beyond_the_catalogue(db: Session) -> dict[str, Benchmark | None]:
    listed = text_array(load_catalogue().entries)
    rows = db.execute(
        select(BenchmarkRow.id, BenchmarkRow.entry).where(BenchmarkRow.id != all_(listed))
    )
    return {id_: Benchmark.model_validate(entry) if entry else None for id_, entry in rows}


def _machines(db: Session, processors: Collection[str], *, reference: bool) -> list[Machine]:
    listed = select(HostRow.id, HostRow.environment).where(hosts.listed(reference=reference))
    places = {
        id_: (key, environment)
        for id_, environment in db.execute(listed).all()
        if (key := _processor(environment["processor"]).key) in processors
    }
    # As text, since most hosts offer the same.
    reports = select(HostRow.id, cast(HostRow.offers, Text)).where(HostRow.id.in_(places))
    machines, parsed = [], cache(from_json)
    for id_, offers in db.execute(reports).all():
        key, environment = places[id_]
        features, cpus = environment.get("features", []), environment.get("cpus")
        machines.append(Machine(key, features, cpus, parsed(offers)))
    return machines


def _check_runs(db: Session, ids: list[UUID], *, reference: bool) -> None:
    found = db.scalars(select(RunRow).where(RunRow.id.in_(ids))) if ids else ()
    runs = {run.id: run for run in found if reference or run.source != "reference"}
    for id_ in ids:
        if id_ not in runs:
            raise InvalidError(f"run: no run has the id {id_}.")
        if retraction := runs[id_].retraction:
            raise ConflictError(f"The run {id_} was retracted: {retraction.reason}")
