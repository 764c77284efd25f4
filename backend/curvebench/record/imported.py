from typing import Literal

from pydantic import Field

from curvebench.record.fields import Count, Cycles, Many, Name, RecordModel, Sha256, Text
from curvebench.record.ids import IMPORT_PREFIX, parts_of


class Imported(RecordModel):
    """Where a figure comes from that curvebench read from a file and did not measure."""

    format: Name = Field(description="`supercop` or `csv`.")
    source: Name = Field(description="A paper's short name, or SUPERCOP and its version.")
    citation: Text | None = None
    implementation: Name = Field(description="As the source names it.")
    processor: Name = Field(description="As the source names it, or as its CPUID does.")
    host: Name | None = None
    date: Name | None = Field(None, description="A year, or a day as YYYY-MM-DD.")
    time_zone: Literal["unknown"] = "unknown"
    counter: Name | None = Field(None, description="SUPERCOP's name for what counted.")
    statistic: Name | None = Field(None, description="What `stated` holds.")
    stated: Many[Cycles] = Field([], description="The source's own figures, one for each line.")
    notes: Many[Text] = []
    file_name: Name | None = None
    file_sha256: Sha256 = Field(description="Of the whole file, decompressed.")
    line: Count = Field(description="The first line of the file that holds the figure.")

    def check(self, benchmark: str, status: str, grade: str | None) -> None:
        """Keeps a result that bears this from passing for a measurement, or hiding one."""
        if not parts_of(benchmark).is_imported:
            raise ValueError(f"the variant of an imported figure starts with {IMPORT_PREFIX}")
        if status != "ok" or grade:
            raise ValueError("an imported figure has the status ok and no grade")
