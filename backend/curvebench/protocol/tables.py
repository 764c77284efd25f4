from datetime import datetime
from typing import Annotated, Literal
from uuid import UUID

from pydantic import Field

from curvebench.core.papers import Figure
from curvebench.protocol.bodies import RequestBody, ResponseBody
from curvebench.protocol.hosts import HostRef
from curvebench.protocol.processors import NamedProcessor
from curvebench.protocol.reference import WITH_REFERENCE, ReferenceLabel
from curvebench.protocol.results import CountUnit, FoundControls, TimingEvidence
from curvebench.protocol.runs import Source
from curvebench.record.fields import Clock, Grade, Name, Origin, Sha256, Status, Text
from curvebench.record.imported import Imported

Axis = Literal["implementation", "curve", "processor", "operation"]
Values = Literal["cycles", "ratio"]
Format = Literal["json", "csv", "markdown", "latex", "bencher", "bibtex"]
Measures = Literal["latency", "throughput"]
Size = Annotated[int, Field(ge=1, le=1_000_000)]

BY_NAME = "name"


class TableRequest(RequestBody):
    """A comparison. A filter that is given several times matches any of its values."""

    benchmark: list[Name] = Field([], description="Ids or patterns.")
    curve: list[Name] = []
    operation: list[Name] = Field([], description="Such as `scalarmult`.")
    security: list[Size] = Field(
        [], description="A curve's `security_level`, so 128 takes X25519, or its `security_bits`."
    )
    min_security: Size | None = None
    max_security: Size | None = None
    constant_time: bool | None = Field(None, description="Claimed, and no leak was found.")
    threads: list[Size] = []
    batch: list[Size] = []
    origin: list[Origin] = []
    processor: list[Name] = Field([], description="A processor's id.")
    host: Name | None = Field(None, description="An id or a name.")
    toolchain: list[Name] = []
    run: list[UUID] = []
    reference: bool = Field(False, description=WITH_REFERENCE)
    rows: Axis = "implementation"
    columns: Axis | None = Field(
        None, description="By default `processor`, or `implementation` if the rows are that."
    )
    baseline: Name | None = Field(None, description="A benchmark's id, or a processor's.")
    values: Values | None = Field(
        None, description="What Markdown and LaTeX print. By default, all that there is."
    )
    published: bool = Field(True, description="Add the papers' figures and the imported ones.")
    other_figures: bool = Field(False, description="Fill the answer's `other_figures`.")
    unit: CountUnit | None = Field(None, description="A result that failed counts as `cycles`.")
    format: Format = "json"
    as_shown: bool = Field(
        False,
        description="Markdown follows the dashboard: one column for all published figures, and "
        "each result's interval and rank. LaTeX always has the dashboard's columns.",
    )
    sizes: bool = Field(
        False, description="Markdown and LaTeX also give instructions, code size and stack depth."
    )
    sort: Annotated[Text, Field(min_length=1)] | None = Field(
        None,
        description="Orders each contest's rows by the column with this id, or by `name`. "
        "By default, by the column with the most ranks.",
    )
    descending: bool = Field(False, description="The slowest first. Unranked rows stay last.")
    digests: bool = Field(
        False, description="JSON gives each run's `digest`, as CSV, Markdown and LaTeX always do."
    )

    @property
    def cites_digests(self) -> bool:
        return self.digests or self.format in ("csv", "markdown", "latex")


class Kind(ResponseBody):
    """Results rank only among those of the same kind."""

    operation: str
    measures: Measures
    threads: int
    batch: int
    constant_time: bool = Field(description="Claimed, and no leak was found.")
    own_encoding: bool = Field(
        False, description="Its curve has a scheme, and it was not checked against that."
    )
    label: str


class Ratio(ResponseBody):
    """`dividend` over `divisor`. Below 1 is faster."""

    value: float
    dividend: float = Field(description="The cell's value, unless a caveat names another run.")
    divisor: float = Field(description="The baseline's value, which may be in no cell.")
    divisor_benchmark: str
    divisor_setting: str
    low: float | None
    high: float | None
    distinguishable: bool | None = Field(description="From 1. Null without an interval.")
    provisional: bool = Field(description="An arm is contended.")
    runs: list[UUID] = Field(description="One run, or two across processors. None if published.")
    caveats: list[str] = Field(description="Such as `across thread counts`.")


class Cell(ResponseBody):
    benchmark: str
    curve: str
    operation: str
    variant: str
    published: bool = Field(description="Not curvebench's: it has `figure` or `imported`.")
    status: Status = "ok"
    reason: str | None = None
    value: float | None = Field(description="In `unit`. Null unless the status is `ok`.")
    low: float | None = None
    high: float | None = None
    unit: CountUnit | None
    clock: Clock | None = None
    grade: Grade | None = None
    simulated: bool = Field(False, description="It is of an FPGA core that curvebench simulated.")
    trusted: bool = Field(False, description="As in a result's `soundness`. So are the next four.")
    provisional: bool = Field(False, description="Contended: shown, and never ranked.")
    unverified: bool = Field(False, description="No known answer checked it, so it has no rank.")
    leak: bool = Field(False, description="It claims constant time, and its check found a leak.")
    nonconforming: bool = Field(
        False, description="It differs on inputs that no honest party sends, so it has no rank."
    )
    nonconforming_cases: str | None = None
    timing_evidence: TimingEvidence | None = Field(
        None, description="Set if its kind is constant-time: what stands behind that."
    )
    instructions: float | None = Field(None, description="Per operation, on one fixed input.")
    code_bytes: float | None = Field(None, description="Of the instructions that a call ran.")
    stack_bytes: float | None = None
    compiler: str | None = None
    own_build: bool = Field(False, description="Its project built it, and not the toolchain.")
    hand_off: float | None = Field(None, description="Cycles to a helper thread and back.")
    kind: Kind | None = Field(description="Null if the result does not describe its benchmark.")
    origin: Origin | None
    library: str | None = Field(
        None, description="Of a measured peer: the library and its version, as `nettle 3.8`."
    )
    needs: list[str] = Field([], description="Instruction sets beyond the first x86-64.")
    contest: str = Field(description="In its setting, it ranks among the cells that share this.")
    apart: str | None = Field(
        None,
        description="Where a row or column holds all the operations of one implementation: what "
        "keeps this cell from ranking with the others of its operation, unless it is a leak.",
    )
    leads: bool = Field(
        False,
        description="It is the `benchmark` of a `Lead`, which says if it is known to be fastest.",
    )
    rank: int | None = Field(
        None, description="1 and the number of its kind and setting that are clearly faster."
    )
    tied_with: list[str] = Field(
        default_factory=list, description="Benchmarks not distinguishable from this one."
    )
    ratio: Ratio | None = None
    no_ratio: str | None = Field(None, description="Why a baseline gives this cell no ratio.")
    setting: str = Field(description="The id of one of the table's `settings`.")
    run_id: UUID | None = None
    reference_label: ReferenceLabel = None
    series: UUID | None = None
    figure: Figure | None = None
    imported: Imported | None = None


class Setting(ResponseBody):
    """A processor, toolchain and controls found; or one processor of a paper or an import."""

    id: str
    label: str
    published: bool
    processor: NamedProcessor | None
    toolchain: str | None
    controls: FoundControls | None
    compilers: list[str] = Field([], description="Of its cells. A toolchain is only a name.")
    mixed_sources: bool = Field(
        False,
        description="It has cells of the server's own and of a reference run. "
        "Where they are rivals, only the server's own rank.",
    )


class Lead(ResponseBody):
    """How the kernels of one curve, contest and setting stand. The lists hold benchmarks' ids."""

    setting: str
    curve: str
    operation: str
    contest: str
    unit: CountUnit
    benchmark: str | None = Field(
        description="The lowest that ranks, or a provisional one that alone has a figure."
    )
    fastest: bool = Field(
        description="`benchmark` ranks, and no rival is tied, unmeasured, provisional or "
        "unverified."
    )
    ranked: int
    tied: list[str] = Field(description="They rank, and are not clearly slower.")
    unmeasured: list[str] = Field(description="They could run on that processor.")
    provisional: list[str]
    unverified: list[str] = Field(description="Or otherwise unfit to rank.")
    nonconforming: list[str]
    failed: list[str] = Field(description="Wrong, or crashed.")
    remark: str = Field(description="All this in a sentence.")
    row: str | None = Field(None, description="With `column`, its place, if no axis is of kernels.")
    column: str | None = None


class Heading(ResponseBody):
    id: str
    label: str
    detail: str | None = Field(description="A second line: the toolchain, the kind or the source.")
    published: bool = Field(description="It holds only papers' or imported figures.")


class Row(Heading):
    cells: list[Cell | None] = Field(description="One for each column. Null where there is none.")
    contest: str | None = Field(description="That of all its cells. Null if they differ.")
    mixed_sources: bool
    mixed_reason: str | None = Field(description="How the sources of its measured cells differ.")
    mixed_code: bool = Field(False, description="One benchmark's cells are of different code.")


class TableRun(ResponseBody):
    id: UUID
    source: Source | None = Field(description="Null for a record read from a file.")
    reference_label: ReferenceLabel = None
    host: HostRef
    measured_at: datetime
    revision: str | None
    curvebench_version: str | None = Field(None, description="Of the worker and its own kernels.")
    digest: Sha256 | None = Field(None, description="Of its record, if `digests` asked for it.")


class Comparison(ResponseBody):
    row_axis: Axis
    column_axis: Axis
    baseline: str | None
    values: Values | None
    sort: str = Field(description="The id of the column that orders the rows, or `name`.")
    descending: bool
    as_shown: bool
    sizes: bool = False
    columns: list[Heading]
    rows: list[Row]
    settings: list[Setting]
    leads: list[Lead] = Field(
        description="For whole operations, and for all that a table of curves holds."
    )
    other_figures: list[Figure] = Field(
        description="On request, others' scalar multiplications that the papers print, and that "
        "stand beside no benchmark."
    )
    missing: list[str] = Field(description="Benchmarks asked for by id that have no result.")
    unmeasured: list[str] = Field(
        [], description="If one processor was asked for: what could run there, and has no result."
    )
    runs: list[TableRun] = Field(description="Those behind its cells and ratios.")
    cautions: list[str] = Field(description="What the table leaves out or mixes.")
    notes: list[str] = Field(description="The cautions; processors, statistic, citations.")
    conditions: str = Field("", description="Those of its measured cells, in one paragraph.")


class Changes(ResponseBody):
    stamp: str = Field(description="Differs after each upload, retraction or host's report.")
