"""Checks the timed calls of a scheme's operation, each on its own."""

from collections.abc import Sequence
from itertools import islice

from curvebench.core.operations import OPERATIONS
from curvebench.record import Check
from curvebench_worker.measure.audit.trail import Kernel, Trail, calls_in, mismatch

# A fault in one output of 64 escapes so many with probability 0.03%.
_EXAMINED_CALLS = 512


def check_against_scheme(kernel: Kernel, trails: Sequence[Trail]) -> Check:
    assert kernel.exam
    total, count = calls_in(trails), 0
    if not OPERATIONS[kernel.entry.benchmark.operation].output:
        # Every input was valid, and a launch ends at the first that is refused.
        return Check(method="reference", outcome="passed", count=total)
    calls = (call for trail in reversed(trails) for lane in trail.recorded() for call in lane)
    for count, call in enumerate(islice(calls, _EXAMINED_CALLS), 1):
        case = kernel.exam.case(call.input[: kernel.fresh_bytes], call.supplied)
        if not case.is_met_by(call.output.hex()):
            detail = mismatch(call, case.expected)
            return Check(method="reference", outcome="failed", count=count, detail=detail)
    share = f"A sample: {count:,} of its {total:,} calls." if count < total else None
    return Check(method="reference", outcome="passed", count=count, detail=share)
