from typing import Literal, Self

from pydantic import Field, model_validator

from curvebench.record.fields import (
    BenchmarkId,
    Many,
    Name,
    Origin,
    PositiveCount,
    RecordModel,
    Text,
)


class Benchmark(RecordModel):
    """What a benchmark is: the public part of its catalogue entry."""

    id: BenchmarkId
    curve: Name = Field(description="The id's first part: a curve, or a field.")
    operation: Name = Field(description="The id's second part.")
    origin: Origin
    paper: Name | None = None
    summary: Text = ""
    timed: Text = Field("", description="What the figure includes and what it leaves out.")
    measures: Literal["latency", "throughput"] = "latency"
    platform: Literal["x86-64", "fpga", "other"] = "x86-64"
    threads: PositiveCount = 1
    batch: PositiveCount = 1
    constant_time: bool = Field(False, description="Claimed; a result's checks test the claim.")
    needs: Many[Name] = Field([], description="Instruction sets beyond the first x86-64.")
    peer: Name | None = Field(None, description="The library that a peer adapts.")
    published_as: BenchmarkId | None = Field(
        None, description="Another benchmark whose published figures stand beside this one too."
    )

    @model_validator(mode="after")
    def _parts_match_id(self) -> Self:
        if not self.id.startswith(f"{self.curve}.{self.operation}."):
            raise ValueError(f"{self.id} is not a {self.operation} on {self.curve}")
        return self
