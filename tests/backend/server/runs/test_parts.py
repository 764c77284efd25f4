"""The routes that let a client ask for a part of a run, or for one setup at a time."""

from tests.support.comparisons import described, measured_cells, on_day, table_of
from tests.support.import_files import one_row
from tests.support.problems import detail
from tests.support.records import HASWELL, JAC, TED, make_result, make_run

CORE = "p256.scalarmult.rtl"
SIMULATED = {"toolchain": "verilator", "clock": "simulated", "grade": None, "samples": []}


def simulated():
    build = {"compiler": "Verilator", "command": [], "source_sha256": "a" * 64}
    return make_result(CORE, **SIMULATED, build=build) | {"cycles": 1000}


def test_the_header_and_the_results_make_up_the_record(server, monkeypatch):
    monkeypatch.setattr("curvebench.server.runs.records._BATCH", 2)
    monkeypatch.setattr("curvebench.server.results.storage._BATCH", 2)
    results = [make_result(TED, 100), make_result(JAC, status="timeout", future="a\0b}")]
    run = make_run(*results, make_result(TED, 200, toolchain="clang"), future=[1])
    server.upload(run)
    path = f"/runs/{run['id']}"
    whole, header = server.get(path), server.get(f"{path}/header")
    assert header.pop("benchmarks") == [TED, JAC]
    parts = [
        server.get(f"{path}/result", benchmark=each["benchmark"], toolchain=each["toolchain"])
        for each in run["results"]
    ]
    assert header | {"results": parts} == whole
    assert [each["samples"] for each in parts] == [r.get("samples", []) for r in run["results"]]
    missing = server.anyone.get(f"{path}/result", params={"benchmark": JAC, "toolchain": "clang"})
    assert f"no result of {JAC} under the toolchain 'clang'" in detail(missing, 404)

    assert server.admin.post("/runs", json=run).status_code == 200
    assert server.admin.post("/runs", json=run | {"results": results}).status_code == 409
    run["results"][2]["samples"][0][0] -= 1
    assert server.admin.post("/runs", json=run).status_code == 409


def test_setups_count_what_their_series_show(server):
    server.upload(on_day(1, make_result(TED), make_result(JAC), simulated()))
    server.upload(on_day(2, make_result(JAC, status="wrong")))
    server.upload(on_day(1, make_result(TED), make_result(JAC), processor=HASWELL))
    server.upload(on_day(1, make_result(TED, toolchain="clang", grade="contended")))
    retracted = server.upload(on_day(1, make_result(TED, toolchain="icc")))
    server.admin.post(f"/runs/{retracted['id']}/retract", json={"reason": "x"}).raise_for_status()
    server.admin.post("/imports", content=one_row()).raise_for_status()
    counts = ("measured", "ranked", "simulated", "imported")
    setups = [
        (each["processor"]["microarchitecture"], each["toolchain"], *(each[n] for n in counts))
        for each in server.items("/setups", limit=2)
    ]
    assert setups[:2] == [("Haswell", "gcc", 2, 2, 0, 0), ("Zen 3", "gcc", 2, 1, 0, 0)]
    assert sorted(each[1:] for each in setups[2:]) == [
        ("clang", 1, 0, 0, 0),
        ("unknown", 0, 0, 0, 1),
        ("verilator", 0, 0, 1, 0),
    ]
    assert sorted(host["imported"] for host in server.items("/hosts")) == [False] * 4 + [True]


def test_a_design_simulated_on_two_processors_is_not_tied_with_itself():
    runs = make_run(simulated()), make_run(simulated(), processor=HASWELL)
    cell = measured_cells(table_of(*runs))[CORE]
    assert (cell.rank, cell.tied_with) == (1, [])


def test_no_workers_report_describes_another_hosts_result(server):
    own, bare = "p256.scalarmult.ext-own", "p256.scalarmult.ext-bare"
    server.upload(make_run(described(own, 100), make_result(bare), make_result(TED)))

    def labels():
        return server.get("/table")["rows"], server.items("/results")

    before, claim = labels(), {"available": True, "constant_time": True, "threads": 4}
    offered = [described(id_, 100)["entry"] | claim for id_ in (own, bare, TED)]
    server.enrol(benchmarks=offered, suites={})
    assert labels() == before
    listed = {each["id"]: each["threads"] for each in server.items("/benchmarks", limit=500)}
    assert (listed[own], listed[TED]) == (4, 1)
