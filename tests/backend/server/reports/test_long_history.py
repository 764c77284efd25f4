"""What a request reads must not grow with the history. It is counted here, and never timed."""

from contextlib import contextmanager

import pytest
from sqlalchemy import event, select, text

from curvebench.server.database.base import Base
from curvebench.server.database.engine import connect, session_factory
from scripts.scale.fleet import Host
from scripts.scale.history import add_history, add_jobs
from scripts.scale.seed import KERNEL, SEEDED_FROM, originals, seed
from tests.support.comparisons import MERGED, UNSCHEDULED
from tests.support.records import make_result, make_run

# Two processors, of which the first has two hosts.
HOSTS = [Host(0), Host(1), Host(10)]
BENCHMARKS = [KERNEL, MERGED, UNSCHEDULED, "p256.scalarmult.rtl"]


def generate(database_url, results):
    engine = connect(database_url)
    with session_factory(engine)() as db:
        seed(db, HOSTS, BENCHMARKS)
    with engine.begin() as db:
        add_history(db, HOSTS, list(originals(HOSTS, BENCHMARKS)), results)
        db.execute(text("ANALYZE"))
    engine.dispose()


def engine_of(server):
    return server.context.sessions.kw["bind"]


@contextmanager
def recorded(server):
    statements = []

    def note(*call):
        statements.append(call[2:4])

    event.listen(engine_of(server), "before_cursor_execute", note)
    yield statements
    event.remove(engine_of(server), "before_cursor_execute", note)


def rows_read(node):
    own = node["Actual Rows"] + node.get("Rows Removed by Filter", 0)
    read = own * node["Actual Loops"] if node.get("Relation Name") == "results" else 0
    return read + sum(map(rows_read, node.get("Plans", [])))


def cost(server, path, **query):
    """The queries that a request makes, and the results that they read."""
    with recorded(server) as statements:
        server.anyone.get(path, params=query).raise_for_status()
    assert not any("samples" in sql for sql, _ in statements)
    with engine_of(server).connect() as db:
        plans = [
            db.exec_driver_sql(f"EXPLAIN (ANALYZE, FORMAT JSON) {sql}", values).scalar()
            for sql, values in statements
        ]
    return len(statements), sum(rows_read(plan[0]["Plan"]) for plan in plans)


def test_requests_read_few_of_many_results_and_pages_hold_while_runs_arrive(server, database_url):
    generate(database_url, 10_000)
    host = HOSTS[2].reference
    window = {"since": "2024-11-01T00:00:00Z", "until": "2024-11-22T00:00:00Z"}
    history = {"benchmark": KERNEL, "processor": HOSTS[0].processor_id, "toolchain": "gcc"}
    for filters in ({}, {"host": host["name"]} | window, {"curve": "ted256189"}, history):
        late = server.get("/results", limit=50, **filters)["next"]
        queries, read = cost(server, "/results", limit=20, cursor=late, **filters)
        assert queries <= 3, filters
        assert 20 <= read < 60, filters
        assert cost(server, "/results", limit=500, **filters)[0] == queries
    for path, query in [
        ("/setups", {}),
        ("/claims", {}),
        ("/table", {"baseline": KERNEL}),
        ("/table", {"baseline": KERNEL, "host": host["name"]}),
    ]:
        assert 0 < cost(server, path, **query)[1] < 250, (path, query)

    def key(result):
        return result["run_id"], result["benchmark"], result["toolchain"]

    filters = {"host": host["name"]} | window
    before = [key(each) for each in server.items("/results", limit=500, **filters)]
    seen, behind, cursor = [], [], {}
    while cursor is not None:
        page = server.get("/results", limit=15, **filters, **cursor)
        seen += map(key, page["items"])
        if cursor := page["next"] and {"cursor": page["next"]}:
            # One run ties with the page's last row, and one lies in the pages to come.
            for at in (page["items"][-1]["measured_at"], window["since"]):
                run = make_run(make_result(KERNEL), host=host, at=at)
                server.upload(run)
            behind.append((run["id"], KERNEL, "gcc"))
    assert len(before) > 45
    assert [each for each in seen if each not in behind] == before
    assert sorted(each for each in seen if each in behind) == sorted(behind)


@pytest.mark.slow
def test_the_generated_jobs_are_listed(server, database_url):
    generate(database_url, 0)
    runs = server.items("/runs")
    with engine_of(server).begin() as db:
        add_jobs(db, runs[0]["id"])
    assert len(server.items("/jobs", state="succeeded")) == len(runs)
    assert len(server.items("/jobs", state="running")) == len(HOSTS)


def stored(server):
    """Less what depends on who sent a run, and when."""
    runs, results = Base.metadata.tables["runs"], Base.metadata.tables["results"]
    # A copy keeps its original's digest, since to work out its own would take minutes.
    stamps = ("token_id", "received_at", "retracted_at", "digest")
    of_runs = select(*(c for c in runs.c if c.name not in stamps)).order_by(runs.c.id)
    of_results = select(*(c for c in results.c if c.name != "id"))
    with engine_of(server).connect() as db:
        in_order = of_results.order_by(results.c.run_id, results.c.id)
        return db.execute(of_runs).all(), db.execute(in_order).all()


@pytest.fixture
def other_server(start_server, bare_database_url):
    engine = connect(bare_database_url)
    Base.metadata.create_all(engine)
    engine.dispose()
    return start_server(database_url=bare_database_url)


def test_the_generated_history_is_what_uploads_would_have_stored(
    server, database_url, other_server, monkeypatch
):
    monkeypatch.setattr("scripts.scale.history.RETRACTED_SHARE", 0.3)
    generate(database_url, 80)
    runs = server.items("/runs")
    for run in runs:
        other_server.upload(server.get(f"/runs/{run['id']}"))
        if run["retraction"]:
            reason = {"reason": run["retraction"]["reason"]}
            other_server.admin.post(f"/runs/{run['id']}/retract", json=reason).raise_for_status()
    copies = [run for run in runs if run["finished_at"] < SEEDED_FROM.isoformat()]
    assert {bool(run["retraction"]) for run in copies} == {True, False}
    assert stored(server) == stored(other_server)
