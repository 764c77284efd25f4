"""Runs that are linked to each other are judged as pairs."""

from uuid import uuid4

import pytest

from curvebench.analysis.regressions.checks import check_regressions
from tests.support.comparisons import RESULT_KINDS, records
from tests.support.linked import in_turns, linked_runs
from tests.support.records import JAC, TED, make_result, make_run

VERIFIED = make_result()["checks"]


def checked(name, outcome):
    return {"checks": VERIFIED | {name: {"method": "own", "outcome": outcome}}}


def check(*runs, threshold=0.5):
    return check_regressions(*records(*runs), threshold)


def verdicts(*runs):
    found = check(*runs)
    return found.verdict, {result.benchmark: result.verdict for result in found.results}


def slower_by_a_percent(**fields):
    return linked_runs([in_turns()], [in_turns(cycles=80_800, wobble=0.001, **fields)])


def test_pairs_resolve_a_change_that_the_drift_hides_from_separate_runs():
    runs = slower_by_a_percent()
    found = check(*runs)
    change = found.results[0].change
    assert (found.verdict, found.paired, change.pairs) == ("regression", True, 12)
    assert (change.percent, change.low, change.high) == pytest.approx((1, 0.899, 1.101))

    apart = check(*(run | {"link": None} for run in runs))
    assert (apart.verdict, apart.paired) == ("cannot-tell", False)
    assert apart.results[0].change.pairs is None


def test_either_order_works():
    [result] = check(*reversed(slower_by_a_percent())).results
    assert (result.verdict, result.change.pairs) == ("improvement", 12)
    assert result.change.percent == pytest.approx(100 / 1.01 - 100)


@pytest.mark.parametrize("change", [{"other": str(uuid4())}, {"role": "baseline"}])
def test_each_run_must_name_the_other(change):
    baseline, candidate = slower_by_a_percent()
    candidate["link"] |= change
    found = check(baseline, candidate)
    assert (found.paired, found.results[0].change.pairs) == (False, None)


def test_too_few_shared_turns_give_the_unpaired_estimate():
    runs = slower_by_a_percent(first_turn=6)
    found = check(*runs)
    assert found.paired
    assert found.results == check(*(run | {"link": None} for run in runs)).results


def test_contended_pairs_are_not_judged_and_each_advice_fits_its_command():
    runs = slower_by_a_percent(grade="contended")
    [result] = check(*runs).results
    assert (result.verdict, result.change.provisional) == ("contended", True)
    assert "--budget" in result.reason
    assert "--until-quiet" in check(*(run | {"link": None} for run in runs)).results[0].reason


@pytest.mark.parametrize(
    ("fields", "overall", "verdict"),
    [
        ({}, "no-regression", "new"),
        (RESULT_KINDS["contended"], "no-regression", "new"),
        (RESULT_KINDS["unverified"], "cannot-tell", "unverified"),
        ({"status": "build-failed"}, "cannot-tell", "failed"),
        (RESULT_KINDS["wrong"], "regression", "broken"),
        (RESULT_KINDS["crashed"], "regression", "broken"),
        (RESULT_KINDS["leak"], "regression", "broken"),
        (checked("conformance", "failed"), "regression", "broken"),
        (checked("timed_calls", "failed") | {"status": "wrong"}, "regression", "broken"),
    ],
)
def test_a_benchmark_that_only_the_candidate_has(fields, overall, verdict):
    runs = linked_runs([in_turns()], [in_turns(), make_result(JAC, **fields)])
    assert verdicts(*runs) == (overall, {TED: "no-regression", JAC: verdict})
    assert verdicts(*reversed(runs))[1][JAC] == "missing"
    assert verdicts(*(run | {"link": None} for run in runs))[1][JAC] == "no-baseline"


def test_a_retracted_candidate_has_nothing_new():
    baseline, candidate = linked_runs([in_turns()], [in_turns(), in_turns(JAC)])
    candidate["retraction"] = {"reason": "Turbo was on."}
    assert set(verdicts(baseline, candidate)[1].values()) == {"not-comparable"}


@pytest.mark.parametrize("name", ["constant_time", "conformance"])
def test_a_check_that_newly_fails(name):
    passing, failing = (in_turns(**checked(name, outcome)) for outcome in ("passed", "failed"))
    for before in (passing, in_turns(), make_result(status="build-failed")):
        assert verdicts(*linked_runs([before], [failing])) == ("regression", {TED: "broken"})
    assert verdicts(*linked_runs([failing], [failing]))[0] == "no-regression"
    assert verdicts(make_run(passing), make_run(failing))[0] == "regression"
    assert verdicts(make_run(in_turns()), make_run(failing))[1][TED] != "broken"


def test_a_kernel_that_was_nonconforming_already_passes_and_is_marked():
    result = in_turns(**checked("conformance", "failed"))
    found = check(*linked_runs([result], [result]))
    assert found.verdict == "no-regression"
    assert found.results[0].candidate.soundness.nonconforming
    assert found.notes == [f"Nonconforming, on cases that no honest party sends: {TED}."]
