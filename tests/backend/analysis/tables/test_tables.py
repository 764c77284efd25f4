"""What a comparison holds: its axes, filters, ranks and ratios."""

from uuid import uuid4

import pytest

from curvebench.analysis.observations import like_hand_off, observe
from curvebench.record import Run
from tests.support.comparisons import RESULT_KINDS, described, measured_cells, on_day, table_of
from tests.support.problems import detail
from tests.support.records import HASWELL, JAC, TED, make_result, make_run

A, B, C, D = (f"p256.scalarmult.ext-{name}" for name in "abcd")
P384 = "p384.scalarmult.ext-a"
CONSTANT = {"constant_time": True}
LEAK = RESULT_KINDS["leak"]["checks"]
TICKS = {"clock": "tsc", "grade": None}


def ranks(*results):
    cells = measured_cells(table_of(make_run(*results)))
    return [cells[result["benchmark"]].rank for result in results]


def test_overlapping_intervals_share_a_rank():
    results = described(A, 10_000), described(B, 10_030), described(C, 10_100)
    assert ranks(*results) == [1, 1, 3]
    assert measured_cells(table_of(make_run(*results)))[A].tied_with == [B]


@pytest.mark.parametrize(
    ("unlike", "rank"),
    [
        ({"entry": CONSTANT | {"threads": 2}}, 1),
        ({"entry": CONSTANT | {"batch": 8}}, 1),
        ({"entry": {}}, 1),
        ({"entry": CONSTANT, "checks": LEAK}, 1),
        ({"entry": CONSTANT, "toolchain": "clang"}, 1),
        ({"entry": CONSTANT, "clock": "simulated", "grade": None}, 1),
        ({"entry": CONSTANT, "grade": "contended"}, None),
        ({"entry": CONSTANT, **TICKS}, None),
    ],
)
def test_a_result_ranks_only_among_its_like(unlike, rank):
    like = described(A, 2000, entry=CONSTANT), described(B, 3000, entry=CONSTANT)
    assert ranks(*like, described(C, 1000, **unlike)) == [1, 2, rank]


def test_threaded_results_rank_and_divide_only_at_a_like_hand_off():
    costs = {A: (1000, 470), B: (2000, 500), C: (3000, 1900)}
    results = [described(id_, cycles, hand_off=cost) for id_, (cycles, cost) in costs.items()]
    assert ranks(*results) == [1, 2, 1]
    cells = measured_cells(table_of(make_run(*results, described(D, 4000)), baseline=A))
    assert (cells[B].ratio.value, cells[C].ratio) == (2, None)
    assert cells[D].ratio.caveats == ["across thread counts"]


def test_one_benchmark_on_two_processors_needs_a_like_hand_off_too():
    near = make_run(described(A, 1000, hand_off=470))
    for cost, is_like in ((500, True), (1900, False)):
        other = make_run(described(A, 2000, hand_off=cost), processor=HASWELL)
        assert like_hand_off(observe(map(Run.model_validate, (near, other)))) == is_like


@pytest.mark.parametrize(
    ("request_", "expected"),
    [
        ({"benchmark": ["*.ext-a"]}, {A, P384}),
        ({"curve": ["p384"]}, {P384}),
        ({"security": [128]}, {A, B, C, TED}),
        ({"security": [127]}, {TED}),
        ({"min_security": 129}, {P384}),
        ({"max_security": 127}, {TED}),
        ({"constant_time": True}, {A}),
        ({"constant_time": False, "curve": ["p256"]}, {B, C}),
        ({"threads": [2]}, {C}),
        ({"batch": [4]}, {P384}),
        ({"origin": ["paper"]}, {TED}),
        ({"toolchain": ["clang"]}, {B}),
    ],
)
def test_filters(request_, expected):
    run = make_run(
        described(A, 1000, entry=CONSTANT),
        described(B, 1000, entry=CONSTANT, checks=LEAK, toolchain="clang"),
        described(C, 1000, hand_off=470),
        described(P384, 1000, entry={"batch": 4}),
        make_result(TED),
    )
    assert set(measured_cells(table_of(run, **request_))) == expected


def test_any_two_axes():
    zen3 = make_run(described(A, 2000), described(B, 1000), described(P384, 5000))
    haswell = make_run(described(A, 3000), described(B, 900, grade="contended"), processor=HASWELL)

    def values(**axes):
        table = table_of(zen3, haswell, **axes)
        return [[cell and cell.value for cell in row.cells] for row in table.rows]

    assert values() == [[1000, 900], [2000, 3000], [5000, None]]
    assert values(rows="processor") == [[1000, 2000, 5000], [900, 3000, None]]
    assert values(rows="curve") == [[1000, 3000], [5000, None]]
    assert values(columns="curve") == [[1000, None], [2000, 5000], [3000, None], [900, None]]


def test_the_fastest_on_a_curve_is_chosen_within_one_unit():
    fpga = described(B, 100, clock="simulated", grade=None, entry={"platform": "fpga"})
    table = table_of(make_run(described(A, 2000), fpga, described(C, 50, **TICKS)), rows="curve")
    found = {(cell.unit, cell.value) for row in table.rows for cell in row.cells if cell}
    assert found == {("cycles", 2000), ("fpga-cycles", 100), ("tsc-ticks", 50)}


def test_a_ratio_comes_from_one_run_and_says_so():
    both = on_day(1, described(A, 1000), described(B, 2000))
    alone = on_day(2, described(A, 1500), described(C, 1000))
    table = table_of(both, alone, baseline=B)
    cells = measured_cells(table)
    assert (cells[A].value, cells[A].ratio.value) == (1500, 0.5)
    assert [str(id_) for id_ in cells[A].ratio.runs] == [both["id"]]
    assert "another run" in cells[A].ratio.caveats[0]
    assert (cells[C].ratio, cells[C].no_ratio[:13]) == (None, "No single run")
    assert [str(run.id) for run in table.runs] == [alone["id"], both["id"]]


@pytest.mark.parametrize("clock", ["tsc", "simulated", "unknown"])
def test_a_ratio_never_crosses_units(clock):
    run = make_run(described(A, 1000), described(B, 2000, clock=clock, grade=None))
    for own, baseline in ((A, B), (B, A)):
        cell = measured_cells(table_of(run, baseline=baseline))[own]
        assert cell.ratio is None
        assert "core cycles" in cell.no_ratio


def test_a_contended_ratio_is_provisional_and_decides_nothing():
    run = make_run(described(A, 1000), described(B, 2000, grade="contended"))
    ratio = measured_cells(table_of(run, baseline=B))[A].ratio
    assert (ratio.value, ratio.provisional, ratio.distinguishable) == (0.5, True, None)


def test_published_figures_stand_in_columns_of_their_own():
    table = table_of(make_run(make_result(TED, 281_000), make_result(JAC, 562_000)), baseline=JAC)
    assert [column.published for column in table.columns] == [False, True, True, True, True]
    [core2] = [i for i, column in enumerate(table.columns) if "E6750" in column.label]
    own, printed = table.rows[0].cells[0], table.rows[0].cells[core2]
    assert (own.ratio.value, printed.ratio.value) == (0.5, 281 / 337)
    assert (printed.published, printed.rank, printed.run_id) == (True, None, None)
    assert len(table_of(make_run(), published=False).columns) == 1


def test_a_ratio_across_processors_says_so():
    runs = (
        make_run(make_result(TED, 281_000)),
        make_run(make_result(TED, 562_000), processor=HASWELL),
    )
    table = table_of(*runs, baseline="AuthenticAMD-25-1")
    cells = {c.label: cell for c, cell in zip(table.columns, table.rows[0].cells, strict=True)}
    haswell = cells["Haswell (Intel Core i7-4770)"].ratio
    assert (haswell.value, haswell.caveats, len(haswell.runs)) == (2, ["across processors"], 2)
    assert cells["Intel Core 2 Duo E6750"].ratio.value == 1


def test_a_row_of_different_source_code_is_flagged():
    def built(digit):
        build = {"compiler": "cc", "command": [], "source_sha256": digit * 64}
        return described(A, 1000, build=build)

    for digit, mixed in (("0", False), ("1", True)):
        table = table_of(make_run(built("0")), make_run(built(digit), processor=HASWELL))
        assert table.rows[0].mixed_sources is mixed


def test_a_row_from_a_worker_and_an_upload_is_flagged(server):
    worker = server.enrol()
    job = server.submit(benchmarks=[TED])
    lease = worker.http.post(f"/jobs/{job['id']}/claim").json()["lease"]
    completion = {"lease": lease, "run": make_run(host=worker.host)}
    worker.http.post(f"/jobs/{job['id']}/complete", json=completion).raise_for_status()
    assert not server.get("/table")["rows"][0]["mixed_sources"]
    server.upload(make_run(processor=HASWELL))
    assert "upload, worker" in server.get("/table")["rows"][0]["mixed_reason"]


def test_bad_requests_name_their_cause(server):
    server.upload(run := make_run())
    server.admin.post(f"/runs/{run['id']}/retract", json={"reason": "Hot"}).raise_for_status()
    assert server.get("/table")["rows"] == []
    for params, status, cause in [
        ({"format": "pdf"}, 422, "format"),
        ({"benchmrk": TED}, 422, "benchmrk"),
        ({"benchmark": "nothing.*"}, 422, "No benchmark matches"),
        ({"baseline": TED[:-1]}, 422, f"Nearest: {TED}"),
        ({"curve": "p265"}, 422, "No curve"),
        ({"processor": "zen"}, 422, "No processor"),
        ({"host": "nobody"}, 422, "No host"),
        ({"toolchain": "a\0"}, 422, "NUL"),
        ({"values": "ratio"}, 422, "need a baseline"),
        ({"rows": "curve", "columns": "curve"}, 422, "two different axes"),
        ({"run": str(uuid4())}, 422, "no run has the id"),
        ({"run": run["id"]}, 409, "retracted: Hot"),
    ]:
        assert cause in detail(server.anyone.get("/table", params=params), status)


def test_an_unverified_outside_kernel_has_no_rank_and_names_its_code():
    command = ["cc", "-march=x86-64", "-march=native"]
    build = {"compiler": "cc", "command": command, "source_sha256": "a" * 64, "sandboxed": True}
    checks = {"known_answers": {"method": "none", "outcome": "unverified"}}
    table = table_of(make_run(described(A, 1000, build=build, checks=checks), described(B, 2000)))
    cells = measured_cells(table)
    assert (cells[A].unverified, cells[A].rank, cells[B].rank) == (True, None, 1)
    note = f"{A} is an external kernel: source SHA-256 {'a' * 12}, built with -march=native."
    assert note in table.notes
