"""The audit's reading of what a launch printed."""

from pathlib import Path

import pytest

from curvebench.core.catalogue import load_catalogue
from curvebench.core.resources import KERNELS
from curvebench_worker.failure import KernelError
from curvebench_worker.measure.audit import Audit
from curvebench_worker.measure.audit.trail import Kernel, Trail
from curvebench_worker.measure.known_answers import load_cases
from curvebench_worker.reference.models import all_models

ENTRY = load_catalogue().entries["fp256189.add.complete-cmov"]
KERNEL, FIRST, SEED = Kernel(Path("absent"), ENTRY, 96), load_cases(KERNELS, ENTRY)[-1], 5


def concluded(**trail):
    audit = Audit(FIRST, KERNEL)
    audit.note(SEED, {"output": FIRST.answer, **trail})
    return audit.conclude()


def test_a_launch_may_end_with_the_long_chain_of_a_warm_up():
    [inputs] = Trail(KERNEL, 1, SEED, False, b"", 2, [], []).fresh()
    samples = "".join(all_models()[KERNEL.model_name].answer(each, 4).hex() for each in inputs)
    check = concluded(calls=3, repeats=[4, 4, 100_000], outputs=samples + "00" * 96)
    assert check.outcome == "passed"


@pytest.mark.parametrize(
    "trail",
    [
        {},
        {"calls": 10**12, "repeats": [1, 1], "outputs": "00" * 192},
        {"calls": 1, "repeats": [1, 1], "outputs": "00" * 192},
        {"calls": 2, "repeats": [1, 1], "outputs": "00" * 191},
        {"calls": 2, "repeats": [1, 0], "outputs": "00" * 192},
        {"calls": 2, "repeats": [1, 1], "outputs": "zz" * 192},
    ],
)
def test_a_damaged_trail_costs_only_its_own_result(trail):
    with pytest.raises(KernelError, match="damaged the record of its calls"):
        concluded(**trail)
