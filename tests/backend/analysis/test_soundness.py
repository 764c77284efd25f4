"""Every reader of a result comes to the same conclusion about it."""

import json

import pytest

from curvebench.analysis.claims.verdicts import judge_all
from curvebench.analysis.formats import FORMATS
from curvebench.analysis.observations import observe
from curvebench.analysis.regressions.checks import check_regressions
from curvebench.analysis.soundness import soundness
from curvebench.core.papers import published_claims
from tests.support.comparisons import (
    MERGED,
    RESULT_KINDS,
    UNSCHEDULED,
    measured_cells,
    on_day,
    records,
    table_of,
)
from tests.support.records import make_result

TRUSTED = {"sound", "leak", "failed-check"}
ALARMS = {"wrong", "crashed", "leak", "failed-check", "contended-leak", "unverified-leak"}


def both_arms(day, kind="sound", cycles=800):
    return on_day(
        day, make_result(MERGED, cycles, **RESULT_KINDS[kind]), make_result(UNSCHEDULED, 1000)
    )


def measured_ratios(*runs):
    claims = judge_all(published_claims(), observe(records(*runs)))
    ratios = (ratio for claim in claims for ratio in claim.ratios)
    tested = [ratio for ratio in ratios if set(ratio.benchmarks) == {MERGED, UNSCHEDULED}]
    assert tested
    return {ratio.measured and ratio.measured.numerator_cycles for ratio in tested}


@pytest.mark.parametrize("kind", RESULT_KINDS)
def test_only_a_trusted_result_ranks_decides_a_claim_or_passes_a_check(kind):
    run, trusted = both_arms(1, kind), kind in TRUSTED
    [record] = records(run)
    table = table_of(run, baseline=UNSCHEDULED)
    cell = measured_cells(table)[MERGED]
    assert soundness(record.results[0]).trusted == cell.trusted == trusted
    assert (cell.rank is not None) == trusted
    assert bool(cell.ratio and cell.ratio.distinguishable) == trusted
    assert measured_ratios(run) == {800 if trusted else None}
    assert (check_regressions(record, record, 2).verdict == "no-regression") == trusted
    assert ("core-cycles" in json.loads(FORMATS["bencher"][1](table))[MERGED]) == trusted


@pytest.mark.parametrize("kind", RESULT_KINDS)
def test_a_later_result_displaces_a_trusted_one_if_it_is_trusted_or_bad_news(kind):
    earlier, later = both_arms(1), both_arms(2, kind, cycles=700)
    displaces = kind in TRUSTED | ALARMS
    cell = measured_cells(table_of(earlier, later))[MERGED]
    assert str(cell.run_id) == (later if displaces else earlier)["id"]
    expected = 700 if kind in TRUSTED else None if displaces else 800
    assert measured_ratios(earlier, later) == {expected}


@pytest.mark.parametrize("kind", sorted(ALARMS))
def test_a_regression_check_calls_each_alarm_broken(kind):
    clean = RESULT_KINDS["leak"]["checks"] | {
        "constant_time": {"method": "valgrind", "outcome": "passed"}
    }
    baseline = on_day(1, make_result(MERGED, 800, checks=clean))
    check = check_regressions(*records(baseline, both_arms(2, kind)), 2, [MERGED])
    assert [(each.verdict, each.passes) for each in check.results] == [("broken", False)]
