"""Lists of results, and the one that each series shows."""

from datetime import UTC, datetime

from tests.support.comparisons import RESULT_KINDS, on_day
from tests.support.external import simulated
from tests.support.problems import detail
from tests.support.records import HASWELL, JAC, TED, ZEN3, make_host, make_result, make_run


def shown(server):
    results = server.items("/results", current=True)
    return [(result["status"], result["cycles"], result["grade"]) for result in results]


def test_a_listed_result_is_the_records_own_with_its_provenance(server):
    run = make_run(make_result(future="kept"), revision="v2")
    run["environment"]["controls"] = {
        "turbo": {"requested": "off", "before": "off", "after": "on"},
        "smt": {"before": "off", "after": "off"},
    }
    server.upload(run)
    [recorded] = server.get(f"/runs/{run['id']}")["results"]
    [listed] = server.items("/results")
    del recorded["samples"]
    assert "samples" not in listed
    assert {name: listed[name] for name in recorded} == recorded
    assert listed["controls"] == {"turbo": "unknown", "smt": "off"}
    assert (listed["revision"], listed["curve"]) == ("v2", "ted256189")
    assert listed["processor"]["id"] == "AuthenticAMD-25-1"
    assert listed["processor"]["name"] == "Zen 3 (AMD EPYC 7763)"


def test_a_series_history_shows_where_the_environment_changed(server):
    for day, kernel in ((1, "6.1"), (2, "6.8")):
        run = on_day(day)
        run["environment"]["kernel"] = kernel
        server.upload(run)
    [current] = server.items("/results", current=True)
    history = server.items("/results", series=current["series"])
    assert [result["environment"]["kernel"] for result in history] == ["6.8", "6.1"]


def test_a_series_shows_its_newest_sound_result(server):
    ticks = {"clock": "tsc", "grade": None}
    for day, result, expected in [
        (2, make_result(status="build-failed"), ("build-failed", None, None)),
        (3, make_result(cycles=130, grade="contended"), ("ok", 130, "contended")),
        (4, make_result(cycles=140, grade="contended"), ("ok", 140, "contended")),
        (5, make_result(cycles=100), ("ok", 100, "quiet")),
        (6, make_result(cycles=110), ("ok", 110, "quiet")),
        (1, make_result(cycles=90), ("ok", 110, "quiet")),
        (1, make_result(status="wrong"), ("ok", 110, "quiet")),
        (7, make_result(cycles=150, grade="contended"), ("ok", 110, "quiet")),
        (8, make_result(status="timeout"), ("ok", 110, "quiet")),
        (9, make_result(cycles=70, **ticks), ("ok", 110, "quiet")),
        (10, make_result(status="wrong"), ("wrong", None, None)),
        (11, make_result(cycles=160, grade="contended"), ("wrong", None, None)),
        (12, make_result(cycles=120), ("ok", 120, "quiet")),
    ]:
        server.upload(on_day(day, result))
        assert shown(server) == [expected], day


def test_benchmark_processor_toolchain_and_controls_each_make_a_series(server):
    turbo_off = make_run()
    turbo_off["environment"]["controls"] = {"turbo": {"before": "off", "after": "off"}}
    for run in (
        make_run(),
        make_run(processor=ZEN3 | {"brand": "AMD EPYC 7B13"}),
        make_run(make_result(JAC)),
        make_run(make_result(toolchain="clang")),
        make_run(processor=HASWELL),
        make_run(processor=HASWELL | {"core_type": "efficiency"}),
        turbo_off,
    ):
        server.upload(run)
    assert len(shown(server)) == len({each["series"] for each in server.items("/results")}) == 6
    assert server.items("/processors")[0]["name"] == "Zen 3"


def test_a_worker_whose_clock_runs_ahead_keeps_its_run_which_does_not_hold_a_series(server):
    worker = server.enrol()
    early = make_run(make_result(cycles=100), host=worker.host, at="2999-01-01T00:00:00Z")
    server.deliver(worker, early)
    assert shown(server) == [("ok", 100, "quiet")]
    assert server.admin.post("/runs", json=early).status_code == 200
    later = make_run(make_result(cycles=200), host=worker.host, at=datetime.now(UTC).isoformat())
    server.deliver(worker, later)
    assert shown(server) == [("ok", 200, "quiet")]
    assert [run["id"] for run in server.items("/runs")] == [later["id"], early["id"]]


def test_a_retracted_run_stays_and_no_series_shows_it(server):
    old, new = on_day(1, make_result(cycles=100)), on_day(2, make_result(cycles=50))
    for run in (old, new):
        server.upload(run)
    server.admin.post(f"/runs/{new['id']}/retract", json={"reason": "Bad clock"}).raise_for_status()
    stored = server.get(f"/runs/{new['id']}")
    assert stored["retraction"]["reason"] == "Bad clock"
    server.upload(stored)
    assert shown(server) == [("ok", 100, "quiet")]
    assert [result["retracted"] for result in server.items("/results")] == [True, False]
    server.admin.post(f"/runs/{old['id']}/retract", json={"reason": "Likewise"})
    assert shown(server) == []


def test_field_threaded_batched_and_simulated_results_are_stored(server):
    def kind(id_, entry, **fields):
        curve, operation, _ = id_.split(".")
        described = {"id": id_, "curve": curve, "operation": operation, "origin": "paper"}
        return make_result(id_, entry=described | entry, **fields)

    area = [{"name": "luts", "value": 3000, "unit": "luts"}]
    simulated = {"clock": "simulated", "grade": None, "samples": [], "metrics": area}
    results = [
        kind("gf233.mul.ext-a", {"measures": "throughput"}, cycles=31.5),
        kind("b233.scalarmult.ext-b", {"threads": 2}),
        kind("curve25519.scalarmult.ext-c", {"batch": 8}),
        kind("p256.scalarmult.ext-d", {"platform": "fpga"}, **simulated) | {"cycles": 1_400_000},
    ]
    server.upload(make_run(*results))
    assert [cycles for _, cycles, _ in shown(server)] == [31.5, 80_000, 80_000, 1_400_000]
    benchmarks = {each["id"]: each for each in server.items("/benchmarks")}
    assert benchmarks["p256.scalarmult.ext-d"]["platform"] == "fpga"


def test_filters(server):
    first = on_day(1, make_result(TED, 101), make_result(JAC, 102), host=make_host("a"))
    second = on_day(2, make_result(TED, 103, toolchain="clang"), processor=HASWELL)
    for run in (first, second):
        server.upload(run)
    for filters, cycles in [
        ({}, [103, 101, 102]),
        ({"benchmark": "ted*"}, [103, 101]),
        ({"benchmark": [JAC, "nothing*"]}, [102]),
        ({"benchmark": "%"}, []),
        ({"curve": "jac256189"}, [102]),
        ({"host": "a"}, [101, 102]),
        ({"host": second["host"]["id"]}, [103]),
        ({"processor": "GenuineIntel-6-60"}, [103]),
        ({"toolchain": "gcc", "benchmark": TED}, [101]),
        ({"run": first["id"]}, [101, 102]),
        ({"series": server.items("/results")[1]["series"]}, [101]),
        ({"since": second["finished_at"]}, [103]),
        ({"until": second["finished_at"]}, [101, 102]),
    ]:
        assert [each["cycles"] for each in server.items("/results", **filters)] == cycles, filters
    for query, cause in [
        ("host=bnech", "Nearest: bench"),
        ("limit=501", "limit"),
        ("cursor=abc", "cursor"),
        ("curve=%00", "curve"),
        ("since=2025-03-01T00:00:00", "since"),
    ]:
        assert cause in detail(server.anyone.get(f"/results?{query}"), 422)


def test_a_listed_result_says_all_that_follows_from_it(server):
    # A record's unknown fields may have the same names.
    doubtful = make_result(**RESULT_KINDS["contended-leak"], soundness="fine", variant=[1])
    core = simulated("p256.add.ext-core", 2380)
    core["metrics"] = [{"name": "luts", "value": 1234, "unit": "luts"}]
    server.upload(make_run(doubtful, core))
    first, second = server.items("/results")
    assert [name for name, holds in first["soundness"].items() if holds] == ["provisional", "leak"]
    assert (first["operation"], first["variant"], first["unit"]) == (
        "scalarmult",
        "wnaf5",
        "cycles",
    )
    assert (first["simulated"], first["area"]) == (False, None)
    assert (second["simulated"], second["unit"]) == (True, "fpga-cycles")
    assert second["area"].endswith("before placement: 1,234 LUTs.")
    settings = server.get("/table", published=False)["settings"]
    assert {first["setting"], second["setting"]} == {each["id"] for each in settings}
    assert [setup["ranked"] for setup in server.items("/setups")] == [0, 0]
