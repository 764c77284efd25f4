"""Gathers what is known of this machine into a record's environment."""

import os
import platform
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from curvebench import __version__
from curvebench.core.microarchitectures import Microarchitecture, find_microarchitecture
from curvebench.record import Control, Controls, Environment, Processor
from curvebench_worker.build.builder import Builder
from curvebench_worker.build.toolchains import NO_COMPILER, Toolchain
from curvebench_worker.failure import KernelError
from curvebench_worker.host.conditions import Conditions, read_conditions
from curvebench_worker.host.counter import CHOSEN_TSC, choose_counter, outruns_tsc
from curvebench_worker.host.cpuid import decode_cpuid, find_emulator
from curvebench_worker.host.system import CPU, Cores, System
from curvebench_worker.process import run_child

_USE_ANOTHER_HOST = (
    "On an x86-64 Linux machine, start `curvebench worker`, or use `curvebench run --output` "
    "and `curvebench upload`."
)


class Inspectors(NamedTuple):
    clock: Path
    pmu: Path | None
    """None where the operator chose the TSC."""


@dataclass(frozen=True)
class Machine:
    environment: Environment
    cores: Cores
    microarchitecture: Microarchitecture | None = None
    cannot_run: str | None = None
    inspectors: Inspectors | None = None
    boosts_anyway: bool = False
    """Linux shows turbo as off, and the core's clock shows that it is not."""

    def conditions(self, system: System) -> Conditions:
        return read_conditions(system, self.cores, self.in_guest, self.boosts_anyway)

    @property
    def in_guest(self) -> bool:
        return self.environment.hypervisor is not None

    @property
    def pmu_type(self) -> int | None:
        """None where the TSC is the counter."""
        counter = self.environment.counter
        return self.cores.pmu_type if counter and counter.clock == "pmu" else None

    @property
    def cannot_measure(self) -> str | None:
        if emulator := self.environment.emulator:
            return (
                f"This host emulates x86-64 with {emulator}, so its timings would mean nothing. "
                + _USE_ANOTHER_HOST
            )
        return self.cannot_run


def inspect_machine(
    system: System, builder: Builder, toolchain: Toolchain | None, *, use_pmu: bool = True
) -> Machine:
    if (platform.system(), platform.machine()) != ("Linux", "x86_64"):
        kind = f"{platform.machine()} {platform.system()}"
        return _unusable(system, f"The kernels do not run on {kind}. {_USE_ANOTHER_HOST}")
    if toolchain is None:
        return _unusable(system, NO_COMPILER)
    try:
        cpuid_program = builder.inspector("cpuid", toolchain)
        inspectors = Inspectors(
            builder.inspector("clock", toolchain),
            builder.inspector("pmu", toolchain) if use_pmu else None,
        )
    except KernelError as error:
        return _unusable(system, f"{toolchain.compiler} cannot build a program here: {error}")

    cpuid = decode_cpuid(run_child([cpuid_program], timeout=30).output)
    processor = Processor(
        vendor=cpuid.vendor,
        family=cpuid.family,
        model=cpuid.model,
        stepping=cpuid.stepping,
        brand=cpuid.brand or None,
    )
    environment = _environment(system, processor)
    environment.features = cpuid.features
    environment.hypervisor = cpuid.hypervisor
    environment.mitigations = system.mitigations()
    environment.emulator = find_emulator(cpuid, system.cpuinfo())
    return choose_cores(Machine(environment, Cores([]), inspectors=inspectors), system)


def choose_cores(machine: Machine, system: System, core_type: str | None = None) -> Machine:
    """Reads afresh all that depends on which CPUs are online, and on their type."""
    if (inspectors := machine.inspectors) is None:
        return machine
    cores = system.cores(core_type)
    machine = replace(machine, cores=cores, boosts_anyway=False)
    if machine.conditions(system).turbo == "off" and outruns_tsc(inspectors.clock, cores):
        machine = replace(machine, boosts_anyway=True)
    found = machine.conditions(system)
    environment = machine.environment.model_copy(deep=True)
    processor = environment.processor
    kind_of_core = find_microarchitecture(
        processor.vendor, processor.family, processor.model, cores.core_type
    )
    processor.core_type = cores.core_type
    processor.microarchitecture = kind_of_core.name if kind_of_core else None
    environment.cpus = len(system.read_cpus(f"{CPU}/online")) or os.cpu_count()
    environment.core_types = system.core_types()
    environment.governor = found.governor
    environment.controls = Controls(
        turbo=Control(before=found.turbo, after=found.turbo),
        smt=Control(before=found.smt, after=found.smt),
    )
    environment.sibling = found.sibling
    environment.counter = choose_counter(inspectors.pmu, cores) if inspectors.pmu else CHOSEN_TSC
    return replace(machine, environment=environment, microarchitecture=kind_of_core)


def _unusable(system: System, reason: str) -> Machine:
    processor = Processor(vendor="unknown", brand=system.cpuinfo().get("model name") or None)
    return Machine(_environment(system, processor), Cores([]), cannot_run=reason)


def _environment(system: System, processor: Processor) -> Environment:
    try:
        operating_system = platform.freedesktop_os_release().get("PRETTY_NAME")
    except OSError:
        operating_system = None
    return Environment(
        processor=processor,
        architecture=platform.machine(),
        cpus=os.cpu_count(),
        microcode=system.cpuinfo().get("microcode"),
        kernel=f"{platform.system()} {platform.release()}",
        operating_system=operating_system,
        curvebench_version=__version__,
    )
