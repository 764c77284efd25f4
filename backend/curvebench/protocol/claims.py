from datetime import datetime
from typing import Literal
from uuid import UUID

from pydantic import Field

from curvebench.core.papers.models import Basis, Expectation, PaperRatio
from curvebench.protocol.bodies import ResponseBody
from curvebench.protocol.hosts import HostRef
from curvebench.protocol.processors import NamedProcessor
from curvebench.protocol.results import FoundControls

Verdict = Literal["holds", "stronger", "weaker", "reversed", "no-difference", "untested"]
Relation = Literal["reproduction", "transfer"]


class PublishedRange(ResponseBody):
    """The range that a measured ratio is judged against."""

    low: float
    high: float
    values: list[PaperRatio] = Field(description="Those that the range spans.")


class MeasuredRatio(ResponseBody):
    ratio: float
    low: float = Field(description="The interval, widened to the kernels' own noise.")
    high: float
    numerator: list[str] = Field(description="The one divided, then any that it was faster than.")
    denominator: list[str]
    numerator_cycles: float
    denominator_cycles: float
    hand_off: float | None = Field(description="Cycles to a helper thread and back, if any.")
    notes: list[str] = Field(description="Such as that the ratio crosses thread counts.")
    run_id: UUID
    measured_at: datetime
    host: HostRef
    controls: FoundControls


class CountedRatio(ResponseBody):
    """Steps counted in the schedules that two benchmarks are compiled from. Not a time."""

    ratio: float
    numerator_steps: int
    denominator_steps: int


class RatioVerdict(ResponseBody):
    """One ratio of a claim: a line of a forest plot."""

    label: str
    expect: Expectation = Field(
        description="What the paper says: `below`, `above`, `equal` to, `at-most` or `at-least` 1, "
        "or of a given `size` whose side of 1 is not in question."
    )
    benchmarks: list[str] = Field(description="Every benchmark that it needs.")
    published: PublishedRange | None = Field(description="Null if the paper gives no number.")
    measured: MeasuredRatio | None
    counted: CountedRatio | None = Field(
        description="In place of `measured`, for a ratio of steps."
    )
    verdict: Verdict
    reason: str = Field(description="Why it has this verdict.")


class ClaimVerdict(ResponseBody):
    """A claim on one processor under one toolchain."""

    id: str = Field(description="The claim's, such as `longa-gebotys:edwards`.")
    paper: str
    statement: str
    where: str = Field(description="Where the paper says it.")
    basis: Basis
    notes: list[str]
    processor: NamedProcessor | None = Field(description="Null if nothing has been measured.")
    toolchain: str | None
    relation: Relation | None = Field(
        description="Whether the microarchitecture is the paper's. Null for a counted claim."
    )
    scope: str = Field(description="A sentence to show with the verdict: what it concerns.")
    verdict: Verdict = Field(description="That of the least favourable ratio tested.")
    reason: str
    published: PublishedRange | None = Field(description="Of the ratio that decides.")
    measured: MeasuredRatio | None = Field(description="Of the ratio that decides.")
    counted: CountedRatio | None = Field(description="Of the ratio that decides.")
    tolerance: float = Field(description="The share by which a published range is widened.")
    ratios: list[RatioVerdict]
