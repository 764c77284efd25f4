"""What an upload may not do to a worker's results, nor leave behind once it is retracted."""

from datetime import UTC, datetime, timedelta

import pytest

from curvebench.analysis.series import POOLED_RUNS
from curvebench.server.reports import evidence
from tests.support.comparisons import MERGED, RESULT_KINDS, UNSCHEDULED, described, on_day
from tests.support.external import simulated
from tests.support.import_files import absolute, block
from tests.support.problems import detail
from tests.support.records import HASWELL, JAC, TED, ZEN3, make_host, make_result, make_run

FALSE_ZEN3 = ZEN3 | {"brand": "Other", "microarchitecture": "Skylake"}


def both_arms(day, host, cycles=800, **kind):
    return on_day(
        day, make_result(MERGED, cycles, **kind), make_result(UNSCHEDULED, 1000), host=host
    )


def cell(server, **query):
    table = server.get("/table", benchmark=MERGED, baseline=UNSCHEDULED, published=False, **query)
    [found] = [each for row in table["rows"] for each in row["cells"] if each]
    return found


def measured_ratios(server):
    claims = server.items("/claims", paper="longa-gebotys")
    ratios = [ratio for claim in claims for ratio in claim["ratios"]]
    tested = [each for each in ratios if set(each["benchmarks"]) == {MERGED, UNSCHEDULED}]
    return {each["measured"] and each["measured"]["ratio"] for each in tested}


def test_no_upload_displaces_a_workers_result_whatever_host_it_names(server):
    worker = server.enrol()
    own = both_arms(1, worker.host)
    server.deliver(worker, own)
    kinds = ["sound", "wrong", "crashed", "leak"]
    for day, kind in enumerate(kinds * 2, 2):
        host = worker.host if day % 2 else make_host(worker.host["name"])
        server.upload(both_arms(day, host, 400, **RESULT_KINDS[kind]))
    assert {each["run_id"] for each in server.items("/results", current=True)} == {own["id"]}
    for query in ({}, {"host": worker.host["id"]}, {"host": worker.host["name"]}):
        found = cell(server, **query)
        assert (found["value"], found["ratio"]["value"], found["leak"]) == (800, 0.8, False)
    assert measured_ratios(server) == {0.8}

    setup = {"benchmark": MERGED, "processor": "AuthenticAMD-25-1", "toolchain": "gcc"}
    history = server.get("/history", limit=2, **setup)
    assert [step["result"]["source"] for step in history["steps"]] == ["worker", "upload", "upload"]
    assert "source" in [change["name"] for change in history["steps"][1]["changes"]]
    assert not history["complete"]


@pytest.mark.parametrize("kind", ["contended-leak", "crashed"])
def test_an_upload_hides_no_workers_alarm_and_counts_once_that_is_retracted(server, kind):
    worker = server.enrol()
    alarm = both_arms(1, worker.host, **RESULT_KINDS[kind])
    server.deliver(worker, alarm)
    server.upload(both_arms(2, worker.host, 400))
    assert (cell(server)["run_id"], measured_ratios(server)) == (alarm["id"], {None})
    server.retract(alarm)
    assert (cell(server)["value"], measured_ratios(server)) == (400, {0.4})


def test_an_upload_from_another_processor_hides_no_workers_simulated_result(server):
    worker, core = server.enrol(), "p256.scalarmult.rtl"
    build = {"compiler": "Verilator 5", "command": [], "source_sha256": "0" * 64}
    server.deliver(worker, make_run(simulated(core, 2000) | {"build": build}, host=worker.host))
    server.upload(make_run(simulated(core, 1000) | {"build": build}, processor=HASWELL))
    [row] = server.get("/table", published=False)["rows"]
    assert [cell["value"] for cell in row["cells"]] == [2000]


def test_a_workers_run_that_was_uploaded_first_is_the_workers(server):
    worker = server.enrol()
    own = both_arms(1, worker.host)
    server.upload(own)
    server.upload(both_arms(2, worker.host, 400))
    server.deliver(worker, own)
    assert server.upload(own)["source"] == "worker"
    assert cell(server)["value"] == 800


def test_a_claim_is_given_the_recent_runs_of_workers_and_of_others(server):
    worker = server.enrol()
    for day in range(1, 9):
        server.deliver(worker, both_arms(day, worker.host, 800 + day))
        server.upload(both_arms(day + 10, worker.host, 400 + day))
    arms = [MERGED, UNSCHEDULED]
    with server.context.sessions() as db:
        loaded = evidence.load(db, evidence.Scope(arms), [arms])
    expected = [base - age for base in (408, 808) for age in range(POOLED_RUNS)]
    assert [each.cycles for each in loaded if each.benchmark == MERGED] == expected


@pytest.mark.parametrize("reported", [ZEN3, ZEN3 | {"microarchitecture": None}])
def test_only_workers_describe_a_processor_that_one_has_reported(server, reported):
    server.upload(make_run(processor=FALSE_ZEN3))
    worker = server.enrol(processor=reported)
    server.upload(make_run(host=worker.host, processor=FALSE_ZEN3))
    [processor] = server.items("/processors")
    assert {name: processor[name] for name in reported} == reported
    assert server.items("/setups")[0]["processor"] == processor


def test_an_upload_renames_no_processor_in_a_table_or_a_verdict(server):
    def names():
        settings = server.get("/table", published=False)["settings"]
        claims = server.items("/claims", paper="longa-gebotys")
        return {each["processor"]["name"] for each in settings + claims}

    worker = server.enrol()
    server.deliver(worker, both_arms(2, worker.host))
    for day, id_ in ((1, TED), (3, JAC)):
        server.upload(on_day(day, make_result(id_), processor=FALSE_ZEN3))
    assert names() == {"Zen 3 (AMD EPYC 7763)"}


def test_a_retracted_run_leaves_no_trace(server):
    def everything():
        lists = ("/hosts", "/processors", "/benchmarks", "/setups")
        return [server.items(path, limit=500) for path in lists] + [server.get("/table")]

    host, own, new = make_host("mine"), "c.mul.ext-own", "c.mul.ext-new"
    false = [described(id_, 500, entry={"summary": "False."}) for id_ in (own, new)]
    server.upload(on_day(1, make_result(TED), make_result(own), host=host))
    before = everything()
    mistakes = [
        on_day(2, *false, host=host | {"name": "renamed"}, processor=FALSE_ZEN3),
        on_day(2, make_result(toolchain="icc"), host=make_host("mine"), processor=HASWELL),
    ]
    for run in mistakes:
        server.upload(run)
    assert all(now != then for now, then in zip(everything(), before, strict=True))
    for run in mistakes:
        server.retract(run)
    assert everything() == before
    assert server.get("/hosts/mine")["id"] == host["id"]
    # The page of the retracted run still leads somewhere.
    assert server.get(f"/hosts/{mistakes[1]['host']['id']}")["name"] == "mine"


def test_a_retraction_leaves_a_workers_description_and_the_next_uploads(server):
    offered = described("c.mul.ext-offered", 500, entry={"summary": "The worker's."})
    server.enrol(benchmarks=[offered["entry"] | {"available": True}], suites={})
    runs = [
        make_run(offered, described("c.mul.ext-own", 500, entry={"summary": summary}))
        for summary in ("First.", "Second.")
    ]
    for run in runs:
        server.upload(run)
    for run, expected in zip(runs, (["The worker's.", "Second."], ["The worker's."]), strict=True):
        server.retract(run)
        listed = server.items("/benchmarks", limit=500)
        assert [each["summary"] for each in listed if each["curve"] == "c"] == expected


def test_a_run_from_the_future_is_refused_but_for_a_little_skew(server):
    def ahead(**lead):
        return datetime.now(UTC) + timedelta(**lead)

    refused = server.admin.post("/runs", json=make_run(at=ahead(hours=1).isoformat()))
    assert "is in the future" in detail(refused, 422)
    line = "cycles - " + absolute([150_000, 151_000, 152_000])
    for dry_run in (True, False):
        file = block(line, date=f"{ahead(days=3):%Y%m%d}")
        refused = server.admin.post("/imports", content=file, params={"dry_run": dry_run})
        assert "is in the future" in detail(refused, 422)
    assert server.items("/hosts") == server.items("/processors") == []

    server.upload(make_run(at=ahead(minutes=2).isoformat()))
    today_in_kiribati = block(line, date=f"{ahead(hours=14):%Y%m%d}")
    assert server.admin.post("/imports", content=today_in_kiribati).status_code == 201


def test_linked_runs_name_each_other_and_the_series_shows_the_candidate(server):
    baseline, candidate = (
        make_run(at="2025-03-01T12:00:00Z"),
        make_run(at="2025-03-01T12:00:00.001Z"),
    )
    baseline["link"] = {"role": "baseline", "other": candidate["id"]}
    candidate["link"] = {"role": "candidate", "other": baseline["id"]}
    for run in (
        candidate,
        baseline,
        on_day(1, processor=HASWELL, started_at="2020-01-01T00:00:00Z"),
    ):
        server.upload(run)
    links = {run["id"]: run["link"] for run in server.items("/runs")}
    assert (links.pop(baseline["id"]), links.pop(candidate["id"])) == (
        baseline["link"],
        candidate["link"],
    )
    assert list(links.values()) == [None]
    [shown] = server.items("/results", current=True, processor="AuthenticAMD-25-1")
    assert shown["run_id"] == candidate["id"]
