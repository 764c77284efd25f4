from datetime import datetime
from typing import Annotated, Literal
from uuid import UUID

from pydantic import Field

from curvebench.protocol.bodies import ResponseBody
from curvebench.protocol.hosts import HostRef
from curvebench.protocol.processors import NamedProcessor
from curvebench.protocol.results import Difference, Soundness
from curvebench.record.fields import Clock, Grade, Status

DEFAULT_THRESHOLD = 2.0
MAX_THRESHOLD = 1000

Threshold = Annotated[float, Field(ge=0, le=MAX_THRESHOLD, allow_inf_nan=False)]

Obstacle = Literal[
    "broken", "missing", "no-baseline", "failed", "not-comparable", "too-few-samples", "contended"
]
ResultVerdict = Literal[
    "regression", "no-regression", "improvement", "inconclusive", "unverified", "new", Obstacle
]
RunVerdict = Literal["regression", "no-regression", "cannot-tell"]
Agreement = Literal["agrees", "differs", "not-comparable"]


class RunRef(ResponseBody):
    id: UUID
    host: HostRef
    processor: NamedProcessor
    revision: str | None
    finished_at: datetime


class Side(ResponseBody):
    """A result as its run states it."""

    status: Status
    cycles: float | None
    low: float | None
    high: float | None
    clock: Clock | None
    grade: Grade | None
    soundness: Soundness


class Change(ResponseBody):
    """In percent of the baseline. Above zero is slower."""

    percent: float
    low: float | None
    high: float | None
    provisional: bool = Field(False, description="It is shown, and could not be judged.")
    pairs: int | None = Field(
        None,
        description="Set where the change is the median of the ratios of this many pairs of "
        "launches, and not the quotient of the two figures.",
    )


class MetricChange(ResponseBody):
    """A figure other than cycles, such as a size. It is shown, and not judged."""

    benchmark: str
    toolchain: str
    name: str
    baseline: float | None
    baseline_unit: str | None
    candidate: float | None
    candidate_unit: str | None
    percent: float | None
    reason: str | None = Field(description="Why there is no `percent`.")


class ResultPair(ResponseBody):
    benchmark: str
    toolchain: str
    baseline: Side | None
    candidate: Side | None
    change: Change | None
    passes: bool = Field(description="Its verdict lets the whole check pass.")
    reason: str
    build: list[Difference]
    own_build: bool = Field(False, description="Its project built it, and not the toolchain.")


class ResultCheck(ResultPair):
    verdict: ResultVerdict


class ResultAgreement(ResultPair):
    verdict: Agreement


class RunPair(ResponseBody):
    baseline: RunRef
    candidate: RunRef
    estimator: Literal["median of launch medians"] = "median of launch medians"
    paired: bool = Field(
        False, description="The runs are linked to each other, as `curvebench ab` writes them."
    )
    environment: list[Difference]
    metrics: list[MetricChange]
    notes: list[str]


class RegressionCheck(RunPair):
    verdict: RunVerdict
    reason: str
    threshold: float = Field(description="In percent.")
    results: list[ResultCheck] = Field(description="Regressions first, then the largest change.")


class RerunCheck(RunPair):
    verdict: Agreement
    reason: str
    results: list[ResultAgreement]
