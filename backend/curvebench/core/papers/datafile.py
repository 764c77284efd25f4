"""The format of a paper's data file."""

import re
from decimal import Decimal
from typing import Annotated, Literal, NamedTuple

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, PlainValidator, StrictInt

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


def _spelt(pattern: str, advice: str) -> AfterValidator:
    def check(text: str) -> str:
        if not re.fullmatch(pattern, text):
            raise ValueError(advice)
        return text

    return AfterValidator(check)


Key = Annotated[str, _spelt(KEY, "write a key in lower-case letters, digits and hyphens")]
CurveId = Annotated[str, _spelt(r"[\w+-]+", "write it as the first part of its benchmarks' ids")]
Words = Annotated[str, _spelt(r"(?s)\s*\S.*", "it must not be empty")]
Positive = Annotated[StrictInt, Field(gt=0)]
Ratio = Annotated[float, Field(gt=1e-9, lt=1e9, allow_inf_nan=False)]
# Nothing that could end an attribute, or an argument in LaTeX.
_IN_ADDRESS = r"[\w.~:/?#\[\]@!$&'()*+,;=%-]"
Url = Annotated[
    str,
    _spelt(
        rf"(?a)https?://\w{_IN_ADDRESS}*",
        "write an address that starts with https:// or http://, with %20 for a space and so on",
    ),
]
Doi = Annotated[
    str,
    AfterValidator(lambda text: re.sub(r"(?i)^(https?://(dx\.)?doi\.org/|doi:\s*)", "", text)),
    _spelt(rf"(?a)10\.[\d.]+/{_IN_ADDRESS}+", "write a DOI such as 10.1000/182"),
]
CiteKey = Annotated[str, _spelt(r"(?a)\w[\w:.+/-]*", "use letters, digits and any of : . + / - _")]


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
    curve: CurveId | None = None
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

    ratio: Ratio
    high: Ratio | None = None
    processor: str | None = None


class WrittenRatio(BaseModel):
    """`of` over `to`. Each is a benchmark, or several of which the fastest counts."""

    model_config = ConfigDict(extra="forbid")

    label: str | None = None
    of: str | list[str]
    to: str | list[str]
    each: list[dict[str, str]] = Field([{}], min_length=1)
    figures: tuple[str, str] | None = None
    stated: list[Stated] = []
    steps: StepCounts | None = None


class WrittenClaim(BaseModel):
    model_config = ConfigDict(extra="forbid")

    statement: Words
    where: str = ""
    basis: Basis = "measured"
    expect: Expectation
    bound: Ratio | None = None
    on: list[str] = Field([""], min_length=1)
    notes: list[str] = []
    untested: str | None = None
    ratios: list[WrittenRatio] = Field(min_length=1)


class WrittenField(BaseModel):
    model_config = ConfigDict(extra="forbid")

    type: Literal["prime", "quadratic", "binary"]
    bits: Positive


class WrittenCurve(BaseModel):
    model_config = ConfigDict(extra="forbid")

    name: Words
    security_bits: Positive
    field: WrittenField


class DataFile(BaseModel):
    model_config = ConfigDict(extra="forbid")

    title: Words
    authors: list[Words] = Field(min_length=1)
    short_name: Words | None = None
    year: Annotated[StrictInt, Field(ge=1000, le=9999)]
    venue: str | None = None
    doi: Doi | None = None
    url: Url | None = None
    cite_key: CiteKey | None = None
    defaults: Layer = Layer()
    marks: dict[Key, Facts] = {}
    curves: dict[CurveId, WrittenCurve] = {}
    tables: dict[Key, PrintedTable] = {}
    microarchitectures: dict[str, str] = {}
    code: dict[str, ExternalCode] = {}
    claims: dict[Key, WrittenClaim] = {}
