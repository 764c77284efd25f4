"""The audit of timed calls raises no false alarm on any kernel of the catalogue."""

import os

import pytest

from curvebench.core.operations import is_whole
from tests.kernels.checks import ENTRIES, each_of
from tests.support.audits import audited


@each_of(ENTRIES.values())
def test_its_timed_calls_pass_the_audit(build, entry):
    if len(os.sched_getaffinity(0)) < entry.benchmark.threads:
        pytest.skip(f"it needs {entry.benchmark.threads} cores")
    check = audited(build(entry, "gcc"), entry, launches=2, samples=4)
    assert check.outcome == "passed", check.detail
    assert check.method == ("reference" if is_whole(entry.benchmark.operation) else "model")
