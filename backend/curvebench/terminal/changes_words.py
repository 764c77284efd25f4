"""The wording of a check of two runs, alike in a terminal and in Markdown."""

import re
from collections.abc import Sequence

from curvebench.analysis.builds import toolchain_label
from curvebench.analysis.numbers import format_change, format_cycles
from curvebench.core.text import printable
from curvebench.protocol.regressions import Change, ResultPair, RunPair, RunRef, Side
from curvebench.protocol.results import Difference
from curvebench.record.profile import INSTRUCTIONS

_UNITS = {"tsc": " ticks", "unknown": " (unknown clock)", "simulated": " (simulated)"}
_HASH_DIGITS = 12


def describe_method(check: RunPair) -> str:
    method = f"Cycles are the {check.estimator} on both sides."
    if not check.paired:
        return method
    return (
        f"{method} The runs were launched in pairs, so a change is the median of the pairs' "
        "ratios, and not the quotient of the two figures."
    )


def toolchain_labels(results: Sequence[ResultPair]) -> dict[tuple[str, str], str]:
    """By benchmark and toolchain."""
    several = len({each.toolchain for each in results}) > 1
    return {
        (r.benchmark, r.toolchain): toolchain_label(
            r.toolchain, own_build=r.own_build, several=several
        )
        for r in results
    }


def describe_run(run: RunRef) -> str:
    revision = f", revision {run.revision}" if run.revision else ""
    return f"run {run.id} on {run.host.name}, {run.finished_at:%Y-%m-%d %H:%M} UTC{revision}"


def describe_side(side: Side | None) -> str:
    if side is None:
        return "none"
    if side.status != "ok":
        return side.status
    mark = " (nonconforming)" if side.soundness.nonconforming else ""
    return format_cycles(side.cycles) + _UNITS.get(side.clock or "", "") + mark


def describe_interval(change: Change | None) -> str:
    if change is None or change.low is None or change.high is None:
        return ""
    if change.low == change.high and not change.pairs:
        return "exact"
    return f"{format_change(change.low)} to {format_change(change.high)}"


def describe_pairs(change: Change | None) -> str:
    if change is None:
        return ""
    return str(change.pairs) if change.pairs else "unpaired"


def instruction_changes(check: RunPair) -> dict[tuple[str, str], str]:
    """By benchmark and toolchain. Exact, so a change that is too small for a percentage shows."""
    return {
        (each.benchmark, each.toolchain): _exactly(each.candidate - each.baseline, each.percent)
        for each in check.metrics
        if each.name == INSTRUCTIONS
        and each.baseline
        and each.candidate
        and each.percent is not None
    }


def _exactly(more: float, percent: float) -> str:
    return f"{round(more, 3):+,.12g} ({format_change(percent)})" if more else "same"


def describe_difference(difference: Difference) -> str:
    before, after = (
        re.sub(r"\b[0-9a-f]{64}\b", lambda digest: digest[0][:_HASH_DIGITS], value or "none")
        for value in (difference.baseline, difference.candidate)
    )
    return printable(f"{difference.name}: {before} -> {after}")


def describe_subject(result: ResultPair) -> str:
    label = toolchain_label(result.toolchain, own_build=result.own_build, several=True)
    return f"{result.benchmark} ({label})"
