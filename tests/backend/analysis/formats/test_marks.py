"""An export says all that qualifies a figure, and its ratios can be worked out from it."""

import csv
import io
import json

import pytest

from curvebench.analysis.formats import FORMATS
from curvebench.analysis.tables.compare import compare_records
from curvebench.protocol.tables import TableRequest
from tests.support.comparisons import described, measured_cells, on_day, records, table_of
from tests.support.nonconforming import NONCONFORMING
from tests.support.processes import curvebench
from tests.support.records import HASWELL, JAC, TED, make_result, make_run
from tests.support.typesetting import rows_of

A, B = "p256.scalarmult.ext-a", "p256.scalarmult.ext-b"
X25519 = "curve25519.scalarmult.openssl"
ZEN = "AuthenticAMD-25-1"
PRINTED = pytest.mark.parametrize("format_", ["markdown", "latex"])


def written(format_, table):
    return FORMATS[format_][1](table)


def lines(table):
    return {line["benchmark"]: line for line in csv.DictReader(io.StringIO(written("csv", table)))}


def test_a_nonconforming_result_has_a_figure_and_a_mark_and_no_rank():
    run = make_run(described(A, 1000, **NONCONFORMING), described(B, 2000))
    table = table_of(run, baseline=A)
    cells = measured_cells(table)
    assert [(id_, cell.rank) for id_, cell in cells.items()] == [(B, 1), (A, None)]
    assert cells[B].ratio.caveats == ["with a nonconforming result"]
    for format_ in ("markdown", "latex"):
        assert "Nonconforming and unranked" in written(format_, table)
    for format_ in ("markdown", "csv", "json"):
        assert "top bit" in written(format_, table)
    assert [line["nonconforming"] for line in lines(table).values()] == ["false", "true"]
    report = json.loads(written("bencher", table))
    assert (report[A]["nonconforming"], report[A]["core-cycles"]["value"]) == ({"value": 1}, 1000)
    assert "nonconforming" not in report[B]


@PRINTED
def test_a_ratio_shows_its_numbers_unless_they_are_those_in_the_table(format_):
    both = on_day(1, described(A, 1000), described(B, 2000))
    assert " / " not in written(format_, table_of(both, baseline=B))
    working = "0.500 = 1,000 / 2,000"
    assert working in written(format_, table_of(both, baseline=B, benchmark=[A]))
    for later in (A, B):
        table = table_of(both, on_day(2, described(later, 1600)), baseline=B)
        assert working in written(format_, table)
        assert (lines(table)[A]["ratio_dividend"], lines(table)[A]["ratio_divisor"]) == (
            "1000.0",
            "2000.0",
        )


def test_in_a_table_of_curves_a_processors_leader_is_the_divisor():
    zen = make_run(described(A, 4000), described(B, 2000))
    haswell = make_run(described(A, 1000), described(B, 3000), processor=HASWELL)
    for request in ({}, {"processor": ["GenuineIntel-6-60"]}):
        [row] = table_of(zen, haswell, rows="curve", baseline=ZEN, **request).rows
        ratio = row.cells[-1].ratio
        assert (ratio.value, ratio.divisor, ratio.divisor_benchmark) == (0.5, 2000, B)
        assert "to another kernel, ext-b" in ratio.caveats


def test_as_shown_has_the_dashboards_columns_and_loses_no_figure():
    run = make_run(make_result(TED, 80_000), make_result(JAC, 100_000))
    table = table_of(run, baseline=JAC, as_shown=True)
    assert rows_of(written("latex", table))[0] == [
        "Implementation",
        "Zen 3 gcc",
        "Published",
    ]
    markdown = written("markdown", table)
    assert "| --- | --: | --: |\n" in markdown
    for fact in ("80,000 (0.800)", "79,997 to 80,003, rank 1", "281,000 (0.834)", "E6750"):
        assert fact in markdown


def test_the_latex_marks_a_column_of_a_reference_run_once():
    both = described(A, 1000), described(B, 2000)
    own, shipped = records(make_run(*both), make_run(*both, processor=HASWELL))
    text = written("latex", compare_records(TableRequest(), [own], [shipped]))
    assert [row[1:] for row in rows_of(text) if row[1:]] == [
        ["Zen 3 gcc", "Haswell^a gcc"],
        ["*1,000*", "*1,000*"],
        ["2,000", "2,000"],
    ]
    assert r"{a}\,From a reference run" in text


def test_one_unit_can_be_chosen():
    run = make_run(described(A, 1000), described(B, 2000, clock="tsc", grade=None))
    assert list(lines(table_of(run, unit="tsc-ticks"))) == [B]
    assert list(lines(table_of(run, unit="cycles"))) == [A]


@PRINTED
def test_an_upload_is_marked_and_a_workers_result_is_not(server, format_):
    worker = server.enrol()
    job = server.submit(benchmarks=[TED])
    lease = worker.http.post(f"/jobs/{job['id']}/claim").json()["lease"]
    completion = {"lease": lease, "run": make_run(host=worker.host)}
    worker.http.post(f"/jobs/{job['id']}/complete", json=completion).raise_for_status()
    server.upload(make_run(make_result(JAC)))
    for id_ in (TED, JAC):
        text = server.anyone.get("/table", params={"benchmark": id_, "format": format_}).text
        assert ("From an upload" in text) == (id_ == JAC)
    server.upload(make_run(make_result(TED), make_result(JAC)))
    request = {"benchmark": TED, "baseline": JAC, "format": format_}
    assert "A ratio from an upload." in server.anyone.get("/table", params=request).text


@PRINTED
def test_a_column_of_two_compilers_is_marked(format_):
    def table(*versions):
        results = (
            described(id_, 1000, build={"compiler": version, "command": []})
            for id_, version in zip((A, B), versions, strict=True)
        )
        return table_of(*map(make_run, results))

    assert "Built with" not in written(format_, table("gcc 12", "gcc 12"))
    mixed = table("gcc 12", "gcc 14")
    for words in ("mix compilers: gcc 12; gcc 14", "Built with gcc 12.", "Built with gcc 14."):
        assert words in written(format_, mixed)
    assert (lines(mixed)[B]["mixed_compilers"], lines(mixed)[B]["compiler"]) == ("true", "gcc 14")


@pytest.mark.parametrize(
    ("request_", "kept", "caution"),
    [
        ({"security": [128]}, True, "security is not known here: curve448"),
        ({"min_security": 128}, False, "curve25519 (126)"),
        ({"max_security": 256}, True, "p521 (260)"),
        ({"constant_time": False}, False, "leave out every result on curve25519."),
        ({"curve": ["curve25519", "p384"]}, True, "no result on p384."),
    ],
)
def test_no_filter_drops_a_curve_without_a_word(request_, kept, caution):
    run = make_run(make_result(X25519), described("curve448.scalarmult.ext-a", 1000))
    table = table_of(run, **request_)
    assert (X25519 in measured_cells(table)) == kept
    assert caution in " ".join(table.cautions)
    assert caution in written("markdown", table)


def test_a_format_without_notes_has_its_cautions_on_standard_error(server, tmp_path):
    server.upload(run := make_run(make_result(X25519)))
    (record := tmp_path / "run.json").write_text(json.dumps(run))
    for source in (("--record", record), ("--url", server.url)):
        done = curvebench("export", "--min-security", "128", "--format", "csv", *source)
        assert (done.returncode, "curve25519 (126)" in done.stderr) == (0, True)
