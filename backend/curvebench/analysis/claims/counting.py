"""The verdict on a ratio of steps. A count is exact, so it needs no run and has no tolerance."""

from curvebench.analysis.claims import rule
from curvebench.analysis.claims.schedules import count_steps, read_schedule
from curvebench.core.catalogue import load_catalogue
from curvebench.core.papers.models import ClaimedRatio, StepCounts
from curvebench.protocol.claims import CountedRatio


def count(ratio: ClaimedRatio, kind: str) -> CountedRatio:
    of, to = (_steps(benchmark)[kind] for benchmark in ratio.benchmarks)
    return CountedRatio(ratio=of / to, numerator_steps=of, denominator_steps=to)


def _steps(benchmark: str) -> dict[str, int]:
    """Of the schedule that the benchmark is compiled with."""
    processors = load_catalogue().entries[benchmark].recipe.defines["PROCESSORS"]
    return count_steps(read_schedule(int(processors)))


def judge_count(printed: StepCounts, counted: CountedRatio) -> tuple[rule.Outcome, str]:
    of, to = counted.numerator_steps, counted.denominator_steps
    if (of, to) == (printed.of, printed.to):
        return rule.HOLDS, "The schedules have exactly the steps that the paper prints."
    reason = (
        f"The schedules have {of} and {to} {printed.kind} steps, "
        f"but the paper prints {printed.of} and {printed.to}."
    )
    if of >= to:
        return rule.REVERSED if of > to else rule.NO_DIFFERENCE, reason
    return rule.STRONGER if of * printed.to < printed.of * to else rule.WEAKER, reason
