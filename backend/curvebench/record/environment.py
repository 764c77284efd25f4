from typing import Literal
from uuid import UUID

from pydantic import Field

from curvebench.record.fields import (
    ControlRequest,
    ControlState,
    Count,
    Cycles,
    Many,
    Name,
    Number,
    RecordModel,
    Text,
)

Sibling = Literal["smt-off", "none", "offline", "online", "unknown"]


class Host(RecordModel):
    id: UUID
    name: Name


class Processor(RecordModel):
    """Vendor, family, model and core type identify a processor. The rest describes it."""

    vendor: Name
    family: Count | None = None
    model: Count | None = None
    core_type: Name | None = Field(None, description="Set on hybrid processors only.")
    stepping: Count | None = None
    brand: Name | None = None
    microarchitecture: Name | None = None

    @property
    def key(self) -> str:
        """The identity as one word, such as `AuthenticAMD-25-1`."""
        parts = (self.vendor, self.family, self.model, self.core_type)
        return "-".join(str(part) for part in parts if part is not None)

    @property
    def display_name(self) -> str:
        if self.microarchitecture and self.brand:
            return f"{self.microarchitecture} ({self.brand})"
        return self.microarchitecture or self.brand or self.key


class Control(RecordModel):
    """One setting: what was asked for, and what was read before and after measuring."""

    requested: ControlRequest = "as-is"
    before: ControlState = "unknown"
    after: ControlState = Field("unknown", description="Or the first reading that differed.")
    reason: Text | None = Field(None, description="Why it was not found as requested.")
    remedy: Text | None = None

    @property
    def found(self) -> ControlState:
        return self.before if self.before == self.after else "unknown"


class Controls(RecordModel):
    turbo: Control = Control()
    smt: Control = Control()

    @property
    def both_off(self) -> bool:
        return self.turbo.found == self.smt.found == "off"


class Counter(RecordModel):
    clock: Literal["pmu", "calibrated-tsc"]
    reason: Text | None = Field(None, description="Why the PMU is not used.")
    remedy: Text | None = None


class GateCheck(RecordModel):
    """A loop of constant cost, timed alone and beside a busy process."""

    outcome: Literal["passed", "failed", "inconclusive"]
    ungated: Number | None = Field(None, description="The change in all samples, in percent.")
    gated: Number | None = Field(None, description="The change in those that passed the gate.")
    detail: Text


class Probes(RecordModel):
    floor: Cycles | None = Field(None, description="The contention probe on the quiet core.")
    multiply_latency: Count | None = Field(None, description="Cycles per link of the clock probe.")
    validated: bool = Field(False, description="The gate was shown to work on this host.")
    gate_check: GateCheck | None = None


class Environment(RecordModel):
    processor: Processor
    architecture: Name = "x86_64"
    cpus: Count | None = None
    core_types: Many[Name] = Field([], description="A hybrid processor's, the default first.")
    features: Many[Name] = []
    microcode: Name | None = None
    kernel: Name | None = None
    operating_system: Name | None = None
    hypervisor: Name | None = None
    emulator: Name | None = Field(None, description="Set where x86 code is emulated.")
    mitigations: Many[Name] | None = Field(
        None, description="`ssbd` and `stibp`, where Linux had them on for the measuring process."
    )
    governor: Name | None = None
    governor_reason: Text | None = Field(None, description="Why the governor could not be set.")
    controls: Controls = Controls()
    sibling: Sibling = Field("unknown", description="The other thread of the measuring cores.")
    invalidated: Text | None = Field(None, description="The setting that changed during the run.")
    counter: Counter | None = None
    probes: Probes | None = None
    curvebench_version: Name | None = None
