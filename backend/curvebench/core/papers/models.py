"""Papers and figures as the API and the command line see them."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

from curvebench.record.fields import BenchmarkId

Unit = Literal[
    "cycles",
    "ms",
    "slices",
    "alms",
    "luts",
    "flip-flops",
    "multipliers",
    "brams-64x18",
    "brams-1kx18",
]
Platform = Literal["x86-64", "fpga", "other"]
Statistic = Literal["mean", "median", "minimum"]
Switch = Literal["off", "on"]
Clock = Literal["tsc", "pmu", "simulated"]
Basis = Literal["measured", "modelled", "cross-paper"]
Expectation = Literal["below", "above", "equal", "at-most", "at-least", "size"]


class PublishedModel(BaseModel):
    model_config = ConfigDict(
        frozen=True, extra="forbid", json_schema_serialization_defaults_required=True
    )


class Table(PublishedModel):
    id: str = Field(description="The table's number in the paper, such as 8 or 7.2.")
    caption: str = Field(description="What the table holds, in curvebench's words.")


class ExternalCode(PublishedModel):
    """Other people's code that a paper measured, where a worker is given its folder."""

    whose: str
    folder: str = Field("", description="In SUPERCOP's tree. Empty for code from elsewhere.")
    beside: BenchmarkId | None = Field(
        None, description="A kernel of ours whose published figures are of this very code."
    )


class Paper(PublishedModel):
    id: str
    title: str
    authors: list[str]
    short_name: str
    year: int
    venue: str | None
    doi: str | None = None
    url: str | None = Field(None, description="Starts with http:// or https://.")
    cite_key: str = Field("", description="Its key in BibTeX. By default its id.")
    file: str | None = Field(
        None, description="The name of a user's own file. Null for a paper that curvebench ships."
    )
    tables: list[Table]
    code: dict[str, ExternalCode] = Field({}, description="By the id of its external kernel.")


class Conditions(PublishedModel):
    """How a figure was taken. Null means that the paper does not say."""

    turbo: Switch | None = None
    smt: Switch | None = Field(None, description="Hyper-Threading.")
    frequency_mhz: float | None = None
    clock: Clock | None = Field(None, description="What counted the cycles.")
    timed: str | None = Field(None, description="What the figure includes.")


class Figure(PublishedModel):
    """One cell of a paper's table. Null means that the paper does not say."""

    id: str = Field(description="Stable: paper, table, row and column keys, joined by colons.")
    paper: str
    table: str
    section: str | None = Field(description="The heading above the row, in a divided table.")
    row: str
    column: str
    value: int | float = Field(description="In `unit`. Cycles are whole, whatever was printed.")
    unit: Unit
    printed: str = Field(description="The number as the table shows it, in `multiple`s of `unit`.")
    multiple: int
    platform: Platform = Field(description="Cycles compare only within one platform.")
    processor: str | None = Field(description="The processor, or the FPGA family.")
    compiler: str | None
    threads: int | None
    statistic: Statistic | None
    conditions: Conditions
    parameters: dict[str, int] = Field(description="Window width, split points, field size.")
    curve: str | None = Field(description="The id of the curve or field.")
    benchmark: BenchmarkId | None = Field(
        description="The benchmark that stands beside the figure. It may not be in the catalogue."
    )
    own: bool = Field(description="The implementation is the authors' own.")
    measured_by_authors: bool = Field(description="False for a number quoted from another work.")
    cited_work: str | None = Field(description="Whose implementation it is, if not the authors'.")
    notes: list[str] = Field(description="The paper's qualifications of the figure.")
    doubts: list[str] = Field(description="Reasons to take care before citing the figure.")


class PaperRatio(PublishedModel):
    """The ratio on one of the paper's processors, or as its text states it."""

    processor: str | None
    compiler: str | None
    low: float
    high: float = Field(description="Equals `low` unless the paper gives a range.")
    figures: list[str] = Field(description="The ids of the published figures divided, if any.")


class StepCounts(PublishedModel):
    """The steps of one kind that the paper prints for the schedules of two benchmarks."""

    kind: Literal["multiplication", "addition"]
    of: int = Field(gt=0)
    to: int = Field(gt=0)


class ClaimedRatio(PublishedModel):
    """`of` over `to`. Where one names several benchmarks, the fastest counts."""

    label: str
    of: list[BenchmarkId]
    to: list[BenchmarkId]
    values: list[PaperRatio]
    steps: StepCounts | None = Field(description="Set where the ratio is counted, not measured.")

    @property
    def benchmarks(self) -> list[str]:
        return [*self.of, *self.to]


class PaperClaim(PublishedModel):
    id: str
    paper: str
    statement: str
    where: str
    basis: Basis
    expect: Expectation
    bound: float | None = Field(None, description="What `below` or `above` refers to, if not 1.")
    notes: list[str]
    untested: str | None = Field(description="Why no run can test it.")
    microarchitectures: dict[str, str] = Field(description="Of the processors that it is about.")
    ratios: list[ClaimedRatio]
    code: dict[str, ExternalCode] = Field({}, description="Of the arms that are external kernels.")
    built_in: bool = Field(True, description="False in a user's own paper.")

    @property
    def benchmarks(self) -> list[str]:
        return list(dict.fromkeys(id_ for ratio in self.ratios for id_ in ratio.benchmarks))
