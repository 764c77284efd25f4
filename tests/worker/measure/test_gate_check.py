"""The gate's trial on the host."""

import pytest

from curvebench_worker.measure import harness
from curvebench_worker.measure.gate_check import judge_gate
from curvebench_worker.measure.harness import Sample
from tests.support.kernel_trees import run_on
from tests.worker.fakes import launch


def beside(passed, rejected):
    samples = [[Sample(cycles, 0, 0, 0) for cycles in each] for each in (passed, rejected)]
    return launch().model_copy(update=dict(zip(("passed", "rejected"), samples, strict=True)))


@pytest.mark.parametrize(
    ("passed", "rejected", "outcome", "gated"),
    [
        ([1002] * 60, [1400] * 190, "passed", 0.2),
        ([1400] * 5, [1400] * 250, "passed", None),
        ([1000] * 60 + [1150] * 190, [], "failed", 15),
        ([1000] * 250, [], "inconclusive", 0),
        ([], [], "inconclusive", None),
    ],
)
def test_the_gate_must_keep_out_a_disturbance_that_was_real(passed, rejected, outcome, gated):
    check = judge_gate([Sample(1000, 0, 0, 0)] * 60, beside(passed, rejected), on_sibling=False)
    assert (check.outcome, check.gated) == (outcome, gated)


@pytest.mark.parametrize("is_blind", [False, True])
def test_a_gate_that_fails_its_trial_grades_nothing(bench, monkeypatch, is_blind):
    real = harness.launch

    def on_a_quiet_host(program, **options):
        """The real programs run, and their readings are replaced."""
        trail = real(program, **options | {"wait": 0, "patience": 0}).trail
        if options["samples"] <= 64:
            return launch(floor=2000, trail=trail)
        return launch(1200, passed=200) if is_blind else launch(passed=50, rejected=150)

    monkeypatch.setattr(harness, "launch", on_a_quiet_host)
    record = run_on(bench, "toy.scalarmult.plain", budget=10)
    probes, [result] = record.environment.probes, record.results
    if is_blind:
        assert (probes.validated, probes.gate_check.outcome) == (False, "failed")
        assert (result.grade, result.reason[:25]) == ("contended", "The gate failed its check")
    else:
        assert (probes.validated, probes.gate_check.outcome) == (True, "passed")
        assert result.grade == "quiet"
