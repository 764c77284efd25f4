"""What a worker tells the server about its host when it starts."""

from typing import Literal

from pydantic import Field

from curvebench.record.benchmark import Benchmark
from curvebench.record.environment import Environment, Host
from curvebench.record.fields import BenchmarkId, Many, Name, RecordModel, Text


class OfferedBenchmark(Benchmark):
    available: bool
    reason: Text | None = Field(None, description="Why this host cannot measure it.")


class OfferedToolchain(RecordModel):
    name: Name
    compiler: Text = Field(description="The first line of the compiler's version text.")
    flags: Many[Text]


class Finding(RecordModel):
    """One line of `curvebench doctor`."""

    check: Name
    state: Literal["verified", "wrong", "unknown"]
    detail: Text
    remedy: Text | None = Field(None, description="Set unless the state is `verified`.")


class HostReport(RecordModel):
    host: Host
    environment: Environment
    obstacle: Text | None = Field(
        None, description="Why this host can measure nothing (ARM, emulation, no compiler)."
    )
    benchmarks: Many[OfferedBenchmark]
    suites: dict[Name, Many[BenchmarkId]]
    toolchains: Many[OfferedToolchain] = Field(description="The first is the default.")
    findings: Many[Finding] = []
    projects: Many[Name] = Field([], description="The repositories that its operator registered.")
