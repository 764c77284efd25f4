"""A table says what stands behind each claim of constant time, and gives sizes."""

import csv
import io
import json

import pytest

from curvebench.analysis.formats import FORMATS
from curvebench.analysis.regressions.checks import check_regressions
from curvebench.analysis.tables.compare import compare_records
from curvebench.protocol.tables import TableRequest
from curvebench.record import Run
from curvebench.record.profile import SIZES
from curvebench.terminal.changes_markdown import summary
from tests.support.records import make_result, make_run

CLAIMED = "p256.scalarmult.always-add"
TAINTED = {"method": "valgrind", "outcome": "passed"}


def run_of(sizes=(), **checks):
    result = make_result(CLAIMED)
    result["checks"] = result["checks"] | {"constant_time": None} | checks
    result["metrics"] = [
        {"name": name, "value": value, "unit": "x"}
        for name, value in zip(SIZES, sizes, strict=False)
    ]
    return Run.model_validate(make_run(result))


def export(run, format_, **options):
    return FORMATS[format_][1](compare_records(TableRequest(published=False, **options), [run]))


@pytest.mark.parametrize(
    ("check", "taint", "evidence", "words"),
    [
        (("trace", "passed"), TAINTED, "traced-and-tainted", "constant time (traced and taint-"),
        (("trace", "passed"), None, "traced", "constant time (traced)"),
        (("valgrind", "passed"), None, "tainted", "constant time (taint-checked)"),
        (("timing", "no-leak-found"), TAINTED, "timed", "claim (timing test only)"),
        (("timing", "inconclusive"), None, "inconclusive", "claim (test inconclusive)"),
        (("a guess", "passed"), None, "claimed", "claim (unchecked)"),
        (None, None, "claimed", "claim (unchecked)"),
        (("trace", "leak"), TAINTED, "", "variable time"),
    ],
)
def test_only_a_check_that_can_show_it_is_printed_as_constant_time(check, taint, evidence, words):
    run = run_of(constant_time=check and {"method": check[0], "outcome": check[1]}, taint=taint)
    for layout in ({}, {"rows": "curve"}, {"rows": "processor"}):
        for format_ in ("markdown", "latex"):
            text = export(run, format_, **layout)
            assert words in text
            assert ("constant time" in text) == words.startswith("constant time")
    [line] = csv.DictReader(io.StringIO(export(run, "csv")))
    assert line["timing_evidence"] == evidence


def test_sizes_are_in_every_export():
    run = run_of((2_559_375, 5926, 968))
    [line] = csv.DictReader(io.StringIO(export(run, "csv")))
    found = [float(line[name]) for name in ("instructions", "code_bytes", "stack_bytes")]
    assert found == [2_559_375, 5926, 968]
    assert json.loads(export(run, "bencher"))[CLAIMED]["code-bytes"] == {"value": 5926}
    words = "2,559,375 instructions, 5,926 B of code, 968 B of stack"
    assert words in export(run, "markdown", sizes=True)
    assert words not in export(run, "markdown")


def test_a_comparison_gives_the_change_in_instructions_exactly_and_only_if_both_have_them():
    before, after = run_of((1_000_000, 10, 10)), run_of((1_000_003, 10, 10))
    assert "| +3 (0.00%) |" in summary(check_regressions(before, after, 2))
    assert "| same |" in summary(check_regressions(before, before, 2))
    older = check_regressions(run_of(), after, 2)
    assert (older.metrics, "Instructions" in summary(older)) == ([], False)
