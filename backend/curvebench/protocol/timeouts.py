"""The time limits of a job, which its worker and the server both enforce."""

from typing import Annotated

from pydantic import Field

from curvebench.record.fields import Number

Timeout = Annotated[Number, Field(gt=0, le=30 * 86_400)]

DEFAULT_BENCHMARK_TIMEOUT = 30.0
_SECONDS_PER_JOB, _SECONDS_PER_RESULT = 3600, 60


def default_timeout(budget: float, results: int) -> float:
    """Generous, since it is there to free a queue and a job that meets it stores nothing."""
    return budget + _SECONDS_PER_JOB + _SECONDS_PER_RESULT * results


def overdue_reason(timeout: float, stage: str | None) -> str:
    during = f" while {stage}" if stage else ""
    return (
        f"The job reached its time-out of {timeout:g} s{during}. "
        "Give it a longer `timeout`, or fewer benchmarks."
    )
