from datetime import datetime
from uuid import UUID

from pydantic import ConfigDict, Field

from curvebench.api.schemas import ResponseBody
from curvebench.hosts.schemas import HostRef
from curvebench.processors.schemas import NamedProcessor
from curvebench.record import Benchmark, Build, Checks, Metric, Sampling
from curvebench.record.fields import Clock, ControlState, Grade, Parameters, Status
from curvebench.record.imported import Imported
from curvebench.runs.schemas import Source


class FoundControls(ResponseBody):
    turbo: ControlState
    smt: ControlState


class Surroundings(ResponseBody):
    """The parts of an environment that may change within a series. Its history marks a change."""

    microcode: str | None
    kernel: str | None
    operating_system: str | None
    hypervisor: str | None
    governor: str | None
    curvebench_version: str | None


class Observation(ResponseBody):
    """A result without its samples, from the database or from a record that no server stamped."""

    model_config = ConfigDict(extra="allow")

    benchmark: str
    toolchain: str
    status: Status
    reason: str | None = None
    cycles: float | None = None
    low: float | None = None
    high: float | None = None
    q1: float | None = None
    q3: float | None = None
    clock: Clock | None = None
    grade: Grade | None = None
    checks: Checks = Checks()
    parameters: Parameters = {}
    metrics: list[Metric] = []
    entry: Benchmark | None = None
    build: Build | None = None
    sampling: Sampling | None = None
    imported: Imported | None = None

    run_id: UUID
    source: Source | None
    retracted: bool
    revision: str | None
    measured_at: datetime = Field(description="The run's end, or its receipt if that is earlier.")
    series: UUID = Field(description="Stands for the benchmark, processor, toolchain and controls.")
    curve: str
    host: HostRef
    processor: NamedProcessor = Field(description="As this result's run describes it.")
    controls: FoundControls
    environment: Surroundings


class ResultSummary(Observation):
    """A record's result without its samples, and where it comes from."""

    source: Source
