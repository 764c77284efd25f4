"""Matches two runs' results, and finds each pair's change or what stands in its way."""

from collections.abc import Iterator, Sequence
from math import isfinite
from typing import NamedTuple

from curvebench.analysis.observations import alike, entry_of, estimate, hand_off, threads
from curvebench.analysis.regressions.outlines import Outline
from curvebench.analysis.soundness import soundness
from curvebench.core import names
from curvebench.protocol.regressions import Change, Obstacle
from curvebench.protocol.results import Observation
from curvebench.record import Environment, statistics
from curvebench.record.fields import CORE_CYCLE_CLOCKS

Roles = tuple[str, str]
"""What messages call the earlier run and the later."""

_KINDS = {
    "threads": "thread count",
    "batch": "batch size",
    "measures": "timing of latency or throughput",
    "constant_time": "claim of constant time",
}


class Arm(NamedTuple):
    role: str
    retracted: bool
    result: Observation
    launch_sizes: list[int]


class Pair(NamedTuple):
    benchmark: str
    toolchain: str
    baseline: Arm | None
    candidate: Arm | None
    unlike_conditions: str | None
    """Why no timing of one run compares with the other's."""


class Finding(NamedTuple):
    """Without an obstacle, there is a change with an interval."""

    change: Change | None
    obstacle: Obstacle | None = None
    reason: str = ""


def pair_up(
    baseline: Outline, candidate: Outline, roles: Roles, patterns: Sequence[str]
) -> list[Pair]:
    """Every result of either run, or those whose benchmark matches a pattern."""
    before, after = _arms(baseline, roles[0]), _arms(candidate, roles[1])
    keys = list(before | after)
    chosen = set(names.expand(patterns or ["*"], {benchmark for benchmark, _ in keys}))
    environments = baseline.header.environment, candidate.header.environment
    unlike = next(_unlike_conditions(*environments, roles), None)
    return [Pair(*key, before.get(key), after.get(key), unlike) for key in keys if key[0] in chosen]


def _arms(run: Outline, role: str) -> dict[tuple[str, str], Arm]:
    return {
        (result.benchmark, result.toolchain): Arm(role, run.retracted, result, sizes)
        for result, sizes in run.results
    }


def examine(pair: Pair) -> Finding:
    before, after = pair.baseline, pair.candidate
    if before is None:
        reason = f"The baseline does not have it under the toolchain {pair.toolchain!r}."
        return Finding(None, "no-baseline", reason)
    if after is None:
        reason = f"The candidate does not have it under the toolchain {pair.toolchain!r}."
        return Finding(None, "missing", reason)
    for arm in (before, after):
        if arm.retracted:
            return Finding(None, "not-comparable", f"The {arm.role} is retracted.")
        if arm.result.imported:
            return Finding(None, "not-comparable", f"The {arm.role} is imported, not measured.")
    was, now = soundness(before.result), soundness(after.result)
    if before.result.status == "ok" and now.broken:
        return Finding(None, "broken", _status(after))
    for arm in (after, before):
        if arm.result.status != "ok":
            return Finding(None, "failed", _status(arm))
    if now.leak and before.result.checks.constant_time and not was.leak:
        return Finding(None, "broken", f"Only the {after.role} fails its constant-time check.")
    if mismatch := next(_mismatches(before, after, pair.unlike_conditions), None):
        return Finding(None, "not-comparable", mismatch)
    if (change := _change(before, after)) is None:
        return Finding(None, "not-comparable", "The ratio of the two figures is out of range.")
    if doubt := next(_doubts(before, after), None):
        change.provisional = True
        return Finding(change, *doubt)
    return Finding(change)


def percent_change(before: float, after: float) -> float | None:
    """None where it is undefined. Rounded, so that 100 to 102 is not above 2%."""
    if before == after:
        return 0
    if before == 0:
        return None
    percent = (after - before) / abs(before) * 100
    return round(percent, 9) if isfinite(percent) else None


def _status(arm: Arm) -> str:
    return f"The {arm.role} has the status {arm.result.status}. {arm.result.reason or ''}".strip()


def _mismatches(before: Arm, after: Arm, conditions: str | None) -> Iterator[str]:
    """Why a ratio of the two figures would say nothing about the code."""
    clock, other = before.result.clock, after.result.clock
    if clock != other:
        yield f"The clocks differ: {clock} and {other}."
    if clock == "unknown":
        yield "It is not known what either clock counted."
    verified = [arm for arm in (before, after) if not soundness(arm.result).unverified]
    if len(verified) == 1:
        yield f"Only the {verified[0].role} was checked against known answers."
    old, new = entry_of(before.result), entry_of(after.result)
    if old and new and old is not new:
        for field, name in _KINDS.items():
            if getattr(old, field) != getattr(new, field):
                yield f"The benchmark's {name} has changed."
    # A simulated core takes the same cycles on any host.
    if clock == "simulated":
        return
    if bool(before.launch_sizes) != bool(after.launch_sizes):
        yield "Only one figure comes with samples, so the two may be different statistics."
    if conditions:
        yield conditions
    if threads(before.result) > 1 and not alike(
        hand_off(before.result) or None, hand_off(after.result) or None
    ):
        yield "The two did not pay a like hand-off between threads. Measure again."


def _unlike_conditions(old: Environment, new: Environment, roles: Roles) -> Iterator[str]:
    if old.processor.key != new.processor.key:
        yield f"The processors differ: {old.processor.key} and {new.processor.key}."
    for name, one, other in (
        ("Turbo", old.controls.turbo, new.controls.turbo),
        ("SMT", old.controls.smt, new.controls.smt),
    ):
        if one.before != one.after or other.before != other.after:
            yield f"{name} changed while a run was measuring."
        if one.found != other.found:
            yield f"{name} was {one.found} in one run and {other.found} in the other."
    for role, environment in zip(roles, (old, new), strict=True):
        if environment.invalidated:
            yield f"The {role} is invalidated. {environment.invalidated}"


def _change(before: Arm, after: Arm) -> Change | None:
    assert before.result.cycles
    assert after.result.cycles
    if (percent := percent_change(before.result.cycles, after.result.cycles)) is None:
        return None
    old, new = estimate(before.result), estimate(after.result)
    if not (old and new):
        return Change(percent=percent, low=None, high=None)
    ratio = new / old
    low, high = percent_change(1, ratio.low), percent_change(1, ratio.high)
    return None if high is None else Change(percent=percent, low=low, high=high)


def _doubts(*arms: Arm) -> Iterator[tuple[Obstacle, str]]:
    """Why a change can be shown, but not judged."""
    for arm in arms:
        result = arm.result
        if result.clock == "simulated":
            continue
        if not statistics.sizes_are_enough(arm.launch_sizes):
            graded = " and is contended" if soundness(result).provisional else ""
            needed = f"{statistics.MIN_LAUNCHES} launches of {statistics.MIN_SAMPLES} samples"
            yield (
                "too-few-samples",
                f"The {arm.role} has too few samples{graded}: it takes {needed}.",
            )
        if result.clock not in CORE_CYCLE_CLOCKS:
            yield "not-comparable", "Ticks of the TSC are not core cycles, and are not graded."
        if soundness(result).provisional:
            yield (
                "contended",
                (
                    f"The {arm.role} is contended. Stop other work or raise the budget, "
                    "and measure again."
                ),
            )
