import random

import pytest

from curvebench_worker.inside import tracing
from curvebench_worker.measure.harness import Sample
from curvebench_worker.measure.leak_timing import judge_timings
from tests.support.kernel_trees import run_on


def check_of(bench, id_):
    [result] = run_on(bench, id_, budget=0).results
    assert result.status == "ok"
    return result.checks.constant_time


def test_only_a_claim_is_checked(bench):
    assert check_of(bench, "toy.scalarmult.plain") is None
    check = check_of(bench, "toy.scalarmult.constant")
    assert (check.method, check.outcome) == ("trace", "passed")


@pytest.mark.parametrize("id_", ["ted256189.scalarmult.boastful", "ted256189.scalarmult.hiding"])
def test_a_variable_time_kernel_is_found_with_valgrind_or_without(bench, id_):
    check = check_of(bench, id_)
    assert (check.method, check.outcome) == ("trace", "leak")


def test_the_timing_test_finds_it_too(bench, tmp_path, monkeypatch):
    monkeypatch.setattr(tracing, "MOST_STEPS", 1000)
    bench.settings.cache_dir = tmp_path
    check = check_of(bench, "ted256189.scalarmult.hiding")
    assert (check.method, check.outcome) == ("timing", "leak")
    assert check.count >= 2000
    assert "limit on a trace's steps. It hides." in check.detail


def test_the_trace_serves_where_valgrind_lacks_an_instruction(bench):
    check = check_of(bench, "toy.scalarmult.beyond-valgrind")
    assert (check.method, check.outcome) == ("trace", "passed")
    assert "lacks its instructions" in check.detail


@pytest.mark.parametrize(
    ("leak", "samples", "quiet", "outcome"),
    [
        (0, 1000, True, "no-leak-found"),
        (0, 1000, False, "inconclusive"),
        (0, 100, True, "inconclusive"),
        (0, 0, True, "inconclusive"),
        (25, 1000, True, "inconclusive"),
        (80, 1000, True, "leak"),
        (-80, 1000, False, "leak"),
    ],
)
def test_verdicts_under_layout_shifts_and_interrupts(leak, samples, quiet, outcome):
    rng = random.Random(0)

    def sample(layout):
        fixed, interrupt = rng.random() < 0.5, 1e6 * (rng.random() < 0.02)
        return Sample(rng.gauss(layout, 100) + leak * fixed + interrupt, 0, 0, 0, fixed)

    launches = [[sample(layout) for _ in range(samples)] for layout in (1e5, 1.2e5, 0.9e5)]
    check = judge_timings(launches, "Because.", quiet=quiet)
    assert (check.outcome, check.count) == (outcome, 3 * samples)
