"""Gives a seeded database its past: earlier copies of its runs, and their jobs.

A copy is older than its original and stands no higher, so each series shows what it did before.
"""

from collections.abc import Iterator, Sequence
from datetime import timedelta
from itertools import count
from random import Random
from uuid import UUID

from sqlalchemy import Connection, func, insert, select, text

from curvebench.analysis.series import Standing
from curvebench.server.database.base import Base, Document

from .fleet import Host, made_up_id
from .seed import SEEDED_FROM, Original

# A million results then span about four years.
_BETWEEN_RUNS = timedelta(minutes=105)
RETRACTED_SHARE = 0.01
_RUNS, _RESULTS = (Base.metadata.tables[name] for name in ("runs", "results"))

_OWN_COLUMNS = {
    "run_id": "run.id",
    "measured_at": "run.finished_at",
    "host_id": "run.host_id",
    "standing": f"CASE WHEN run.retracted_at IS NULL THEN standing ELSE {Standing.RETRACTED} END",
    "is_current": "false",
}
_COLUMNS = [column.name for column in _RESULTS.columns if column.name != "id"]
_COPY_RESULTS = text(f"""
    INSERT INTO results ({", ".join(_COLUMNS)})
    SELECT copy.*
    FROM unnest(CAST(:runs AS uuid[]), CAST(:originals AS uuid[])) pair(run, original), LATERAL (
        SELECT {", ".join(_OWN_COLUMNS.get(name, f"originals.{name}") for name in _COLUMNS)}
        FROM runs run, originals WHERE run.id = pair.run AND originals.run_id = pair.original
        ORDER BY originals.id
    ) copy
""")

# Each run had a job, whose id is the run's.
_ADD_JOBS = text("""
    INSERT INTO jobs (id, host_id, benchmarks, toolchains, controls, strict, until_quiet, budget,
                      timeout, benchmark_timeout, seed, labels, state, run_id, attempts, created_at,
                      started_at, finished_at, explain)
    SELECT id, host_id, header -> 'request' -> 'benchmarks', header -> 'request' -> 'toolchains',
           '{"turbo": "off", "smt": "off"}', false, false, 60, 3600, 60, 1, '{}', 'succeeded', id,
           1, started_at, started_at, finished_at, false
    FROM runs ORDER BY finished_at
""")
_ADD_LOGS = text("""
    INSERT INTO job_log_lines (job_id, line, at, text)
    SELECT id, line, started_at, 'This line stands for one step of measuring a benchmark.'
    FROM jobs, generate_series(
        1, CASE WHEN id = :opened THEN 600 ELSE 5 + json_array_length(benchmarks) / 4 END
    ) line
""")
_FILL_QUEUES = text("""
    INSERT INTO jobs (explain, id, host_id, benchmarks, toolchains, controls, strict, until_quiet,
                      budget, timeout, benchmark_timeout, seed, labels, state, attempts, created_at,
                      started_at, lease, lease_expires_at)
    SELECT false, gen_random_uuid(), hosts.id, job.benchmarks, job.toolchains, controls, strict,
           false, budget, 1e9, benchmark_timeout, seed, labels, state.name, state.attempts, now(),
           state.started, state.lease, state.started + interval '10 years'
    FROM hosts, (SELECT * FROM jobs WHERE id = :opened) job, (
        VALUES ('running', 1, now(), gen_random_uuid()),
               ('queued', 0, NULL, NULL), ('queued', 0, NULL, NULL)
    ) state(name, attempts, started, lease)
""")


def add_history(
    db: Connection, hosts: Sequence[Host], originals: Sequence[Original], results: int
) -> None:
    """Until the database holds at least `results`."""
    held = db.execute(select(func.count()).select_from(_RESULTS)).scalar_one()
    copies = list(_copies(db, hosts, originals, results - held))[::-1]
    if not copies:
        return
    db.execute(insert(_RUNS), [run for _, run in copies])
    db.execute(text("CREATE TEMPORARY TABLE originals ON COMMIT DROP AS TABLE results"))
    db.execute(text("CREATE INDEX ON originals (run_id, id); ANALYZE originals, runs"))
    # Foreign keys are not checked, and indexes are built afterwards, which is far quicker.
    db.execute(text("SET LOCAL session_replication_role = replica"))
    db.execute(text("SET LOCAL maintenance_work_mem = '256MB'"))
    for index in _RESULTS.indexes:
        index.drop(db)
    pairs = {"runs": [run["id"] for _, run in copies], "originals": [id_ for id_, _ in copies]}
    db.execute(_COPY_RESULTS, pairs)
    for index in _RESULTS.indexes:
        index.create(db)


def add_jobs(db: Connection, opened: UUID) -> None:
    """The job of the run `opened` has a long log. Each host runs one like it, and two wait."""
    for statement in (_ADD_JOBS, _ADD_LOGS, _FILL_QUEUES):
        db.execute(statement, {"opened": opened})


def _copies(
    db: Connection, hosts: Sequence[Host], originals: Sequence[Original], results: int
) -> Iterator[tuple[UUID, Document]]:
    """Newest first, each with its original's id."""
    stored = {row["id"]: dict(row) for row in db.execute(select(_RUNS)).mappings()}
    chance, shares = Random(0), [original.share for original in originals]
    for number in count(1):
        if results <= 0:
            return
        [original] = chance.choices(originals, shares)
        processor = original.measurement.host.processor_id
        host = chance.choice([each for each in hosts if each.processor_id == processor])
        run, id_ = stored[original.id], made_up_id("copy", number)
        finished_at = SEEDED_FROM - number * _BETWEEN_RUNS
        times = {
            "started_at": finished_at - (run["finished_at"] - run["started_at"]),
            "finished_at": finished_at,
        }
        header = run["header"] | {"id": id_, "host": host.reference} | times
        own = {"id": id_, "header": header, "host_id": host.id, "received_at": finished_at}
        own["measured_at"] = finished_at
        if chance.random() < RETRACTED_SHARE:
            own |= {"retracted_at": SEEDED_FROM, "retraction_reason": "The host was busy."}
        yield original.id, run | own | times
        results -= len(original.measurement.benchmarks)
