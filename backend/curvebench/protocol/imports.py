from typing import Literal
from uuid import UUID

from pydantic import Field

from curvebench.protocol.bodies import RequestBody, ResponseBody
from curvebench.record.fields import Clock, Name, Sha256

FileFormat = Literal["supercop", "csv"]
DecimalMark = Literal["point", "comma"]


class ImportOptions(RequestBody):
    name: Name | None = Field(None, description="The file's name, to keep with its figures.")
    decimal: DecimalMark | None = Field(
        None, description="A CSV's decimal mark, where its numbers leave that open."
    )
    excerpt_of: Sha256 | None = Field(
        None, description="The hash of the whole file, if the body has its other lines emptied."
    )
    dry_run: bool = Field(False, description="Read the file and store nothing.")


class ImportedFigure(ResponseBody):
    benchmark: str
    toolchain: str
    cycles: float = Field(description="Counts of `clock`.")
    clock: Clock
    samples: int = Field(description="How many the file gives.")


class ImportedRun(ResponseBody):
    id: UUID = Field(description="Derived from its figures, so the same on every server.")
    source: str
    processor: str
    host: str | None
    date: str | None
    outcome: Literal["not-stored", "stored", "already-stored", "retracted"] = Field(
        description="`not-stored` in a dry run. `retracted` if it was stored and then retracted."
    )
    figures: list[ImportedFigure]


class ImportReport(ResponseBody):
    format: FileFormat
    sha256: str = Field(description="Of the whole file, decompressed.")
    runs: list[ImportedRun] = Field(description="None if the file holds no figure to import.")
    notes: list[str] = Field(description="What was left out or assumed.")
