from datetime import datetime
from typing import Literal
from uuid import UUID

from pydantic import Field

from curvebench.core.papers.models import Basis, Expectation, PaperRatio
from curvebench.protocol.bodies import ResponseBody
from curvebench.protocol.hosts import HostRef
from curvebench.protocol.processors import NamedProcessor
from curvebench.protocol.reference import ReferenceLabel
from curvebench.protocol.results import FoundControls
from curvebench.protocol.runs import Source

Verdict = Literal[
    "holds",
    "stronger",
    "weaker",
    "reversed",
    "no-difference",
    "untested",
    "inconclusive",
    "differs",
    "mixed",
]
Direction = Literal["confirmed", "absent", "reversed", "mixed", "unsettled"]
Size = Literal["same", "larger", "smaller", "mixed", "unsettled"]
Relation = Literal["reproduction", "transfer"]

_DIRECTION = "Whether the effect goes the paper's way. Null if untested, or for a size or a tie."
_SIZE = (
    "Of the effect against the paper's, or of the ratio for a size or a tie. Null if untested, "
    "without a number to meet, or unless the direction is confirmed."
)


class PublishedRange(ResponseBody):
    """The range that a measured ratio is judged against."""

    low: float
    high: float
    values: list[PaperRatio] = Field(description="Those that the range spans.")


class VerdictRegion(ResponseBody):
    """The ratios that earn a verdict, if the whole interval lies among them."""

    verdict: Verdict
    low: float | None = Field(description="Null if it has no lower end.")
    high: float | None = Field(description="Null if it has no upper end.")


class RatioFigures(ResponseBody):
    ratio: float
    low: float = Field(description="The interval, widened to the noise between runs.")
    high: float
    numerator: list[str] = Field(description="The one divided, then any that it was faster than.")
    denominator: list[str]
    numerator_cycles: float
    denominator_cycles: float
    hand_off: float | None = Field(description="Cycles to a helper thread and back, if any.")
    run_id: UUID
    measured_at: datetime
    host: HostRef
    source: Source | None = Field(description="Null for a record that no server holds.")
    reference_label: ReferenceLabel = None
    controls: FoundControls


class RunRatio(RatioFigures):
    """A ratio in one run."""

    pairs: int | None = Field(
        description="The interval comes from this many pairs of launches. Null if it comes from "
        "the two figures' own intervals."
    )
    own_low: float = Field(description="The interval before it was widened.")
    own_high: float


class MeasuredRatio(RatioFigures):
    """The ratio and its interval pool all of `runs`. The other figures are the newest run's."""

    notes: list[str] = Field(description="Such as that the ratio crosses thread counts.")
    nonconforming: list[str] = Field(
        description="The arms that differ on inputs that no honest party sends."
    )
    build: str | None = Field(
        description="Equal on two processors if every arm had the same source code, libraries, "
        "compiler and flags. Null if a source is not recorded."
    )
    runs: list[RunRatio] = Field(description="The runs of the same code, newest first.")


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
    bound: float | None = Field(
        None, description="Where set, `below` or `above` refers to this number, with no tolerance."
    )
    benchmarks: list[str] = Field(description="Every benchmark that it needs.")
    published: PublishedRange | None = Field(description="Null if the paper gives no number.")
    measured: MeasuredRatio | None
    counted: CountedRatio | None = Field(
        description="In place of `measured`, for a ratio of steps."
    )
    regions: list[VerdictRegion] = Field(description="Lowest first. Empty for a ratio of steps.")
    verdict: Verdict
    direction: Direction | None = Field(description=_DIRECTION)
    size: Size | None = Field(description=_SIZE)
    reason: str = Field(description="Why it has this verdict.")


class ClaimVerdict(ResponseBody):
    """A claim on one processor under one toolchain."""

    id: str = Field(description="The claim's, such as `longa-gebotys:edwards`.")
    paper: str
    statement: str
    where: str = Field(description="Where the paper says it. It may be empty.")
    basis: Basis
    notes: list[str]
    processor: NamedProcessor | None = Field(description="Null if nothing has been measured.")
    toolchain: str | None
    relation: Relation | None = Field(
        description="Whether the microarchitecture is the paper's. Null for a counted claim, "
        "and where the paper names none."
    )
    scope: str = Field(description="A sentence to show with the verdict: what it concerns.")
    verdict: Verdict = Field(description="What its ratios settle between them.")
    direction: Direction | None = Field(description=_DIRECTION)
    size: Size | None = Field(description=_SIZE)
    counts: dict[Verdict, int] = Field(description="How many of its ratios have each verdict.")
    reason: str
    published: PublishedRange | None = Field(description="Of the least favourable ratio.")
    measured: MeasuredRatio | None = Field(description="Of the least favourable ratio.")
    counted: CountedRatio | None = Field(description="Of the least favourable ratio.")
    tolerance: float = Field(
        description="The share by which the paper's effect is widened, or its ratio for a size "
        "or a tie."
    )
    rule_version: int = Field(description="Of the rule that judged it. Cite it with the verdict.")
    ratios: list[RatioVerdict]
