"""Checks some timed calls of a field or point operation, each through its whole chain."""

import time
from collections.abc import Iterator, Sequence
from statistics import multimode

from curvebench.record import Check
from curvebench_worker.measure.audit.trail import Call, Kernel, Trail, calls_in, mismatch
from curvebench_worker.reference.models import Model, all_models

# A call is up to thousands of operations, which take the model some thousand times as long.
_SECONDS = 0.01
_MOST_STEPS = 4096


def check_against_model(kernel: Kernel, trails: Sequence[Trail]) -> Check:
    model, count = all_models()[kernel.model_name], 0
    end = time.thread_time() + _SECONDS
    for call in _newest_first(trails):
        if call.steps > _MOST_STEPS:
            return _by_one_step(
                kernel, model, call, f"Its {call.steps} steps are too many to follow."
            )
        if (expected := _answer(model, call.input, call.steps)) != call.output.hex():
            detail = mismatch(call, expected)
            if kernel.entry.is_ours or call.steps == 1:
                return Check(method="model", outcome="failed", count=count + 1, detail=detail)
            # The known answers define one step. Other people's chains may go on in another way.
            return _by_one_step(kernel, model, call, "Its longer chains are not the model's.")
        count += 1
        if count >= kernel.lanes and time.thread_time() > end:
            break
    if not count:
        return Check(method="model", outcome="unverified", detail="No timed call was recorded.")
    detail = f"A sample: {count:,} of its {calls_in(trails):,} calls."
    return Check(method="model", outcome="passed", count=count, detail=detail)


def _newest_first(trails: Sequence[Trail]) -> Iterator[Call]:
    """Those as long as a sample. A warm-up, which can come at any time, has one far longer."""
    for trail in reversed(trails):
        steps = min(multimode(trail.repeats))
        for of_each_lane in reversed(list(zip(*trail.recorded(), strict=True))):
            yield from (call for call in of_each_lane if call.steps == steps)


def _answer(model: Model, given: bytes, steps: int) -> str:
    try:
        return model.answer(given, steps).hex()
    except ValueError:
        return "a refusal, since the call before it gave no valid point"


def _by_one_step(kernel: Kernel, model: Model, call: Call, why: str) -> Check:
    [got], expected = kernel.answers([call.input]), _answer(model, call.input, 1)
    if got == expected:
        detail = f"Its timed calls were not checked. {why} One step from a timed input was right."
        return Check(method="model", outcome="unverified", detail=detail)
    detail = f"It is wrong on the input of {call.place}: expected {expected}, got {got}."
    return Check(method="model", outcome="failed", count=1, detail=detail)
