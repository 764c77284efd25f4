"""The rule's error rates, on simulated runs that vary as real ones do."""

import random
from collections import Counter

import pytest

from curvebench.analysis.regressions import rule
from curvebench.analysis.regressions.checks import check_regressions, check_rerun
from curvebench.record import Run
from tests.support.records import make_result, make_run

TRIALS = 200


@pytest.mark.parametrize(
    ("percent", "low", "high", "verdict"),
    [
        (0, -1, 1, "no-regression"),
        (1, 0, 2, "no-regression"),
        (1.1, 0.1, 2.1, "inconclusive"),
        (2, 1.5, 2.5, "inconclusive"),
        (3, 1.98, 4.04, "regression"),
        (3, 1, 5, "inconclusive"),
        (30, -5, 70, "inconclusive"),
        (0, -4, 4, "inconclusive"),
        (-3, -4, -2, "improvement"),
        (-3, -7, 1, "no-regression"),
        (-3, -9, 3, "inconclusive"),
    ],
)
def test_the_verdict_at_two_percent(percent, low, high, verdict):
    assert rule.judge(percent, low, high, 2)[0] == verdict


def test_a_threshold_below_the_noise_is_named_as_the_cause():
    assert "raise the threshold" in rule.judge(0, -1, 1, 0.5)[1]
    assert "raise the threshold" not in rule.judge(1.5, 0.5, 2.5, 2)[1]


@pytest.mark.parametrize(
    ("low", "high", "verdict"),
    [(-1, 1, "agrees"), (0.1, 2, "differs"), (-40, -20, "differs"), (-30, 5, "not-comparable")],
)
def test_a_rerun_agrees_only_on_a_narrow_interval(low, high, verdict):
    assert rule.agreement(low, high)[0] == verdict


def simulated_run(rng, cycles, between_runs, between_launches):
    """All launches share the run's offset, and one in sixteen has an unlucky layout."""
    level = cycles * rng.gauss(1, between_runs)
    launches = [
        level * rng.gauss(1, between_launches) * (rng.uniform(1.01, 1.21) if unlucky else 1)
        for unlucky in (rng.random() < 1 / 16 for _ in range(15))
    ]
    return Run.model_validate(make_run(make_result(samples=[[each] * 30 for each in launches])))


def verdicts(slowdown, between_runs=0.002, between_launches=0.002, judge=None):
    rng = random.Random(9)
    judge = judge or (lambda *runs: check_regressions(*runs, 2))
    return Counter(
        judge(
            simulated_run(rng, 80_000, between_runs, between_launches),
            simulated_run(rng, 80_000 * (1 + slowdown / 100), between_runs, between_launches),
        ).verdict
        for _ in range(TRIALS)
    )


def test_an_unchanged_kernel_passes_and_raises_no_regression():
    counts = verdicts(0)
    assert counts["regression"] == 0
    assert counts["no-regression"] >= 0.95 * TRIALS


def test_three_percent_is_caught_and_never_passes():
    counts = verdicts(3)
    assert counts["no-regression"] == 0
    assert counts["regression"] >= 0.95 * TRIALS


@pytest.mark.parametrize("noise", [(0.0008, 0.0001), (0.002, 0.03)])
def test_neither_error_is_frequent_at_the_edge_of_its_guarantee(noise):
    """Launches that agree closely are the hard case: they show nothing of the runs' offsets.

    Such kernels' runs have a standard deviation of about 0.08%, on Zen 5 as in tests/records.
    """
    assert verdicts(2, *noise)["no-regression"] <= 0.025 * TRIALS
    assert verdicts(1, *noise)["regression"] <= 0.025 * TRIALS


def test_a_rerun_allows_for_the_offset_between_runs():
    counts = verdicts(0, between_launches=0.0001, judge=lambda *runs: check_rerun(*runs, {}))
    assert counts["agrees"] >= 0.975 * TRIALS
