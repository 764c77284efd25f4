"""Where there is no reference, a kernel can still contradict itself. Agreement proves nothing."""

from collections.abc import Sequence
from itertools import pairwise

from curvebench.record import Check
from curvebench_worker.measure import harness
from curvebench_worker.measure.audit.trail import Call, Kernel, Trail, mismatch
from curvebench_worker.measure.known_answers import multiplies

_ENOUGH_CALLS = 512


def check_against_itself(kernel: Kernel, trails: Sequence[Trail]) -> Check:
    benchmark = kernel.entry.benchmark
    lacking = f"curvebench has no reference for {benchmark.operation} on {benchmark.curve}."
    calls, pairs = _sample(trails)
    if not calls:
        detail = f"{lacking} Its timed calls are chains, which were not checked."
        return Check(method="none", outcome="unverified", detail=detail)
    fault = _differs_when_repeated(kernel, calls)
    done = f"{len(calls):,} timed calls gave the same output in a new process"
    if multiplies(kernel.entry) and trails[0].start and pairs:
        fault = fault or _never_moves(kernel, calls) or _depends_on_order(kernel, pairs)
        done += ", and with their scalars in the other order"
    if fault:
        return Check(method="consistency", outcome="failed", count=len(calls), detail=fault)
    detail = f"{lacking} {done}, which does not show that they are right."
    return Check(method="consistency", outcome="unverified", count=len(calls), detail=detail)


def _sample(trails: Sequence[Trail]) -> tuple[list[Call], list[tuple[Call, Call]]]:
    """Calls of one step, and pairs of them in which the second took the first one's output."""
    calls: list[Call] = []
    pairs: list[tuple[Call, Call]] = []
    for trail in trails:
        for lane in trail.recorded():
            calls += [call for call in lane if call.steps == 1]
            pairs += [(a, b) for a, b in pairwise(lane) if a.steps == b.steps == 1]
        if len(calls) >= _ENOUGH_CALLS:
            break
    return calls, pairs


def _differs_when_repeated(kernel: Kernel, calls: Sequence[Call]) -> str | None:
    for call, again in zip(calls, kernel.answers([call.input for call in calls]), strict=True):
        if again != call.output.hex():
            return f"{mismatch(call, again)} The expected output is its own, when not timed."
    return None


def _never_moves(kernel: Kernel, calls: Sequence[Call]) -> str | None:
    if all(call.output.startswith(call.input[kernel.fresh_bytes :]) for call in calls):
        return "Its timed calls gave back their point unchanged, whatever the scalar."
    return None


def _depends_on_order(kernel: Kernel, pairs: Sequence[tuple[Call, Call]]) -> str | None:
    size = kernel.fresh_bytes
    halfway = kernel.answers([second.input[:size] + first.input[size:] for first, second in pairs])
    inputs = [
        first.input[:size].hex() + point[: 2 * (len(first.input) - size)]
        for (first, _), point in zip(pairs, halfway, strict=True)
    ]
    for (_, second), got in zip(pairs, harness.evaluate(kernel.program, inputs), strict=True):
        if got != second.output.hex():
            return (
                f"A timed call was wrong: {second.place} and the one before it gave another "
                f"point than the same two scalars in the other order."
            )
    return None
