"""Matches two runs' results, and finds each pair's change or what stands in its way."""

from collections.abc import Iterator, Sequence
from math import isfinite
from typing import NamedTuple

from curvebench.analysis.changes import split_otherwise
from curvebench.analysis.observations import Estimate, alike, entry_of, estimate, threads
from curvebench.analysis.pairing import paired_ratio
from curvebench.analysis.regressions.outlines import Outline, are_linked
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
    linked: bool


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
    linked = are_linked(baseline.header, candidate.header)
    return [
        Pair(*key, before.get(key), after.get(key), unlike, linked)
        for key in keys
        if key[0] in chosen
    ]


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
    if finding := _unfit(before, after, linked=pair.linked):
        return finding
    if mismatch := next(_mismatches(before, after, pair.unlike_conditions), None):
        return Finding(None, "not-comparable", mismatch)
    if (change := _change(before, after, linked=pair.linked)) is None:
        return Finding(None, "not-comparable", "The ratio of the two figures is out of range.")
    if doubt := next(_doubts(before, after, linked=pair.linked), None):
        change.provisional = True
        return Finding(change, *doubt)
    return Finding(change)


def examine_new(arm: Arm) -> Finding | None:
    """What is amiss with a result that only the candidate of two linked runs has."""
    return _unfit(None, arm, linked=True)


def _unfit(before: Arm | None, after: Arm, *, linked: bool) -> Finding | None:
    """What rules a result out, whatever its cycles."""
    arms = [before, after] if before else [after]
    for arm in arms:
        if arm.retracted:
            return Finding(None, "not-comparable", f"The {arm.role} is retracted.")
        if arm.result.imported:
            return Finding(None, "not-comparable", f"The {arm.role} is imported, not measured.")
    # Linked runs met the same checks. Other baselines may never have met the one that now fails.
    had = _faults(before) if before else {}
    for kind, reason in _faults(after).items():
        if kind not in had and (linked or (before and _was_tried(kind, before, after))):
            return Finding(None, "broken", reason)
    for arm in reversed(arms):
        if arm.result.status != "ok":
            return Finding(None, "failed", _status(arm))
    return None


def _faults(arm: Arm) -> dict[str, str]:
    """The status, and each check by its field, where that is bad news about the code."""
    found, checks = soundness(arm.result), arm.result.checks
    faults = {"status": _status(arm)} if found.broken else {}
    if found.leak:
        where = checks.constant_time.detail if checks.leak and checks.constant_time else ""
        faults["constant_time"] = (
            f"Only the {arm.role} fails its constant-time check. {where}".strip()
        )
    if found.nonconforming and checks.conformance:
        detail = checks.conformance.detail or ""
        faults["conformance"] = f"Only the {arm.role} fails its conformance check. {detail}".strip()
    return faults


def _was_tried(kind: str, before: Arm, after: Arm) -> bool:
    if before.result.status != "ok":
        return False
    return kind == "status" or bool(
        after.result.status == "ok" and getattr(before.result.checks, kind)
    )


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
        before.result.hand_off or None, after.result.hand_off or None
    ):
        yield "The two did not pay a like hand-off between threads. Measure again."
    if split_otherwise(before.result, after.result):
        yield "The source is the same, but each run chose another split between its threads."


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


def _change(before: Arm, after: Arm, *, linked: bool) -> Change | None:
    assert before.result.cycles
    assert after.result.cycles
    if (percent := percent_change(before.result.cycles, after.result.cycles)) is None:
        return None
    if linked and (paired := paired_ratio(after.result, before.result)):
        median = percent_change(1, paired.estimate.value)
        return None if median is None else _within(median, paired.estimate, paired.pairs)
    old, new = estimate(before.result), estimate(after.result)
    if not (old and new):
        return Change(percent=percent, low=None, high=None)
    return _within(percent, new.change_from(old))


def _within(percent: float, ratio: Estimate, pairs: int | None = None) -> Change | None:
    low, high = percent_change(1, ratio.low), percent_change(1, ratio.high)
    return None if high is None else Change(percent=percent, low=low, high=high, pairs=pairs)


def _doubts(*arms: Arm, linked: bool) -> Iterator[tuple[Obstacle, str]]:
    """Why a change can be shown, but not judged."""
    remedy = "a larger --budget" if linked else "--until-quiet"
    advice = f"Stop other work, or measure again with {remedy}."
    for arm in arms:
        result = arm.result
        if result.clock == "simulated":
            continue
        if not statistics.sizes_are_enough(arm.launch_sizes):
            contended = soundness(result).provisional
            graded, then = (" and is contended", f" {advice}") if contended else ("", "")
            needed = f"{statistics.MIN_LAUNCHES} launches of {statistics.MIN_SAMPLES} samples"
            yield (
                "too-few-samples",
                f"The {arm.role} has too few samples{graded}: it takes {needed}.{then}",
            )
        if result.clock not in CORE_CYCLE_CLOCKS:
            yield "not-comparable", "Ticks of the TSC are not core cycles, and are not graded."
        if soundness(result).provisional:
            yield "contended", f"The {arm.role} is contended. {advice}"
