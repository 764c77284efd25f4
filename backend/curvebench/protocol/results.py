from datetime import datetime
from uuid import UUID

from pydantic import Field

from curvebench.protocol.bodies import ResponseBody
from curvebench.protocol.hosts import HostRef
from curvebench.protocol.processors import NamedProcessor
from curvebench.protocol.runs import Source
from curvebench.record.fields import ControlState
from curvebench.record.result import ResultFacts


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


class Observation(ResponseBody, ResultFacts):
    """A result without its samples, from the database or from a record that no server stamped."""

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
