"""The format of a table file, in which an author says what a table shows. See docs/tables.md."""

import re
from typing import Annotated, Literal

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    StrictBool,
    StrictInt,
)

from curvebench.protocol.imports import DecimalMark
from curvebench.record.fields import ControlState, Name

MAX_DIGITS = 3
_ESCAPED = re.compile(r"\\.", re.DOTALL)


def _is_key(key: str) -> str:
    if not re.fullmatch(r"[A-Za-z0-9_:./+-]+", key):
        raise ValueError("a key has only the letters A to Z, digits and _ : . / + -")
    return key


def _is_digest(digest: str) -> str:
    if not re.fullmatch(r"[0-9a-f]{12,64}", digest):
        raise ValueError("give at least the first 12 hexadecimal digits of a digest")
    return digest


def _is_latex(source: str) -> str:
    """These mistakes would break the table far from where they are."""
    if control := re.search(r"[\x00-\x09\x0b-\x1f]", source):
        raise ValueError(f"it holds {control[0]!r}. Put LaTeX in 'single quotes'")
    bare = _ESCAPED.sub("", source)
    if bare.count("{") != bare.count("}") or bare.count("$") % 2 or bare.endswith("\\"):
        raise ValueError("a brace, a $ or a backslash is left open")
    if "%" in bare:
        raise ValueError(r"a % would hide the rest of the line. Write \%")
    return " ".join(source.split())


def _as_list(value: object) -> object:
    return [value] if isinstance(value, str) else value


def _as_label(value: object) -> object:
    if not isinstance(value, (str, dict)):
        raise ValueError("give text in quotes, or { latex = '...' }")
    return {"text": value} if isinstance(value, str) else value


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class Wording(_Strict):
    text: str | None = None
    latex: Annotated[str, AfterValidator(_is_latex)] | None = None

    @property
    def plain(self) -> str:
        """For the formats that are not LaTeX."""
        return self.text or self.latex or ""


Label = Annotated[Wording, BeforeValidator(_as_label)]
Key = Annotated[str, AfterValidator(_is_key)]


class Choice(_Strict):
    """Narrows the figures that a cell may show. A table, its columns and its rows each do."""

    curve: Name | None = None
    operation: Name | None = None
    variant: Annotated[list[Name], BeforeValidator(_as_list)] = []
    processor: Name | None = None
    toolchain: Name | None = None
    turbo: ControlState | None = None
    smt: ControlState | None = None


class Line(Choice):
    """A row or a column."""

    label: Label | None = None
    group: Label | None = None
    cite: Annotated[list[Key], BeforeValidator(_as_list)] | None = None


class Row(Line):
    paper: Name | None = None
    implementation: Name | None = None
    baseline: StrictBool = False

    @property
    def is_quoted(self) -> bool:
        return bool(self.paper or self.implementation)


class Outline(Choice):
    caption: Label
    label: Key | None = None
    heading: Label = Wording(text="Implementation")
    unit: Literal["cycles", "kilocycles"] = "cycles"
    digits: Annotated[StrictInt, Field(ge=0, le=MAX_DIGITS)] = 1
    quoted: Name | None = None
    decimal: DecimalMark | None = None
    digests: list[Annotated[str, AfterValidator(_is_digest)]] = []
    columns: list[Line] = Field(min_length=1, max_length=50)
    rows: list[Row] = Field(min_length=1, max_length=500)
