"""Finds the measured ratio that tests a claimed one, or the reason why there is none."""

from collections.abc import Sequence

from curvebench.analysis.numbers import format_cycles
from curvebench.analysis.observations import (
    SAME_HAND_OFF,
    Estimate,
    estimate,
    hand_off,
    like_hand_off,
    threads,
    unit_of,
)
from curvebench.analysis.series import newest_together, shown
from curvebench.analysis.soundness import is_alarm, soundness
from curvebench.core.papers.models import ClaimedRatio
from curvebench.protocol.claims import MeasuredRatio
from curvebench.protocol.results import Observation

_ALARMS = {"wrong": "was last wrong", "crashed": "last crashed"}


def measure(ratio: ClaimedRatio, newest_first: Sequence[Observation]) -> MeasuredRatio | str:
    """From the results of one processor and toolchain. A string says why it is untested."""
    arms = newest_together(newest_first, ratio.benchmarks, _decides)
    if arms is None:
        return _obstacle(ratio.benchmarks, newest_first)
    costs = {id_: cost for id_, arm in arms.items() if (cost := hand_off(arm)) is not None}
    if not like_hand_off(arms.values()):
        recorded = ", ".join(
            f"{format_cycles(cost)} cycles for {id_}" for id_, cost in costs.items()
        )
        return (
            f"The threaded arms' hand-off must be recorded and agree within a factor of "
            f"{SAME_HAND_OFF}. Recorded: {recorded or 'none'}."
        )
    estimates = {id_: found for id_, arm in arms.items() if (found := estimate(arm))}
    of, to = (sorted(ids, key=lambda id_: estimates[id_].value) for ids in (ratio.of, ratio.to))
    quotient = _fastest([estimates[id_] for id_ in of]) / _fastest([estimates[id_] for id_ in to])
    first, second = arms[of[0]], arms[to[0]]
    notes = [
        f"A hand-off to a helper took {format_cycles(cost)} cycles in {id_}."
        for id_, cost in costs.items()
    ]
    if threads(first) != threads(second):
        notes.insert(0, f"Across thread counts: {threads(first)} against {threads(second)}.")
    return MeasuredRatio(
        ratio=quotient.value,
        low=quotient.low,
        high=quotient.high,
        numerator=of,
        denominator=to,
        numerator_cycles=estimates[of[0]].value,
        denominator_cycles=estimates[to[0]].value,
        hand_off=max(costs.values(), default=None),
        notes=notes,
        run_id=first.run_id,
        measured_at=first.measured_at,
        host=first.host,
        controls=first.controls,
    )


def _decides(result: Observation) -> bool:
    return soundness(result).trusted and unit_of(result) == "cycles"


def _fastest(candidates: list[Estimate]) -> Estimate:
    return Estimate(
        min(each.value for each in candidates),
        min(each.low for each in candidates),
        min(each.high for each in candidates),
    )


def _obstacle(benchmarks: list[str], newest_first: Sequence[Observation]) -> str:
    results = [result for result in newest_first if result.benchmark in benchmarks]
    current = shown(results)
    for result in current:
        if result.status == "wrong":
            return f"{result.benchmark} gave a wrong answer, which hides its earlier results."
    if missing := [id_ for id_ in benchmarks if all(r.benchmark != id_ for r in current)]:
        return f"Not measured: {', '.join(missing)}."
    decided = {result.benchmark for result in current if _decides(result)}
    for result in current:
        if result.benchmark not in decided:
            return _fault(result)
    alarms = [result for result in results if is_alarm(result)]
    since = f" since one {_ALARMS.get(alarms[0].status, 'last leaked')}" if alarms else ""
    return f"No single run{since} holds quiet results of {' and '.join(benchmarks)}."


def _fault(result: Observation) -> str:
    if result.status != "ok":
        return f"{result.benchmark} has the status {result.status}. {result.reason or ''}".strip()
    found = soundness(result)
    if found.provisional:
        return f"{result.benchmark} is contended, and a contended result decides nothing."
    if found.unverified:
        return f"{result.benchmark} is unverified: no known answer checked it."
    return f"{result.benchmark} is on the {result.clock} clock, not in core cycles."
