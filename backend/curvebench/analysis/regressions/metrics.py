"""Changes in figures other than cycles, such as sizes. They are shown, and not judged."""

from collections.abc import Iterable

from curvebench.analysis.regressions.pairs import Pair, percent_change
from curvebench.protocol.regressions import MetricChange
from curvebench.record import Metric
from curvebench.record.profile import SIZES


def metric_changes(pairs: Iterable[Pair]) -> list[MetricChange]:
    """The largest change first, and those that have none last."""
    changes = []
    for pair in pairs:
        if not any(arm and arm.result.metrics for arm in (pair.baseline, pair.candidate)):
            continue
        before, after = (
            {metric.name: metric for metric in arm.result.metrics} if arm else {}
            for arm in (pair.baseline, pair.candidate)
        )
        # The hand-off describes the host, not the kernel.
        names = [name for name in before | after if name != "hand-off"]
        # An older record has no sizes, which says nothing of its code.
        for name in (
            each for each in names if each not in SIZES or (each in before and each in after)
        ):
            changes.append(_metric_change(pair, name, before.get(name), after.get(name)))
    return sorted(changes, key=lambda each: (each.percent is None, -(each.percent or 0)))


def _metric_change(pair: Pair, name: str, old: Metric | None, new: Metric | None) -> MetricChange:
    percent = None
    if old is None:
        reason = "no baseline"
    elif new is None:
        reason = "missing"
    elif old.unit != new.unit:
        reason = "the units differ"
    else:
        percent = percent_change(old.value, new.value)
        reason = "undefined"
    return MetricChange(
        benchmark=pair.benchmark,
        toolchain=pair.toolchain,
        name=name,
        baseline=old.value if old else None,
        baseline_unit=old.unit if old else None,
        candidate=new.value if new else None,
        candidate_unit=new.unit if new else None,
        percent=percent,
        reason=reason if percent is None else None,
    )
