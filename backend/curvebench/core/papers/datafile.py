"""The format of a paper's data file."""

import re
from decimal import Decimal
from typing import Annotated, Literal, NamedTuple

from pydantic import BaseModel, ConfigDict, Field, PlainValidator, StrictInt

from curvebench.core.papers.models import (
    Basis,
    Clock,
    Expectation,
    ExternalCode,
    Platform,
    Statistic,
    StepCounts,
    Switch,
    Unit,
)

KEY = r"[a-z0-9]+([.-][a-z0-9]+)*"
Key = Annotated[str, Field(pattern=f"^{KEY}$")]
Positive = Annotated[StrictInt, Field(gt=0)]


class Cell(NamedTuple):
    number: Decimal
    marks: list[str]


def _cell(written: object) -> Cell | None:
    if written == "-":
        return None
    number, *marks = str(written).split(" ")
    if not re.fullmatch(r"[0-9]+(\.[0-9]+)?", number):
        raise ValueError(f'{str(written)!r} is not a number, a number with marks, or "-"')
    return Cell(Decimal(number), marks)


class Setup(BaseModel):
    """What a figure was measured on, and how. A quoted figure does not inherit these."""

    model_config = ConfigDict(extra="forbid")

    processor: str | None = None
    compiler: str | None = None
    threads: Positive | None = None
    statistic: Statistic | None = None
    turbo: Switch | None = None
    smt: Switch | None = None
    frequency_mhz: Annotated[float, Field(gt=0, allow_inf_nan=False)] | None = None
    clock: Clock | None = None
    timed: str | None = None


class Facts(Setup):
    """What any part of a file may say about the figures under it."""

    unit: Unit = "cycles"
    multiple: Positive = 1
    platform: Platform | None = None
    provenance: Literal["own", "rerun", "quoted"] = "own"
    cited_work: str | None = None
    curve: Key | None = None
    benchmark: str | None = None
    parts: dict[str, str] = {}
    parameters: dict[str, StrictInt] = {}
    notes: list[str] = []
    doubts: list[str] = []


class Layer(Facts):
    marks: list[str] = []


class Column(Layer):
    label: str


class Row(Layer):
    label: str
    cells: list[Annotated[Cell | None, PlainValidator(_cell)]]


class Section(Layer):
    heading: str | None = None
    columns: dict[Key, Column] = {}
    rows: dict[Key, Row]


class PrintedTable(Layer):
    caption: str
    columns: dict[Key, Column] = {}
    rows: dict[Key, Row] = {}
    sections: list[Section] = []


class Stated(BaseModel):
    """A ratio that the paper's text gives, or a range from `ratio` up to `high`."""

    model_config = ConfigDict(extra="forbid")

    ratio: Annotated[float, Field(gt=0, allow_inf_nan=False)]
    high: Annotated[float, Field(gt=0, allow_inf_nan=False)] | None = None
    processor: str | None = None


class WrittenRatio(BaseModel):
    """`of` over `to`. Each is a benchmark, or several of which the fastest counts."""

    model_config = ConfigDict(extra="forbid")

    label: str
    of: str | list[str]
    to: str | list[str]
    each: list[dict[str, str]] = Field([{}], min_length=1)
    figures: tuple[str, str] | None = None
    stated: list[Stated] = []
    steps: StepCounts | None = None


class WrittenClaim(BaseModel):
    model_config = ConfigDict(extra="forbid")

    statement: str
    where: str
    basis: Basis = "measured"
    expect: Expectation
    on: list[str] = Field([""], min_length=1)
    notes: list[str] = []
    untested: str | None = None
    ratios: list[WrittenRatio] = Field(min_length=1)


class DataFile(BaseModel):
    model_config = ConfigDict(extra="forbid")

    title: str
    authors: list[str]
    short_name: str
    year: StrictInt
    venue: str | None = None
    doi: str | None = None
    url: str | None = None
    cite_key: str | None = None
    defaults: Layer = Layer()
    marks: dict[Key, Facts] = {}
    tables: dict[Key, PrintedTable]
    microarchitectures: dict[str, str] = {}
    code: dict[str, ExternalCode] = {}
    claims: dict[Key, WrittenClaim] = {}
