"""The order of rows, what ranks with what, and the kernel that leads a curve."""

import csv
import io

import pytest

from curvebench.analysis.formats import FORMATS
from tests.support.comparisons import described, measured_cells, table_of
from tests.support.recorded import recorded
from tests.support.records import HASWELL, TED, make_result, make_run
from tests.support.typesetting import rows_of

BUSY, UNCHECKED = {"grade": "contended"}, {"checks": {}}
FPGA = {"clock": "simulated", "grade": None, "entry": {"platform": "fpga"}}


def kernel(name, cycles, curve="p256", **fields):
    return described(f"{curve}.scalarmult.{name}", cycles, **fields)


def order(*runs, **request):
    return [row.label.rpartition(".")[2] for row in table_of(*runs, **request).rows]


MIXED = make_run(
    kernel("w10", 100, **BUSY),
    kernel("w4", 200, **UNCHECKED),
    described("p256.mul.small", 20),
    kernel("slow", 900),
    kernel("fast", 500, curve="p384"),
    kernel("safe", 990, entry={"constant_time": True}),
)


@pytest.mark.parametrize(
    ("request_", "expected"),
    [
        ({}, "safe fast slow w4 w10 small"),
        ({"descending": True}, "safe slow fast w4 w10 small"),
        ({"sort": "name"}, "safe slow w4 w10 fast small"),
        ({"sort": "name", "descending": True}, "safe fast w10 w4 slow small"),
        ({"baseline": "p256.scalarmult.slow", "values": "ratio"}, "safe fast slow w4 w10 small"),
        ({"baseline": "p256.scalarmult.w10", "values": "ratio"}, "safe fast slow w4 w10 small"),
    ],
)
def test_contests_stay_apart_and_what_may_not_rank_comes_last(request_, expected):
    assert order(MIXED, **request_) == expected.split()


@pytest.mark.parametrize("values", [None, "ratio"])
def test_a_baseline_lifts_no_provisional_row_above_a_ranked_one(values):
    request = {"curve": ["ted256189"], "operation": ["scalarmult"], "constant_time": False}
    table = table_of(
        recorded("all"), baseline="ted256189.scalarmult.baseline", values=values, **request
    )
    unranked = [cell.rank is None for cell in measured_cells(table).values()]
    assert unranked == sorted(unranked)
    assert set(unranked) == {False, True}


def test_only_scalar_multiplications_share_a_contest_across_curves():
    contests = [row.contest for row in table_of(MIXED).rows]
    assert contests == ["constant time", *["variable time"] * 4, "p256 mul: variable time"]
    sums = make_run(described("p256.add.a", 100), described("p384.add.a", 200))
    assert [cell.rank for cell in measured_cells(table_of(sums)).values()] == [1, 1]


def test_the_fullest_column_orders_the_rows_unless_another_is_chosen():
    zen = make_run(kernel("a", 300), kernel("b", 200))
    haswell = make_run(*map(kernel, "abc", (100, 200, 150)), processor=HASWELL)
    table = table_of(zen, haswell)
    first, second = (column.id for column in table.columns)
    assert (table.sort, order(zen, haswell)) == (second, list("acb"))
    assert order(zen, haswell, sort=first) == list("bac")
    unknown = table_of(zen, haswell, sort="gone")
    assert (unknown.sort, unknown.notes[0]) == (second, "No column has the id gone.")


def test_simulated_rows_are_ordered_by_their_own_column():
    run = make_run(*map(kernel, "xyz", (100, 200, 300)))
    run["results"] += [kernel("a", 900, **FPGA), kernel("b", 800, **FPGA)]
    assert order(run) == list("xyzba")


def test_rows_with_nothing_measured_end_the_table():
    run = make_run(make_result(TED), described("ted256189.add.x", 90))
    rows = table_of(run, curve=["ted256189"]).rows
    measured = [any(cell and not cell.published for cell in row.cells) for row in rows]
    assert measured == [True, True] + [False] * (len(rows) - 2) != [True, True]


def test_exports_keep_the_order():
    table = table_of(MIXED, descending=True)
    labels = [row.label for row in table.rows]
    assert [row["row"] for row in csv.DictReader(io.StringIO(FORMATS["csv"][1](table)))] == labels
    assert sorted(labels, key=FORMATS["markdown"][1](table).index) == labels
    names = [row[0].partition("^")[0] for row in rows_of(FORMATS["latex"][1](table))[1:] if row[1:]]
    assert [name.split()[-1] for name in names] == [
        each.split(".")[2].removeprefix("ext-") for each in labels
    ]


@pytest.mark.parametrize(
    ("results", "leaders"),
    [
        ([kernel("a", 900), kernel("b", 800), kernel("c", 950, curve="p384")], "bc"),
        ([kernel("a", 100, **BUSY), kernel("b", 200, **UNCHECKED), kernel("c", 900)], "c"),
        ([kernel("a", 900, **BUSY), kernel("b", 100, **BUSY)], ""),
        ([kernel("a", 900, **BUSY), kernel("b", 0, status="unsupported")], "a"),
        ([kernel("a", 900, **UNCHECKED)], ""),
        ([kernel("a", 900, clock="tsc", grade=None)], ""),
    ],
)
def test_a_curve_is_led_by_its_fastest_trusted_kernel_or_by_its_only_one(results, leaders):
    cells = measured_cells(table_of(make_run(*results))).values()
    assert sorted(cell.variant for cell in cells if cell.leads) == list(leaders)
